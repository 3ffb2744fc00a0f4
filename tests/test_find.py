"""lexspan.find and `lexspan outline --at`."""

import gzip
import json
from collections import Counter
from random import Random

import pytest
from test_references import ACT, CONTRACT, GESETZ, JUDGMENT, REGULATION

import lexspan


@pytest.mark.parametrize(
    "typed",
    [
        "Article 1(2)(b)",
        "art. 1 (2) (b)",
        "Art. 1 Abs. 2 Buchst. b",
        "Art. 1 Abs. 2 lit. b)",
        "article 1er, paragraphe 2, point b)",
        "artículo 1.2.b)",
        "art. 1, comma 2, lettera b)",
        "artigo 1.º, n.º 2, alínea b)",
        "point (b) of Article 1(2)",
        "1(2)(b)",
    ],
)
def test_a_citation_is_found_as_people_type_it(typed):
    assert lexspan.find(REGULATION.format("It is so."), typed).citation == "Article 1(2)(b)"


@pytest.mark.parametrize("typed", ["§ 9", "§ 1 Abs. 7", "§ 1 Abs. 2 Nr. 2 Buchst. z", "", "Zweck", "§ 1 BGB"])
def test_a_citation_of_no_unit_gives_none(typed):
    assert lexspan.find(GESETZ.format("Es ist so."), typed) is None


@pytest.mark.parametrize(
    ("text", "typed", "citation"),
    [
        (ACT, "s 1(2)", "1(2)"),
        (ACT, "s.1(2)(b)", "1(2)(b)"),
        (ACT, "Section 2", "2"),
        (JUDGMENT, "para 2", "[2]"),
        (JUDGMENT, "Rn. 2", "[2]"),
        (JUDGMENT, "¶ 2", "[2]"),
        (JUDGMENT, "2", "[2]"),
        (CONTRACT, "cl. 1.2 (a)", "1.2(a)"),
        (CONTRACT, "Section 2.", "2"),
        (CONTRACT, "sch 1 para 2", "SCHEDULE 1, 2"),
        (CONTRACT, "paragraph 2 of schedule 1", "SCHEDULE 1, 2"),
        (GESETZ, "§1 Abs.2 Nr.2 lit. a", "§ 1 Abs. 2 Nr. 2 Buchst. a"),
        (GESETZ, "§ 1 (2)", "§ 1 Abs. 2"),
        (GESETZ, "§ 1 II Nr. 1", "§ 1 Abs. 2 Nr. 1"),
        (GESETZ, "§ 2 Absatz 1 Satz 2", "§ 2 Abs. 1"),
        (GESETZ, "section 2(1)", "§ 2 Abs. 1"),
        (REGULATION, " ARTICLE\xa0III ", "Article 3"),
    ],
)
def test_the_forms_of_each_tradition(text, typed, citation):
    assert lexspan.find(text.format("It is so."), typed).citation == citation


def test_an_ambiguous_citation_lists_its_candidates():
    with pytest.raises(lexspan.LexspanError, match=r"ambiguous.*Article 1\(2\); Article 2\(2\)"):
        lexspan.find(REGULATION.format("It is so."), "paragraph 2")
    with pytest.raises(lexspan.LexspanError, match="Article 1 at offset 0; Article 1 at offset"):
        lexspan.find(2 * REGULATION.format("It is so."), "art 1")


def assert_each_citation_finds_its_unit(text):
    document = lexspan.Document(text)
    units = [unit for unit in lexspan.outline(document) if unit.number and unit.citation]
    uses = Counter(unit.citation for unit in units)
    for unit in units:
        if uses[unit.citation] == 1:
            assert lexspan.find(document, unit.citation) == unit
    return len(units)


def test_a_citation_of_one_unit_finds_it_in_any_tree():
    levels = ["Article {n}\n", "§ {n}", "{n}.", "({n})", "({a})", "{a})", "{a}{a})", "1.{n}", "Schedule {n}\n", "{n}°"]
    sentences = [
        "The seller shall deliver the goods to the buyer.",
        "Der Verkäufer hat die Ware dem Käufer zu liefern.",
    ]
    random = Random(0)

    def lines(forms, sentence):
        for count in range(random.randint(1, 3)) if forms else ():
            yield f"{forms[0].format(n=count + 1, a='abc'[count])} {sentence}"
            yield from lines(forms[1 : random.randint(1, 4)], sentence)

    texts = ["\n".join(lines(random.sample(levels, 4), random.choice(sentences))) for _ in range(200)]
    assert sum(map(assert_each_citation_finds_its_unit, texts)) > 1000


@pytest.mark.parametrize("corpus", ["outline", "judgments", "languages/outline"])
def test_a_citation_of_one_unit_finds_it_in_published_law(shared, corpus):
    with gzip.open(shared / f"data/{corpus}/train.jsonl.gz") as lines:
        assert sum(assert_each_citation_finds_its_unit(json.loads(line)["text"]) for line in list(lines)[::4]) > 1000


def test_the_command_prints_a_unit_under_its_headings_and_lead_in(in_process, tmp_path):
    (tmp_path / "act.txt").write_text(REGULATION.format("It is so."))
    place, *lines = in_process("outline", "act.txt", "--at", "art. 1 (2) (b)", "--format", "text").splitlines()
    assert place.startswith("act.txt: Article 1(2)(b)")
    assert lines == ["Article 1 Subject matter", "2. It applies to:", "(b) goods that are sold at a distance;"]
    (span,) = json.loads(in_process("outline", "act.txt", "--at", "Article 3", "--format", "jsonl"))["spans"]
    assert (span["citation"], span["path"]) == ("Article 3", ["Article 3 Penalties"])
    assert "sold at a distance" in in_process("outline", "act.txt", "--at", "Article 1", "--format", "html")


@pytest.mark.parametrize(("typed", "cause"), [("Article 9", "no unit"), ("paragraph 2", "ambiguous"), (" ", "needs")])
def test_the_command_says_why_it_prints_nothing(in_process, tmp_path, typed, cause):
    (tmp_path / "act.txt").write_text(REGULATION.format("It is so."))
    assert cause in in_process("outline", "act.txt", "--at", typed, fails=True)
