"""Reading PDF: its layout."""

from textwrap import wrap

import pytest
from files import sentences
from pdfs import block, column, drawn, pdf, rule, shown

import lexspan

ENGLISH = (
    "The buyer shall inspect the goods within ten days of their delivery and shall give the seller written notice of "
    "each defect that it finds, failing which the goods count as accepted and the whole price falls due at once."
)
GERMAN = (
    "Der Mieter hat die Wohnung bei Ende des Vertrags in dem Zustand zurückzugeben, in dem er sie vom Vermieter "
    "erhalten hat, und trägt die Kosten für alle Schäden, die über die gewöhnliche Abnutzung hinausgehen."
)
FRENCH = (
    "Le preneur est tenu de payer le loyer et les charges aux termes convenus et de répondre des dégradations qui "
    "surviennent pendant la durée du contrat dans les locaux dont il a la jouissance exclusive et paisible."
)
PROSE = pytest.mark.parametrize("prose", [ENGLISH, GERMAN, FRENCH], ids=["en", "de", "fr"])


def wrapped(text, width=60):
    return "|".join(wrap(text, width))


def blocks(*pages):
    document = lexspan.read(drawn(*pages))
    return [(each.kind, document.text[each.start : each.end]) for each in document.blocks]


def texts(*pages):
    return [text for _, text in blocks(*pages)]


def test_a_sentence_runs_over_a_page_break_past_headers_and_footnotes(read):
    def page(number, body, notes=""):
        header, footer = (100, 50, f"Lease, sheet {number}"), (280, 800, f"- {number} -")
        return [header, *column(body), *column(notes, y=700, size=8), footer]

    first = page(
        1,
        "The tenant moved in during the spring. The land-|lord then raised the rent without giving her the",
        "1 A note on the rent.",
    )
    result = read("a.pdf", pdf(first, page(2, "Notice that the Act requires."), page(3, "She appeals.")))
    assert list(zip(sentences(result), (span["pages"] for span in result["spans"]), strict=True)) == [
        ("The tenant moved in during the spring.", [1]),
        ("The landlord then raised the rent without giving her the Notice that the Act requires.", [1, 2]),
        ("She appeals.", [3]),
        ("1 A note on the rent.", [1]),
    ]


def test_columns_are_read_one_after_the_other(read):
    left = column("Each party shall bear its own costs|of the appeal, and the clerk shall", x=40)
    right = column("return the deposit to the claimant.|It is so ordered.", x=320)
    assert sentences(read("a.pdf", pdf(left + right)))[0].endswith("clerk shall return the deposit to the claimant.")


def test_a_hyphen_stays_where_it_belongs_to_the_word(read):
    body = column(
        "Die Kosten des Berufungs-|und des Verfahrens in Berlin-|Mitte, das Ver-|fahren, cross-border, cross-|border."
    )
    expected = (
        "Die Kosten des Berufungs- und des Verfahrens in Berlin-Mitte, das Verfahren, cross-border, cross-border."
    )
    assert read("a.pdf", pdf(body))["text"] == expected


def test_a_paragraph_number_stays_and_line_numbers_go(read):
    body = column("The court heard both of the parties on|the first day.")
    assert read("a.pdf", pdf([*body, (60, 100, "7")]))["text"].startswith("7 The court heard")
    numbers = column("|".join(map(str, range(1, 29))), x=60)
    assert read("a.pdf", pdf(numbers + body))["text"] == "The court heard both of the parties on the first day."


def test_headings_at_the_top_of_pages_are_no_header(read):
    pages = [
        column(f"Article {number}||{text}")
        for number, text in enumerate(["Pay it. " * 5, "Go now. " * 5, "Sign. " * 6])
    ]
    assert read("a.pdf", pdf(*pages))["text"].count("Article") == 3


