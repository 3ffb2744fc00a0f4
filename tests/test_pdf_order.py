"""Reading PDF: words and numbers stay in their place."""

import math
from textwrap import wrap

import pytest
from pdfs import block, drawn, rule, shown
from test_pdf import ENGLISH, FRENCH, GERMAN, PROSE, blocks, texts, wrapped

import lexspan

PICTURE = "q 595 0 0 842 0 0 cm BI /W 2 /H 2 /BPC 8 /CS /G /F /AHx ID ff 80 80 ff> EI Q\n"
PLEAS = [GERMAN, "Die Klägerin beantragt,", "die Klage abzuweisen.", "Der Beklagte beantragt,", GERMAN.lower(), ENGLISH]


def numbered(paragraphs, x, first=1, above=0):
    page, y = "", 100
    for number, text in enumerate(paragraphs, first):
        page += block(wrapped(text), y=y) + shown(x, y - above, str(number))
        y += 12 * len(wrap(text, 60)) + 18
    return page


def justified(text, width=60, y=100, step=12, state=""):
    """Each word is drawn by itself."""
    page, lines = "", wrap(text, width, break_long_words=False, break_on_hyphens=False)
    for number, line in enumerate(lines):
        x, words = 72, line.split()
        space = 6 if line is lines[-1] else 6 + 6 * (width - len(line)) / max(len(words) - 1, 1)
        for word in words:
            page += shown(x, y + step * number, word, state=state)
            x += 6 * len(word) + space
    return page


def text_layer(operators, degrees=0):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return f"{PICTURE} {cos:f} {sin:f} {-sin:f} {cos:f} 0 0 cm 3 Tr {operators}"


@pytest.mark.parametrize("x", [445, 480, 570])
@pytest.mark.parametrize("first", [1, 98])
def test_a_number_in_the_right_margin_opens_its_paragraph(x, first):
    found = lexspan.read(drawn(numbered(PLEAS, x, first)))
    assert found.text.split("\n\n") == [f"{number} {text}" for number, text in enumerate(PLEAS, first)]
    assert [each.number for each in found.blocks] == [str(first + at) for at in range(len(PLEAS))]


def test_a_margin_number_above_its_text_or_on_the_page_before_opens_it():
    pages = (
        numbered([ENGLISH, GERMAN], 480) + shown(480, 760, "3"),
        block(wrapped(FRENCH), y=40) + numbered(["So it is ordered."], 480, first=4, above=12),
    )
    assert texts(*pages) == [f"1 {ENGLISH}", f"2 {GERMAN}", f"3 {FRENCH}", "4 So it is ordered."]


def test_the_page_number_under_the_margin_numbers_goes():
    assert texts(numbered(PLEAS, 480) + shown(480, 800, "1")) == [f"{n} {text}" for n, text in enumerate(PLEAS, 1)]


def test_a_margin_number_that_its_line_nearly_touches_opens_its_paragraph():
    paragraphs = [ENGLISH, "x" * 59 + ".", GERMAN]
    assert texts(numbered([*paragraphs, FRENCH], 438))[1] == f"2 {paragraphs[1]}"


def test_a_sum_under_the_margin_numbers_of_other_pages_stays_in_its_line():
    assert (
        texts(numbered(PLEAS, 480), shown(72, 300, "Costs in euros") + shown(468, 300, "900"))[-1]
        == "Costs in euros 900"
    )


def test_fees_that_rise_by_five_are_no_line_numbers():
    rows = [(f"For each copy of a judgment of up to {n}0 pages", str(5 * n)) for n in (1, 2, 3)]
    table = "".join(shown(72, 300 + 20 * y, item) + shown(480, 300 + 20 * y, n) for y, (item, n) in enumerate(rows))
    assert texts(block(wrapped(ENGLISH + GERMAN + FRENCH)) + table)[-3:] == ["\t".join(row) for row in rows]


def test_a_last_column_that_counts_up_stays_in_its_table():
    rows = [("Goods that the seller is to deliver", "Lot"), *((f"Steel bolts in boxes of {n}0.", n) for n in "123")]
    page = "".join(shown(72, 100 + 20 * y, item) + shown(480, 100 + 20 * y, n) for y, (item, n) in enumerate(rows))
    assert texts(page) == ["\t".join(row) for row in rows]


@pytest.mark.parametrize("width", [56, 60, 64, 70])
@pytest.mark.parametrize("place", [1, 5, 12, 20])
def test_a_justified_line_with_wide_spaces_is_read_in_order(width, place):
    words, link = ENGLISH.split(), "https://water.example/permits/wells-and-boreholes/2031"
    text = " ".join([*words[:place], link, *words[place : place + 7], link, *words[place + 7 :]])
    assert [found.replace("\n", " ") for found in texts(justified(text, width))] == [text]


@PROSE
@pytest.mark.parametrize("degrees", [0, 0.5, -1.8])
def test_the_text_layer_of_a_skewed_scan_is_read_in_order(prose, degrees):
    assert texts(text_layer(justified(prose, 50), degrees)) == [prose]


