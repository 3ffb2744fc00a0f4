import pickle
import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspan
from lexspan.outline.tree.units import outline_of

ARTICLE = "Article 6\n\n1. Processing is lawful if:\n(a) the subject agrees;\n(b) the law requires it.\n2. It ends."


def test_units_are_spans_with_a_place_in_the_tree():
    article, first, a, b, second = lexspan.outline(ARTICLE)
    assert (article.parent, article.children, first.children) == (None, [first, second], [a, b])
    assert a.parent is first
    assert (b.number, b.citation, b.text) == ("(b)", "Article 6(1)(b)", "(b) the law requires it.")
    assert isinstance(b, lexspan.Span)


def test_units_can_be_pickled():
    units = lexspan.outline(ARTICLE)
    copies = pickle.loads(pickle.dumps(units))
    assert copies == units
    assert [unit.citation for unit in copies] == [unit.citation for unit in units]


def test_the_function_outlives_imports_of_the_subpackage_of_its_name():
    program = """
import pickle, lexspan
lexspan.chunk("One. Two.")
from lexspan.outline.tree.units import outline_of
assert pickle.loads(pickle.dumps(lexspan.outline))("No structure.") == []
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def drawn(source):
    """The tree on one line, with each unit's children in braces."""

    def draw(unit):
        name = unit.number or f"<{unit.heading}>"
        return f"{name} {{{' '.join(map(draw, unit.children))}}}" if unit.children else name

    return " ".join(draw(unit) for unit in lexspan.outline(source) if unit.parent is None)


def items(*numbers):
    return "".join(f"{number} the thing that is listed here;\n" for number in numbers)


SENTENCE = "The tenant shall pay the rent to the owner on the first day of each month."
TREES = [
    (f"1. It covers:\n{items(*(f'({x})' for x in 'abcdefghij'))}", "1. {(a) (b) (c) (d) (e) (f) (g) (h) (i) (j)}"),
    (f"1. It covers:\n(a) a lease of—\n{items('(i)', '(ii)', '(b)')}", "1. {(a) {(i) (ii)} (b)}"),
    (f"§ 5. Rent\n(a)(1) {SENTENCE}\n(2) {SENTENCE}\n(b) {SENTENCE}", "§ 5. {(a) {(1) (2)} (b)}"),
    (f"Art. 1.\nOggetto\n1. Si applica:\n{items('a)', 'b)', 'b-bis)', 'c)')}", "Art. 1. {1. {a) b) b-bis) c)}}"),
    (
        f"1. Abschnitt: Miete\n§ 5 Zweck\n{SENTENCE}\n§ 5a Frist\n{SENTENCE}\n2. Abschnitt: Ende\n§ 6 Form\n{SENTENCE}",
        "1. Abschnitt {§ 5 § 5a} 2. Abschnitt {§ 6}",
    ),
    (
        f"Article 1\n1. Article 9 is replaced by:\n‘Article 9\n1. {SENTENCE}\n2. {SENTENCE}’;\n2. {SENTENCE}",
        "Article 1 {1. 2.}",
    ),
    (
        f"1. TERM. 1.1 Start. {SENTENCE} 1.2 End. {SENTENCE} 2. RENT. 2.1 Day. {SENTENCE} See Section 1.2. It binds.",
        "1. {1.1 1.2} 2. {2.1}",
    ),
    (f"Exhibit 10.1\n1. Term. {SENTENCE}\n\n1\n\n2. Rent. {SENTENCE}\n\n2\n\n3. End. {SENTENCE}", "1. 2. 3."),
    (
        f"Gründe\n\nI.\n\n1\n\n{SENTENCE}\n\n2\n\n{SENTENCE}\n\nII.\n\n3\n\n{SENTENCE}\n\n4\n\na) {SENTENCE}",
        "I. {1 2} II. {3 4}",
    ),
    (f"# Lease\n\n## 1. Rent\n\n{SENTENCE}\n\n### Late rent\n\nNone.\n\n## 2. Keys", "<Lease> {1. {<Late rent>} 2.}"),
]


@pytest.mark.parametrize(("text", "tree"), TREES)
def test_trees(text, tree):
    assert drawn(text) == tree