def test_a_table_over_pages_loses_no_row_or_figure(read):
    def page(first):
        cells = [
            (n, x, text) for n in range(60) for x, text in [(100, f"month {first + n}"), (250, "Rent"), (400, "900")]
        ]
        return [(x, 60 + 12 * n, text) for n, x, text in cells]

    text = read("a.pdf", pdf(*map(page, range(0, 300, 60))))["text"]
    assert text.split("\n\n") == [f"month {n}\tRent\t900" for n in range(300)]


def test_copies_of_a_form_keep_their_text(read):
    pages = [column(f"The guarantee is limited.|It cannot be revoked.|||Signed: {name}") for name in ("Ann", "Bob")]
    assert read("a.pdf", pdf(*pages))["text"].count("cannot be revoked") == 2


def test_a_filled_form_field_is_read(read):
    field = b"/Annots [<</Subtype/Widget/FT/Tx/V(Acme Ltd)/Rect[200 738 300 752]>>]\n/Contents"
    assert read("a.pdf", pdf(column("Claimant:|Court:")).replace(b"/Contents", field))["text"].startswith(
        "Claimant: Acme Ltd"
    )


def test_a_pdf_that_only_forbids_changes_opens(read):
    assert read("a.pdf", pdf(column("He paid."), password=""))["text"] == "He paid."


@pytest.mark.parametrize("order", ["by column", "by row", "backwards"])
@pytest.mark.parametrize("offset", [0, 6], ids=["level", "staggered"])
def test_three_columns_under_a_title_are_read_by_their_places(order, offset):
    lines = [(150, 70, "Terms that bind both of the parties to this sale", 10)]
    for number, prose in enumerate([ENGLISH, GERMAN, FRENCH]):
        lines += column(wrapped(prose, 27), 40 + 180 * number, 110 + offset * (number % 2))
    if order != "by column":
        lines.sort(key=lambda line: line[1], reverse=order == "backwards")
    assert " ".join(texts("".join(shown(*line) for line in lines))[1:]) == f"{ENGLISH} {GERMAN} {FRENCH}"


def test_words_that_are_drawn_out_of_order_are_read_in_order():
    words = [shown(72 + 6 * ENGLISH.index(word), 100, word) for word in ("goods", "buyer", "inspect", "The", "shall")]
    assert texts("".join(words) + shown(72 + 6 * 24, 100, "the")) == ["The buyer shall inspect the goods"]


@PROSE
@pytest.mark.parametrize(("label", "ruled"), [("1", False), ("1", True), ("1.", True), ("(1)", True), ("*", False)])
def test_a_footnote_under_a_column_stays_out_of_the_sentence(prose, label, ruled):
    lines, note = wrap(prose, 34), f"{label} See the earlier case on this point."
    page = block("|".join(lines[:4]), 50) + block(note, 50, 165, 7) + block("|".join(lines[4:]), 310)
    assert blocks(page + (rule(50, 152, 110, 152) if ruled else "")) == [("paragraph", prose), ("footnote", note)]


def test_a_footnote_is_tied_to_its_mark_and_runs_on_over_the_page():
    first = shown(72, 100, "The fee under Art. 5") + shown(192, 96, "7", 6) + shown(196, 100, " is due on signing.")
    first += (
        block(wrapped(ENGLISH), y=130) + shown(72, 697, "7", 5) + shown(78, 700, "The fee was raised twice, and is", 8)
    )
    document = lexspan.read(drawn(first, block(wrapped(GERMAN)) + shown(72, 700, "now under review.", 8)))
    note = document.blocks[-1]
    assert document.text.startswith("The fee under Art. 5⁷ is due")
    assert document.text[note.start : note.end] == "7 The fee was raised twice, and is now under review."
    assert (note.kind, note.number, note.mark, note.page) == ("footnote", "7", (20, 21), 1)


@PROSE
@pytest.mark.parametrize("place", [(480, 112, 8), (480, 118, 14), (250, 118, 14), (400, 780, 12)])
def test_a_stamp_stays_out_of_the_sentence(prose, place):
    lines = wrap(prose, 60)
    pages = block("|".join(lines[:3])) + block("FILED|3 May 2021", *place, "Helvetica"), block(lines[3])
    assert prose in texts(*pages)
    assert "FILED" in texts(*pages)[-1]