@PROSE
@pytest.mark.parametrize("numbers", ["1|2|3|4|5", "1|Z|3|A|S", "|||||||27|28", "|Z||||l|4 _"])
def test_line_numbers_go_from_a_text_layer_however_they_were_read(prose, numbers):
    margin = "".join(shown(30, 100 + 24 * at, text) for at, text in enumerate(numbers.split("|")) if text)
    assert texts(text_layer(margin + justified(prose, 50, step=24))) == [prose]


def test_line_numbers_that_were_read_sideways_go_and_a_stamp_stays():
    def sideways(x, text):
        return f"BT /Courier 8 Tf 0 1 -1 0 {x} 500 Tm ({text}) Tj ET "

    page = text_layer(sideways(40, "Oo NY DN nH FF WW") + sideways(560, "Filed in Arden County") + justified(ENGLISH))
    assert texts(page) == [ENGLISH, "Filed in Arden County"]


@pytest.mark.parametrize("specks", ["", shown(20, 500, "i") + shown(20, 600, "o")], ids=["clean", "specked"])
def test_paragraph_numbers_stay_in_a_text_layer(specks):
    assert texts(text_layer(numbered(PLEAS, 40) + specks)) == [
        f"{number} {text}" for number, text in enumerate(PLEAS, 1)
    ]


def test_footnotes_in_the_size_of_the_body_run_on_under_their_rule():
    def note(label, text, y):
        return (shown(72, y - 4, label, 6) if label else "") + shown(76, y, text)

    lines, separator = wrap(ENGLISH, 60), rule(72, 680, 200, 680)
    marks = shown(72 + 6 * len(lines[0]), 96, "1", 6), shown(72 + 6 * len(lines[3]), 108, "2", 6)  # drawn last
    first = block("|".join(lines[:2])) + separator + note("1", "See the sale of goods.", 700) + marks[0]
    second = block("|".join(lines[2:])) + separator + note("", "Compare the lease.", 700) + note("2", "Ibid.", 720)
    assert [(kind, " ".join(text.split())) for kind, text in blocks(first, second + marks[1])] == [
        ("paragraph", ENGLISH.replace(lines[0], lines[0] + "¹") + "²"),
        ("footnote", "1 See the sale of goods. Compare the lease."),
        ("footnote", "2 Ibid."),
    ]


def test_the_page_numbers_of_an_earlier_printing_go():
    lines = wrap(ENGLISH, 60)
    page = "".join(shown(72, 300 + 50 * at, line) for at, line in enumerate(lines))
    assert texts(page + "".join(shown(245, 325 + 50 * at, str(at + 7)) for at in range(3))) == [ENGLISH]


def test_centred_section_numbers_stay():
    page = "".join(shown(245, 200 + 99 * at, str(at + 1)) + block(wrapped(ENGLISH), y=225 + 99 * at) for at in range(3))
    assert texts(page)[::2] == ["1", "2", "3"]


def test_labels_between_two_rules_keep_their_values():
    rows = [("Date:", "3 May 2031"), ("Court:", "Arden County"), ("Order:", "The claim fails.")]
    page = "".join(shown(72, y, a) + shown(200, y, b) for y, (a, b) in zip((110, 125, 160), rows, strict=True))
    document = lexspan.read(drawn(page + "".join(rule(68, y, 500, y) for y in (95, 140, 175))))
    assert [tuple(document.text[start:end] for start, end in each.cells) for each in document.blocks] == rows


def test_a_dense_grid_keeps_each_cell():
    rules = "".join(rule(20, 100 + 5 * n, 560, 100 + 5 * n) for n in range(121))
    rules += "".join(rule(20 + 18 * n, 100, 20 + 18 * n, 700) for n in range(31))
    cells = "".join(shown(22 + 18 * x, 104 + 5 * y, f"c{x}r{y}", 3) for x in range(30) for y in range(120))
    assert texts(rules + cells) == ["\t".join(f"c{x}r{y}" for x in range(30)) for y in range(120)]


def test_the_footnotes_of_a_real_opinion(shared):
    document = lexspan.read(shared / "data/open_faults/real/us_ca3_footnotes.pdf")
    notes = [each for each in document.blocks if each.kind == "footnote"]
    assert [(note.number, bool(note.mark)) for note in notes] == [(str(number), True) for number in range(1, 17)]
    assert document.text.index("affirmed the dismissal of product liability") > notes[6].start


def test_a_spaced_word_keeps_the_letter_that_touches_its_colon():
    assert texts(shown(72, 100, "T a t b e s t a n d:", font="Helvetica")) == ["Tatbestand:"]


def test_a_letter_that_stands_slightly_apart_before_a_hyphen_stays_in_its_word():
    line = "(Die Klage richtet sich gegen die Veröffentl) -135 (i-)"
    page = f"BT /Times-Roman 11 Tf 72 742 Td [{line}] TJ 0 -13 Td (chung der Liste.) Tj ET"
    assert texts(page) == ["Die Klage richtet sich gegen die Veröffentlichung der Liste."]


def test_a_footnote_mark_on_the_number_of_a_long_heading_leaves_it_a_heading():
    page = (
        shown(72, 100, "Art. 86") + shown(114, 96, "42", 6) + block("Use of the duties that are levied|on roads", 140)
    )
    first = lexspan.read(drawn(page + block(wrapped(ENGLISH), y=140))).blocks[0]
    assert (first.kind, first.number) == ("heading", "Art. 86")
