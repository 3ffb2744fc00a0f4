"""Clauses of whole contracts, and the review grid. The contracts here are model-written."""

import csv
import json
import subprocess
import sys

import openpyxl
import pytest
import requests
from hypothesis import given, settings
from hypothesis import strategies as st
from pdfs import column, pdf
from server import serving

import lexspan
from lexspan.annotations.corpus import read_annotated
from lexspan.annotations.votes import cases_of

ENDING = """Either party may terminate this Agreement at any time, without cause, by:

(a) giving thirty days' written notice to the other party; and

(b) returning all Confidential Information."""
LAW = "This Agreement is governed by the laws of Sweden."
NDA = f"""Mutual Non-Disclosure Agreement

1. Purpose. The parties wish to explore a joint project, and each may disclose Confidential Information to the other.

2. Confidentiality. The Recipient shall keep the Confidential Information secret and use it only for the project.

3. Term. This Agreement begins on the Effective Date and shall continue for a period of three years.

4. Assignment. Neither party may assign this Agreement without the prior written consent of the other party.

5. Termination. {ENDING}

6. Law. {LAW}
"""
JUDGMENT = (
    "The plaintiff appeals from the judgment of the district court. The court held that the contract was governed by "
    "the laws of New York. We review that holding de novo, and we affirm. See Smith v. Jones, 12 F.3d 345."
)
GERMAN = (
    "§ 1 Laufzeit\n\nDer Vertrag läuft drei Jahre.\n\n§ 2 Recht\n\nEs gilt das Recht der Bundesrepublik Deutschland."
)
STORY = "My landlord kept the bond and says that he can terminate the lease at any time. I don't know what to do."


def by_label(found):
    return {each.label: [(x.citation, x.text) for x in each.highlights] for each in found}


def test_each_find_is_a_whole_clause_with_its_citation():
    found = by_label(lexspan.clauses(NDA))
    assert found["Governing Law"] == [("6", LAW)]
    assert found["Termination For Convenience"] == [("5", ENDING)]
    assert "Insurance" not in found


def test_a_long_list_comes_with_its_lead_in():
    grounds = [f"({x}) delivering to the other party {'a copy of each record and ' * 9}a receipt;" for x in "abcdef"]
    ending = "\n\n".join([ENDING.splitlines()[0], *grounds])
    assert by_label(lexspan.clauses(NDA.replace(ENDING, ending)))["Termination For Convenience"] == [("5", ending)]


@pytest.mark.parametrize(
    "opening", ["The parties agree as follows:", "Between:\n\n1. Acme Ltd; and\n\n2. Bolt Ltd.\n\nIt is agreed:"]
)
def test_a_short_contract_is_not_one_list(opening):
    found = by_label(lexspan.clauses(NDA.replace("Mutual Non-Disclosure Agreement", opening)))
    assert [text for _, text in found["Governing Law"]] == [LAW]


def test_a_lower_threshold_takes_no_mark_away():
    marks = [
        {(each.label, x.start) for each in lexspan.clauses(NDA, threshold=threshold) for x in each.highlights}
        for threshold in (None, 0.25)
    ]
    assert marks[0] <= marks[1]


@pytest.mark.parametrize(
    ("clause", "kinds"),
    [
        ("The Agent shall indemnify the Company against all claims that arise from its work.", {"Indemnity"}),
        ("The Agent shall hold the Company's business information in confidence.", {"Confidentiality"}),
        ("The Company may terminate this Agreement if the Agent fails to cure a breach.", {"Termination For Cause"}),
        ("NONCOMPETITION. The Agent shall not own any business that sells similar products.", {"Non-Compete"}),
        ("Exclusivity. The Company shall buy the Products only from the Agent during the term.", {"Exclusivity"}),
        ("Nothing shall exclude or limit the Agent's liability for fraud.", {"Uncapped Liability"}),
        ("Subject to clause 9, the Agent's total liability shall not exceed the fees paid.", {"Cap On Liability"}),
        ("If a part of this Agreement is void, the remainder shall continue in full force and effect.", set()),
        ("Severability. This Agreement shall continue in effect though one of its terms is invalid.", set()),
    ],
)
def test_plain_clauses(clause, kinds):
    text = f"AGREEMENT\n\n1. Services. The Agent shall provide the Services.\n\n2. {clause}\n\n3. Law. {LAW}"
    assert set(by_label(lexspan.clauses(text))) == {"Governing Law", *kinds}


def test_a_clause_has_its_page():
    document = lexspan.read(pdf(column("1. The Supplier shall deliver the Products."), column(f"2. {LAW}")))
    (law,) = (each for each in lexspan.clauses(document) if each.label == "Governing Law")
    assert [x.pages for x in law.highlights] == [[2]]


def test_the_common_paper_contract(shared):
    found = lexspan.clauses(lexspan.read(shared / "data/documents/en_commonpaper_csa.docx"))
    cited = {each.label: [x.citation for x in each.highlights] for each in found}
    assert "12.3" in cited["Governing Law"]
    assert "8.1(a)" in cited["Cap On Liability"]
    assert "5.1" in cited["Renewal Term"]