@PROSE
@pytest.mark.parametrize(
    "numbers", ["iv|v|vi", "IX|X|XI", "- ii -|- iii -|- iv -", "A-1|A-2|A-3", "[7]|[8]|[9]", "Seite 1|Seite 2|Seite 3"]
)
def test_page_numbers_and_a_footer_of_two_lines_go(prose, numbers):
    lines, footer = wrap(prose, 40), block("ORDER|Case 16-1261", 450, 795, 8)
    parts = "|".join(lines[:2]), "|".join(lines[2:4]), "|".join(lines[4:])
    assert texts(*(block(x) + shown(290, 790, y) + footer for x, y in zip(parts, numbers.split("|"), strict=True))) == [
        prose
    ]


@pytest.mark.parametrize("font", ["Courier", "Times-Bold"])
@pytest.mark.parametrize("title", ["Count {}", "Claim No. {}", "Antrag {}", "Moyen {}", "Schedule {} to the lease"])
def test_a_numbered_title_on_each_page_stays(title, font):
    pages = [
        shown(72, 60, title.format(number), font=font) + block(wrapped(prose))
        for number, prose in enumerate([ENGLISH, GERMAN, FRENCH], 1)
    ]
    assert texts(*pages)[::2] == [title.format(number) for number in (1, 2, 3)]


@PROSE
@pytest.mark.parametrize("on_last_page", [1, 2])
@pytest.mark.parametrize(("x", "restarts"), [(40, True), (40, False), (300, True)])
def test_line_numbers_go_from_a_short_last_page_too(prose, on_last_page, x, restarts):
    def page(lines, first):
        return block("|".join(lines)) + block("|".join(str(first + at) for at in range(len(lines))), x)

    lines = wrap(prose, 36)
    first, last = lines[:-on_last_page], lines[-on_last_page:]
    assert texts(page(first, 1), page(last, 1 if restarts else len(first) + 1)) == [prose]


