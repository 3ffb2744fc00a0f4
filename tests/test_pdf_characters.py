"""Reading PDF: what its reader sees, and nothing else."""

import pytest
from pdfs import block, drawn, rule, scanned, shown, stream

import lexspan


def text_of(page, **entries):
    return lexspan.read(drawn(page, **entries)).text


@pytest.mark.parametrize("when", ["before", "after", "last"])
@pytest.mark.parametrize(
    ("word", "at", "accent", "expected"),
    [("Gebuhr", 3, "¨", "Gebühr"), ("Etat", 0, "´", "État"), ("acao", 1, "¸", "açao"), ("ano", 1, "˜", "año")],
)
def test_an_accent_that_is_drawn_apart_joins_its_letter(word, at, accent, expected, when):
    parts = [
        shown(72, 100, "La " + word[:at]),
        shown(90 + 6 * at, 100, word[at]),
        shown(96 + 6 * at, 100, word[at + 1 :]),
    ]
    parts.append(shown(72, 112, "y"))
    parts.insert({"before": 1, "after": 2, "last": 4}[when], shown(90.3 + 6 * at, 98 if at == 0 else 100, accent))
    assert text_of("".join(parts)).split() == ["La", expected, "y"]


@pytest.mark.parametrize("state", ["3 Tr", "1 g", "1 1 1 rg", "0 0 0 0 k"])
def test_text_that_cannot_be_seen_is_left_out(state):
    page = shown(72, 100, "Sec. 4.") + shown(114, 100, "AA", state=state) + shown(126, 100, "Pay.")
    page += shown(72, 130, "The tenant waives all rights that it may have.", state=state) + shown(900, 100, "Off")
    assert text_of(page) == "Sec. 4. Pay."


def test_white_on_black_and_the_text_layer_of_a_scan_are_read():
    assert (
        text_of("70 738 99 14 re f " + shown(72, 100, "Fees", state="1 g") + shown(72, 150, "None.")) == "Fees\n\nNone."
    )
    assert lexspan.read(scanned(drawn(block("He paid.")), layer="He paid.")).text == "He paid."


@pytest.mark.parametrize("spacing", [1, 2, 3, 5])
@pytest.mark.parametrize("title", ["TERMS OF SALE", "Im Namen des Volkes", "ARTICLE 12 A"])
def test_spaced_letters_are_words(title, spacing):
    assert text_of(shown(72, 100, title, 12, "Times-Bold", f"{spacing} Tc")) == title
    one_by_one = [shown(72 + (6 + spacing / 2) * at, 100, x) for at, x in enumerate(title) if x != " "]
    assert text_of("".join(one_by_one)) == title


def test_single_letters_stay_words():
    assert text_of(shown(72, 100, "Cita a Juan y a Ana, o a b c d e")) == "Cita a Juan y a Ana, o a b c d e"
    assert text_of(shown(72, 100, "G r ü n d e")) == "Gründe"


@pytest.mark.parametrize(
    "offsets", [[(0.3, 0)], [(0.5, 0.5)], [(0.4, 0), (0, 0.4), (0.4, 0.4)], [(0.9, 0)], [(1.5, 1.5)]]
)
@pytest.mark.parametrize("by_letter", [True, False])
def test_bold_that_is_drawn_twice_is_read_once(offsets, by_letter):
    title = "Fill all 1100 fees"
    parts = list(enumerate(title)) if by_letter else [(0, title)]
    page = "".join(shown(72 + 6 * at + x, 100 + y, text) for at, text in parts for x, y in [(0, 0), *offsets])
    assert text_of(page) == title


def test_a_line_in_another_size_that_runs_into_one_is_no_shadow_of_it():
    assert "Office for publications" in text_of(shown(73, 98.5, "On", 9) + shown(72, 100, "Office for publications"))


@pytest.mark.parametrize("stroke", [rule(150, 97, 174, 97), "150 744.5 24 0.6 re f", rule(150, 96, 180, 96)])
def test_struck_text_is_left_out_and_named(stroke):
    document = lexspan.read(drawn(shown(72, 100, "The term is: five two years.") + stroke))
    assert document.text == "The term is: two years."
    assert document.warnings == ["pages with struck-out text, which was left out: 1"]