def test_headings_of_one_level_are_siblings_though_their_numbers_differ_in_style():
    text = "".join(f"{title}\n\nThe tenant pays.\n\n" for title in ("## 1. Rent", "## a) Keys", "### a) Pets"))
    rent, keys, pets = lexspan.outline(text)
    assert (rent.parent, keys.parent, pets.parent) == (None, None, keys)


def test_headings_with_no_number_take_in_the_paragraphs_below_them():
    text = f"It was heard.\nTHE FACTS\n1. {SENTENCE}\n2. {SENTENCE}\nTHE LAW\n3. {SENTENCE}\n4. {SENTENCE}"
    assert drawn(text) == "<THE FACTS> {1. 2.} <THE LAW> {3. 4.}"


@pytest.mark.parametrize(
    "text",
    [
        "",
        SENTENCE,
        "See Smith v. Jones, 482 U. S. 124, 128 (1987). Accord 656 F. 3d 1222. It was signed by Mark A. Smith.",
        "Sie gilt ab dem\n1. Januar 2020 und endet am\n2. März 2021.",
        "Title II of the Act applies.\nSection 6(1) of the Act does not.",
    ],
)
def test_a_text_with_no_structure_has_no_units(text):
    assert lexspan.outline(text) == []


def test_a_reference_that_a_wrap_puts_at_the_start_of_a_line_is_no_unit():
    text = (
        "Article 1\n1. The owner may end the lease in each of the cases named in paragraph\n"
        "2. The tenant must then leave the dwelling within thirty days, and must\n"
        "hand over all of the keys that the owner has given to the tenant or to\nothers.\n"
        "2. The cases are late payment, damage to the dwelling, and its use for a\ntrade.\n"
    )
    assert [unit.text[:12] for unit in lexspan.outline(text)[1:]] == ["1. The owner", "2. The cases"]


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        (f"Article 1\nSubject matter\n{SENTENCE}", "Subject matter"),
        (f"§ 1 Beginn der Frist\n{SENTENCE}", "Beginn der Frist"),
        (f"Chapitre Ier : Nom des communes.\nArticle 1\n{SENTENCE}", "Nom des communes"),
        (f"(a) In general.—{SENTENCE}\n(b) Rent.—{SENTENCE}", "In general"),
        (f"1. Force Majeure. {SENTENCE}\n2. Rent. {SENTENCE}", "Force Majeure"),
        (f"Art. 1º {SENTENCE}\nArt. 2º {SENTENCE}", None),
    ],
)
def test_headings(text, heading):
    assert lexspan.outline(text)[0].heading == heading


@pytest.mark.parametrize(
    ("text", "citation"),
    [
        ("§ 312g Widerruf\n(1) Es gilt.\n(2) Es gilt nicht für:\n1. die Ware und\n2. die Zeit.", "§ 312g Abs. 2 Nr. 2"),
        (f"ARTICLE V\nSection 5.3 Rent. The rent is:\n{items('(a)', '(b)')}", "Section 5.3(b)"),
        ("Art. 5º É livre.\n§ 1º Não se aplica:\nI – ao caso da lei;\nII – ao da pena.", "Art. 5º, § 1º, II"),
        ("Art. 3.\n1. Il decreto si applica:\na) ai dati;\nb) ai servizi.", "Art. 3, comma 1, lettera b)"),
        ("Artigo 5.º\nFim\n1 - A lei não se aplica:\na) ao caso;\nb) à pena.", "Artigo 5.º, n.º 1, alínea b)"),
        (
            "Article 6\n1. Le traitement est licite dans les cas:\na) du bail;\nb) de la vente.",
            "Article 6, paragraphe 1, b)",
        ),
        ("Article L. 111-1\nLe maire est chargé :\n1° De la voirie ;\n2° Des écoles.", "Article L. 111-1, 2°"),
        (
            "§ 3 Frist\n(1) Es gilt nicht für:\na) die Ware, wenn sie\naa) neu oder\nbb) alt ist.",
            "§ 3 Abs. 1 Buchst. a Doppelbuchst. bb",
        ),
        ("Artículo 6. Fin.\n1. Los fines son:\na) el uso y\nb) la venta.", "Artículo 6.1.b)"),
        (f"1. Rent. {SENTENCE}\n2. End. {SENTENCE}\nSCHEDULE 1\n1. {SENTENCE}\n2. {SENTENCE}", "SCHEDULE 1, 2"),
        (f"CHAPTER I\nGeneral\nArticle 1\n{SENTENCE}\nArticle 2\n{SENTENCE}", "Article 2"),
    ],
)
def test_citations(text, citation):
    assert lexspan.outline(text)[-1].citation == citation


