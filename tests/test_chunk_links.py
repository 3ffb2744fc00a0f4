"""References and defined terms in chunks, in the outline's records and report, and in the search recipe."""

import json
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import lexspan

ROOT = Path(__file__).parents[1]
CONTRACT = (ROOT / "examples/contracts/supply.txt").read_text(encoding="utf-8")
OPENING = "This is the text of the agreement that is made by the parties, and it shall be read as a whole.\n\n"


def delivery(items, text=lambda item: item.text):
    return next(item for item in items if "shall deliver" in text(item))


def at(row):
    return CONTRACT[row["start"] : row["end"]]


@pytest.fixture
def uses(in_process, tmp_path):
    """Each use of a term in a text, with the passage that defines it there."""

    def of(text):
        (tmp_path / "a.txt").write_text(text, encoding="utf-8")
        in_process("outline", "a.txt", "-o", "a.jsonl")
        definitions = json.loads((tmp_path / "a.jsonl").read_bytes())["definitions"]
        found = sorted((use["start"], use["end"], x["start"], x["end"]) for x in definitions for use in x["uses"])
        return [(text[start:end], text[first:last]) for start, end, first, last in found]

    return of


def test_a_chunk_has_what_it_leans_on():
    chunk = delivery(lexspan.chunk(CONTRACT, 300, links=True))
    assert [unit.citation for unit in chunk.refers_to] == ["4.1"]
    assert [each.term.text for each in chunk.definitions] == ["Products", "Business Day", "Order"]
    assert pickle.loads(pickle.dumps(chunk)) == chunk


def test_links_change_no_chunk_and_are_not_loaded_unless_asked_for():
    plain, linked = lexspan.chunk(CONTRACT, 300), lexspan.chunk(CONTRACT, 300, links=True)
    assert [(x.text, x.refers_to, x.definitions) for x in plain] == [(x.text, None, None) for x in linked]
    program = "import sys, lexspan; lexspan.chunk('1. A. 2. B.'); print([x for x in sys.modules if '.links.' in x])"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            '"Party" means a signer. Both Parties and each Party\'s agent sign, but no third party.',
            ["Parties", "Party"],
        ),
        ('"Fee" means a sum. "Late Fee" means interest. The Late\nFees are added to the Fee.', ["Late\nFees", "Fee"]),
        ('"AFFILIATE" means a parent. "IT" means computers. It covers an Affiliate and its IT.', ["Affiliate", "IT"]),
        (
            "“Processing” means any use. “The controller” means who decides. A controller limits processing.",
            ["controller", "processing"],
        ),
        (
            '"Fund" means ours. "Acme" means us. It tells the Acme Funds, but not the International Monetary Fund.',
            ["Acme", "Funds"],
        ),
        ('"Service" means one. "Services" means all. The Services are not Serviced.', ["Services"]),
    ],
)
def test_a_term_is_used_in_its_other_forms(uses, text, expected):
    assert [used for used, _ in uses(OPENING + text)] == expected


def test_a_definition_holds_only_where_it_says(uses):
    text = (
        "Section 1. Leave\n(a) An employee may take leave.\n(b) In this section, “employee” means a nurse.\n"
        "Section 2. Pay\n(a) An employee is paid.\n(b) In this section—\n(1) “employee” means a clerk; and\n"
        "(2) “week” means seven days.\nSection 3. Rest\nAn employee rests each week."
    )
    assert uses(OPENING + text) == [
        ("employee", "(b) In this section, “employee” means a nurse."),
        ("employee", "“employee” means a clerk; and"),
    ]


def test_an_annex_of_definitions_comes_before_one_with_terms_of_its_own(uses):
    text = (
        '1. Supply\n\nThe seller shall deliver the Products.\n\nSchedule 1\n\nForm of licence\n\n"Products" means '
        'software.\n\nThe licensee may use the Products.\n\nSchedule 2\n\nDefinitions\n\n"Products" means pumps.'
    )
    assert [passage for _, passage in uses(text)] == ['"Products" means pumps.', '"Products" means software.']


def test_a_use_leads_past_a_definition_that_only_points_on(uses):
    text = '1. "Rent" has the meaning given in clause 2.\n2. The tenant pays £90 (the "Rent").\n3. The Rent is due.'
    assert uses(OPENING + text) == [("Rent", '2. The tenant pays £90 (the "Rent").')]