def test_the_numbers_of_a_list_are_no_line_numbers():
    items = [f"the share of partner {name};" for name in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    page = block("|".join(items)) + block("|".join(map(str, range(1, 27))), 40)
    assert texts(page) == [f"{number} {item}" for number, item in enumerate(items, 1)]


COMPOUNDS = (
    "royalty-|free non-|exclusive third-|party long-|term self-|employed interest-|bearing twenty-|five tax-|exempt "
    "peut-|être ci-|dessus decreto-|lei Baden-|Württemberg COVID-|19 EU-|Richtlinie e-|mail"
)


@pytest.mark.parametrize("word", COMPOUNDS.split())
def test_a_compound_keeps_its_hyphen(word):
    text = f"The words of this clause end in the term {word} and go on."
    assert texts(block(text)) == [text.replace("|", "")]


@pytest.mark.parametrize("word", ["agree-|ment", "Kündi-|gung", "with-|out", "al-|lowed", "con-|trato", "lease-|hold"])
def test_a_word_that_was_hyphenated_is_joined(word):
    text = f"The words of this clause end in the term {word} and go on."
    assert texts(block(text)) == [text.replace("-|", "")]


ROWS = [["", "2023", "2024"], ["Rent", "900", "950"], ["Heating and|hot water", "", "80"], ["Total", "900", "1,030"]]


@pytest.mark.parametrize("ruled", ["", "rows", "rows and columns"])
@pytest.mark.parametrize("by_column", [True, False])
def test_a_table_keeps_its_rows_and_empty_cells(ruled, by_column):
    cells = [(72 + 120 * x, 200 + 30 * y, text) for y, row in enumerate(ROWS) for x, text in enumerate(row)]
    page = block(wrapped(ENGLISH)) + "".join(
        block(text, x, y) for x, y, text in (sorted(cells) if by_column else cells)
    )
    if ruled:
        page += "".join(rule(68, y, 428, y) for y in range(188, 309, 30))
    if "columns" in ruled:
        page += "".join(rule(x, 188, x, 308) for x in range(68, 429, 120))
    assert blocks(page)[1:] == [("table_row", "\t".join(row).replace("|", " ")) for row in ROWS]


def test_blocks_have_their_kinds_and_levels():
    page = shown(72, 80, "Sale of goods", 18, "Times-Bold") + shown(72, 110, "Inspection ............ 2")
    page += shown(72, 140, "Inspection", 13, "Times-Bold") + block(wrapped(ENGLISH), y=160)
    page += block("(a)|(b)", y=220) + block("by post; or|by hand.", 110, 220)
    assert [(each.kind, each.level, each.number) for each in lexspan.read(drawn(page)).blocks] == [
        ("heading", 1, None),
        ("contents", 0, None),
        ("heading", 2, None),
        ("paragraph", 0, None),
        ("list_item", 0, "(a)"),
        ("list_item", 0, "(b)"),
    ]


@pytest.mark.parametrize("turn", ["0 1 -1 0 842 0", "-1 0 0 -1 595 842", "0 -1 1 0 -300 842"])
def test_a_page_on_its_side_is_read(turn):
    assert texts(f"{turn} cm " + block(wrapped(ENGLISH), y=400)) == [ENGLISH]


def test_footnotes_that_repeat_are_no_footer():
    pages = [
        shown(72, 80, "See") + shown(90, 76, number, 6) + block(wrapped(prose)) + shown(72, 780, f"{number} Ibid.", 8)
        for number, prose in zip("123", [ENGLISH, GERMAN, FRENCH], strict=True)
    ]
    assert blocks(*pages)[-3:] == [("footnote", f"{number} Ibid.") for number in "123"]


def test_a_table_runs_on_over_a_page_but_not_into_the_next_table():
    def table(name, top):
        return "".join(shown(x, top + 14 * n, f"{name} {n}") for n in range(4) for x in (72, 200, 330))

    document = lexspan.read(drawn(table("Flat", 300) + table("Shop", 500), table("Store", 300)))
    assert [document.text[x.start : x.cells[0][1]] for x in document.blocks if x.opens_table] == ["Flat 0", "Shop 0"]


@pytest.mark.parametrize(
    ("title", "size", "font"),
    [("The goods", 13, "Helvetica"), ("MIETVERTRAG", 10, "Times-Bold"), ("Version du 9 avril 2020", 7, "Courier")],
)
def test_a_repeated_title_stays_once(title, size, font):
    pages = [shown(72, 60, title, size, font) + block(wrapped(prose)) for prose in (ENGLISH, GERMAN, FRENCH)]
    assert " ".join(texts(*pages)) == f"{title} {ENGLISH} {GERMAN} {FRENCH}"


def test_a_title_that_repeats_from_a_later_page_stays_unless_it_interrupts_a_sentence():
    later = [shown(72, 60, "PRICE LIST", font="Times-Bold") + block(wrapped(prose)) for prose in (GERMAN, FRENCH)]
    assert " ".join(texts(block(wrapped(ENGLISH), y=300), *later)) == f"{ENGLISH} PRICE LIST {GERMAN} {FRENCH}"
    assert "PRICE LIST" not in " ".join(texts(block(wrapped(ENGLISH[:-1]), y=300), *later))


def test_a_header_that_echoes_the_text_goes():
    pages = [shown(72, 60, "inspect the goods", 8) + block(wrapped(prose)) for prose in (ENGLISH, GERMAN, FRENCH)]
    assert " ".join(texts(*pages)) == f"{ENGLISH} {GERMAN} {FRENCH}"


def test_the_head_of_a_table_is_no_header():
    def page(year):
        rows = [("Month", "Rent", "Paid"), *((f"{month}/{year}", str(month * year), "yes") for month in range(1, 9))]
        heights = [60, *range(90, 250, 20)]
        return "".join(shown(72 + 99 * x, y, row[x]) for y, row in zip(heights, rows, strict=True) for x in range(3))

    assert texts(*map(page, (2019, 2023, 2027))).count("Month\tRent\tPaid") == 3