@pytest.mark.parametrize("stroke", [rule(150, 101.5, 174, 101.5), rule(20, 97, 570, 97)], ids=["under", "across"])
def test_other_rules_strike_nothing(stroke):
    assert text_of(shown(72, 100, "The term is: five years.") + stroke) == "The term is: five years."


@pytest.mark.parametrize(
    ("annotation", "expected"),
    [
        ("/FreeText/Contents(940 euros)", "Due: 940 euros"),
        ("/FreeText/Contents(940 euros)/F 2", "Due:"),
        ("/Text/Contents(Ask him)", "Due:"),
        ("/Widget/T(a)/FT/Ch/Ff 131072/Opt[[(m)(monthly)][(y)(yearly)]]/V(y)", "Due: yearly"),
        ("/Widget/T(a)/FT/Ch/Ff 2097152/Opt[[(1)(May)][(2)(June)][(3)(July)]]/V[(1)(3)]", "Due: May, July"),
        ("/Widget/T(a)/FT/Ch/Ff 393216/Opt[(monthly)]/V(weekly)", "Due: weekly"),
        ("/Widget/T(a)/FT/Tx/Ff 8192/V(secret)", "Due:"),
        ("/Widget/T(a)/FT/Btn/V/Yes/AS/Yes", "Due: ☑"),
        ("/Widget/T(a)/FT/Btn/AS/Off", "Due: ☐"),
        ("/StrikeOut/QuadPoints[90 750 96 750 90 740 96 740]", "Due"),
    ],
)
def test_what_was_entered_on_the_page_is_read(annotation, expected):
    extra = [f"<</Type/Annot/Subtype{annotation}/Rect[110 738 250 752]>>"]
    entries = {"page_entries": "/Annots[3 0 R]", "catalog_entries": "/AcroForm<</Fields[3 0 R]>>", "extra": extra}
    assert text_of(shown(72, 100, "Due:"), **entries) == expected


LABELS, VALUES = ["Claimant", "Defendant", "Sum claimed", "Court fee"], ["Ann Roe", "Bob Doe", "900 euros", "None"]
PAIRED = "Claimant Ann Roe Defendant Bob Doe Sum claimed 900 euros Court fee None"


def test_values_that_are_drawn_last_follow_their_labels():
    page = block("||".join(LABELS)) + block("||".join(VALUES), x=260)
    assert text_of(page).split() == PAIRED.split()


@pytest.mark.parametrize("is_flattened", [False, True])
def test_values_follow_the_labels_above_them(is_flattened):
    places = [(x, y) for y in (100, 150) for x in (72, 300)]
    page = "".join(shown(x, y, label, 8) for (x, y), label in zip(places, LABELS, strict=True))
    fields = ""
    for (x, y), value in zip(places, VALUES, strict=True):
        if is_flattened:
            page += shown(x + 2, y + 16, value)
        else:
            fields += f"<</Subtype/Widget/FT/Tx/V({value})/Rect[{x} {820 - y} {x + 200} {837 - y}]>>"
    assert text_of(page, page_entries=f"/Annots[{fields}]").split() == PAIRED.split()


def test_two_signature_blocks_are_no_labels_and_values():
    page = block("Landlord||Name: Ann||Date: 1 May") + block("Tenant||Name: Bob||Date: 2 May", x=300)
    assert " ".join(text_of(page).split()) == "Landlord Name: Ann Date: 1 May Tenant Name: Bob Date: 2 May"


@pytest.mark.parametrize("step", [7, 9, 12])
def test_equal_lines_that_touch_are_all_read(step):
    page = "".join(
        shown(72, 300 + step * at, "Monthly rent, paid by transfer (900).", 11, "Helvetica") for at in range(9)
    )
    assert text_of(page).count("Monthly rent, paid by transfer (900).") == 9


def test_a_bullet_from_a_symbol_font_is_a_bullet():
    mapping = stream(b"begincmap 1 beginbfchar <B7> <F0B7> endbfchar endcmap", "")
    assert text_of(shown(72, 100, "·", font="Mapped") + shown(90, 100, "Rent"), extra=[mapping]) == "• Rent"