def test_thousands_of_terms_each_lead_to_their_own_definition():
    entries = "".join(f'"Service Level {number}" means level {number}.\n' for number in range(3000))
    clauses = "".join(f"It shall meet Service Level {number}.\n\n" for number in range(3000))
    chunks = [x for x in lexspan.chunk(f"{entries}\n{clauses}", 200, links=True) if "means" not in x.text]
    assert len(chunks) > 100
    for chunk in chunks:
        assert [each.term.text for each in chunk.definitions] == re.findall(r"Service Level \d+", chunk.text)


@pytest.mark.parametrize("name", ["out.jsonl", "out.parquet"])
def test_rows_have_the_links_with_their_offsets(in_process, tmp_path, name):
    def written(*arguments):
        in_process(*arguments, ROOT / "examples/contracts", "-o", name)
        if name.endswith("parquet"):
            return pq.read_table(tmp_path / name).to_pylist()
        return list(map(json.loads, (tmp_path / name).read_bytes().splitlines()))

    row = delivery(written("chunk", "--max-size", 300, "--rows", "--links"), at)
    assert [(each["citation"], at(each)[:10]) for each in row["refers_to"]] == [("4.1", "4.1 If raw")]
    assert (
        [at(each).split('"')[1] for each in row["definitions"]] == [each["term"] for each in row["definitions"]] != []
    )
    assert "refers_to" not in written("chunk", "--max-size", 300)[0]["spans"][0]
    (outline,) = written("outline")
    assert [(at(x), outline["units"][x["target"]]["citation"]) for x in outline["references"]] == [
        ("clause 4.1", "4.1")
    ]
    first = outline["definitions"][0]
    assert (at(first["term"]), *map(at, first["uses"])) == ("Business Day", "Business Days")
    assert "references" not in written("outline", "--rows")[0]


def test_a_sheet_has_a_line_for_each_link(in_process, tmp_path):
    in_process("chunk", ROOT / "examples/contracts", "--max-size", 300, "--links", "-o", "out.csv")
    assert re.search(r"4\.1 \(\d+-\d+\),\"Products \(\d+-\d+\)\n", (tmp_path / "out.csv").read_text(encoding="utf-8"))


def test_the_report_links_references_and_terms_and_lists_broken_references(in_process, tmp_path):
    from lxml import html

    more = '\n4.2 Clause 9.3 applies, as does section 5 of the Companies Act 2006, to <b>pumps</b> (the "R&D Goods").'
    (tmp_path / "a.txt").write_text(CONTRACT + more, encoding="utf-8")
    in_process("outline", "a.txt", "-o", "a.html")
    page = html.parse(tmp_path / "a.html").getroot()
    leads_to = {link.text: page.get_element_by_id(link.get("href")[1:]).text_content() for link in page.iter("a")}
    assert "If raw materials" in leads_to["clause 4.1"]
    assert leads_to["Business Days"] == "Business Day"
    assert [item.text_content() for item in page.xpath("//details[@open]//li")] == ["Clause 9.3, in 4.2"]
    assert more.strip() in page.text_content()


def test_langchain_and_llamaindex_have_the_links_as_strings():
    from llama_index.core.schema import Document, MetadataMode

    from lexspan.integrations.langchain import LexspanTextSplitter
    from lexspan.integrations.llamaindex import LexspanNodeParser

    document = delivery(LexspanTextSplitter(300, links=True).create_documents([CONTRACT]), lambda x: x.page_content)
    node = delivery(LexspanNodeParser(max_size=300, links=True).get_nodes_from_documents([Document(text=CONTRACT)]))
    for metadata in document.metadata, node.metadata:
        assert (metadata["refers_to"], metadata["terms"]) == ("4.1", "Products; Business Day; Order")
        start, end = map(int, metadata["definition_offsets"].split("; ")[0].split("-"))
        assert CONTRACT[start:end].startswith('"Products" means')
    assert "offsets" not in node.get_content(MetadataMode.EMBED) + node.get_content(MetadataMode.LLM)


def test_the_search_recipe_gives_what_the_manual_shows():
    manual = (ROOT / "docs/chunking.md").read_text(encoding="utf-8")
    folder, question, shown = re.search(r'(?s)\$ python examples/search.py (\S+) "(.*?)"\n(.*?)```', manual).groups()
    assert (
        subprocess.check_output([sys.executable, "examples/search.py", folder, question], cwd=ROOT, text=True) == shown
    )