@pytest.mark.parametrize("text", [JUDGMENT, GERMAN, STORY])
def test_what_is_no_english_contract_is_named(text, caplog):
    document = lexspan.Document(text)
    assert lexspan.clauses(document) == []
    assert "does not read as an English contract" in caplog.text
    assert document.warnings == []


@settings(max_examples=40)
@given(st.lists(st.sampled_from([*NDA.split("\n\n"), ":", "(a)", "\n", "\n\n", "$", "😞"]) | st.text(max_size=9)))
def test_offsets_are_exact_in_any_text(parts):
    text = " ".join(parts)
    for _, score, clauses in lexspan.clauses(text, threshold=0):
        edges = [edge for x in clauses for edge in (x.start, x.end)]
        assert 0 <= score <= 1 and edges == sorted(edges)
        assert all(text[x.start : x.end] == x.text == x.text.strip() != "" for x in clauses)


def test_it_needs_no_numpy():
    code = f"import sys, lexspan; sys.modules['numpy'] = None; print(lexspan.clauses({LAW!r})[0].label)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "Governing Law"


@pytest.fixture
def contracts(tmp_path):
    (tmp_path / "contracts").mkdir()
    for name, text in {"a&b.txt": NDA + "\n<script>alert(1)</script>", "de.txt": GERMAN, "empty.txt": ""}.items():
        (tmp_path / "contracts" / name).write_text(text, encoding="utf-8")
    return "contracts"


def test_the_grid(in_process, contracts, tmp_path):
    in_process("clauses", contracts, "-o", "grid.xlsx")
    header, *rows = openpyxl.load_workbook(tmp_path / "grid.xlsx").active.values
    nda, german, empty = (dict(zip(header, row, strict=True)) for row in rows)
    assert header[:5] == ("id", "Parties (value)", "Parties", "Agreement Date (value)", "Agreement Date")
    assert (nda["Governing Law"], nda["Insurance"]) == (f"[6] “{LAW}”", "not found")
    assert german["Governing Law"] == empty["Governing Law"] == "not checked"
    assert "English contract" in german["Warnings"]


def test_the_grid_keeps_a_records_keys_but_not_its_text(in_process, write_jsonl):
    output = in_process(
        "clauses", write_jsonl("in.jsonl", [{"id": "n", "client": "c", "text": NDA}]), "--format", "csv"
    )
    assert next(csv.reader(output.lstrip("\ufeff").splitlines()))[:3] == ["id", "client", "Parties (value)"]


def test_a_cell_of_the_report_links_to_its_clause(in_process, contracts, tmp_path, page):
    in_process("clauses", contracts, "-o", "grid.html")
    page.goto((tmp_path / "grid.html").as_uri())
    assert page.locator(".grid tbody tr").count() == 3
    page.locator(".grid td", has_text="Sweden").locator("a").click()
    assert page.locator(":target + *").inner_text() == LAW


def test_the_route():
    with serving() as url:
        answer = requests.post(f"{url}/v1/clauses", json={"text": NDA, "report": True}).json()
        refused = requests.post(f"{url}/v1/clauses", json={"text": GERMAN}).json()
    (law,) = (result for result in answer["results"] if result["label"] == "Governing Law")
    assert [(span["citation"], span["text"]) for span in law["spans"]] == [("6", LAW)]
    assert "Governing Law" in answer["report"]
    assert refused["results"] == [] and "English contract" in refused["warnings"][0]


def test_whole_documents_are_scored_as_the_shared_scorer_does(in_process, write_jsonl, shared, tmp_path):
    gold = shared / "data/evidence/cuad_whole/test.jsonl.gz"
    labelled = {case.label for case in cases_of(read_annotated(gold))}
    rows = map(json.loads, in_process("clauses", gold, "--format", "jsonl").splitlines())
    write_jsonl("found.jsonl", [row for row in rows if row["label"] in labelled])  # CUAD lacks six of our kinds
    ours = json.loads(
        in_process("evaluate", "evidence", gold, "--whole", "--predictions", "found.jsonl", "--format", "json")
    )
    scorer = [sys.executable, shared / "tools/score_clauses.py", gold, tmp_path / "found.jsonl"]
    for level, *figures in map(str.split, subprocess.check_output(scorer, text=True).splitlines()):
        assert [f"{figure:.1f}" for figure in ours["overall"][level].values()] == figures[1::2]
    assert ours["overall"]["word"]["f1"] > 67


def test_the_terminal_says_when_a_text_was_not_checked(lexspan_command):
    assert lexspan_command("clauses", "-", stdin=b"Stir the soup. Add salt.") == "<stdin>\n  (not checked)\n"


def test_a_notebook_shows_the_clauses_as_a_report_does():
    html = lexspan.clauses(NDA)._repr_html_()
    assert "Governing Law" in html and "Needs a person" not in html