@pytest.mark.parametrize("title", ["", "Inhaltsübersicht\n"])
def test_a_table_of_contents_holds_no_units(title):
    heads = ["§ 1 Zweck", "§ 2 Miete", "§ 3 Frist", "§ 4 Ende"]
    contents = title + "\n".join([*heads, "Anlage"])
    text = contents + "".join(f"\n{head}\n{SENTENCE}" for head in heads)
    assert outline_of(lexspan.Document(text)).contents == [(0, len(contents))]
    assert drawn(text) == "§ 1 § 2 § 3 § 4"


def test_the_text_after_a_list_is_its_parents():
    *_, last, _ = lexspan.outline(f"(1) If—\n(a) it is late, or\n(b) it is short,\nthe lease ends.\n(2) {SENTENCE}")
    assert (last.text, last.parent.text[-15:]) == ("(b) it is short,", "the lease ends.")


def test_footnotes_belong_to_no_unit():
    blocks = [lexspan.Block(0, len(ARTICLE)), lexspan.Block(len(ARTICLE) + 2, len(ARTICLE) + 12, "footnote")]
    assert lexspan.outline(lexspan.Document(f"{ARTICLE}\n\n3. A note.", blocks))[0].text == ARTICLE


def test_a_thousand_levels():
    blocks = [lexspan.Block(9 * level, 9 * level + 7, "heading", level + 1) for level in range(1000)]
    units = lexspan.outline(lexspan.Document("A thing\n\n" * 1000, blocks))
    assert [unit.parent for unit in units] == [None, *units[:-1]]
    assert len(pickle.loads(pickle.dumps(units))) == 1000


PIECES = [
    "Article 2",
    "§ 5",
    "CHAPTER I",
    "Anlage",
    "1.",
    "2.",
    "1.1",
    "12",
    "(a)",
    "(b)",
    "(i)",
    "A",
    "# ",
    "**",
    "Rent",
]
PIECES += [SENTENCE, "TERM", "Contents", "....", "\n\n", "\r\n", "٣.", "İ.", *' \t\n\n\f\xa0\u200b.:;—“”"(😞\ud800']


@given(st.text() | st.lists(st.sampled_from(PIECES), min_size=5, max_size=60).map("".join))
def test_units_nest_and_their_offsets_hold(text):
    outline = outline_of(lexspan.Document(text))
    units = lexspan.outline(text)
    assert all(a.start < b.start for a, b in pairwise(units))
    for unit, head_end, body_start in zip(units, outline.head_ends, outline.body_starts, strict=True):
        assert unit.text == text[unit.start : unit.end] == unit.text.strip()
        assert unit.start < head_end <= body_start <= unit.end
        assert unit.number in unit.text if unit.number else unit.heading
        assert bool(unit.citation) or not unit.number
        assert all(unit.start < child.start and child.end <= unit.end for child in unit.children)
    for parent in [-1, *range(len(units))]:
        assert all(units[a].end <= units[b].start for a, b in pairwise(outline.children(parent)))


@pytest.mark.parametrize("is_bare", [False, True])
def test_the_gdpr_has_99_articles_in_11_chapters(shared, is_bare):
    document = lexspan.read(shared / "data/documents/en_gdpr_eurlex.html")
    units = [unit for unit in lexspan.outline(document.text if is_bare else document) if unit.number]
    chapters = [unit for unit in units if unit.number.startswith("CHAPTER")]
    articles = [unit for unit in units if unit.number.startswith("Article")]
    assert len(chapters) == 11
    assert [unit.citation for unit in articles] == [f"Article {number}" for number in range(1, 100)]
    assert all(unit.heading and unit.parent.number.startswith(("CHAPTER", "Section")) for unit in articles)


@pytest.mark.parametrize("is_bare", [False, True])
def test_each_clause_that_word_numbers_is_a_unit(shared, is_bare):
    document = lexspan.read(shared / "data/documents/en_commonpaper_csa.docx")
    units = [unit for unit in lexspan.outline(document.text if is_bare else document) if unit.number]
    assert [unit.start for unit in units] == [block.start for block in document.blocks if block.number]
    assert "5.5(d)" in [unit.citation for unit in units]
