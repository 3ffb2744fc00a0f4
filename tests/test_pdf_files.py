"""Reading PDF: damage, limits, kinds of file, and real files."""

import base64
import random
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from pdfs import block, column, drawn, form, pdf, shown, stream

import lexspan

PAGES = [block(f"{name} paid the rent for the month.|{name} then left the flat.") for name in ("Ann", "Bob", "Eve")]
DAMAGED = "pages that are damaged, so that text may be missing or wrong: "


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:30] + bytes(20) + data[50:],
        lambda data: data[:40],
        lambda data: b"no stream at all",
        lambda data: data[:-1] + bytes([data[-1] ^ 1]),
    ],
    ids=["zeroed", "cut", "replaced", "checksum"],
)
def test_a_damaged_page_is_named_and_the_others_are_read(spoil):
    document = lexspan.read(drawn(PAGES[0], stream(spoil(zlib.compress(PAGES[1].encode()))), PAGES[2]))
    assert [(x.code, x) for x in document.warnings] == [("damaged", DAMAGED + "2")]
    assert "Ann paid" in document.text
    assert "Eve paid" in document.text


@pytest.mark.parametrize("packed", [True, False])
def test_no_zeroed_bytes_lose_text_in_silence(packed):
    data = drawn(*(page if packed else stream(page.encode(), "") for page in PAGES))
    whole = lexspan.read(data).text
    for start in range(9, len(data) - 64, 7):
        try:
            document = lexspan.read(data[:start] + bytes(64) + data[start + 64 :])
        except lexspan.LexspanError:
            continue
        assert document.text == whole or document.warnings, start


def test_random_damage_gets_a_text_or_a_clear_error():
    data, chance = drawn(*(stream(page.encode(), "") for page in PAGES)), random.Random(1)
    for _ in range(300):
        spoilt = bytearray(data)
        for _ in range(8):
            spoilt[chance.randrange(9, len(data))] = chance.choice(b"0123456789 -./<>[]()R\0\xff")
        try:
            assert lexspan.read(spoilt).text
        except lexspan.LexspanError as error:
            assert "\n" not in str(error)


def test_a_bad_stream_that_no_page_needs_does_no_harm():
    assert lexspan.read(drawn(*PAGES, extra=["<<>>", stream(b"not packed")])).warnings == []


@pytest.mark.parametrize("entries", ["/Group 99 0 R", "/Annots[99 0 R]", "/Note(Lot 99 0 R)"])
def test_a_reference_to_nothing_that_the_text_needs_is_no_damage(entries):
    assert lexspan.read(drawn(*PAGES, page_entries=entries)).warnings == []


def test_a_garbled_filter_is_damage():
    assert lexspan.read(drawn(PAGES[0], stream(b"x", "/Filter/Fl#e9te"))).warnings == [DAMAGED + "2"]


def test_a_missing_checksum_is_no_damage():
    assert lexspan.read(drawn(stream(zlib.compress(PAGES[0].encode())[:-4]))).warnings == []


@pytest.mark.parametrize(
    ("entries", "kind"),
    [
        ("/Collection<<>>", "a PDF portfolio"),
        ("/AcroForm<</Fields[]/XFA[(xdp)3 0 R]>>", "an XFA form"),
        ("/NeedsRendering true/AcroForm<</Fields[<</T(a)>>]/XFA 3 0 R>>", "an XFA form"),
    ],
)
def test_a_file_whose_pages_are_placeholders_is_refused(entries, kind):
    with pytest.raises(lexspan.LexspanError, match=kind):
        lexspan.read(drawn(block("Please wait."), catalog_entries=entries, extra=[stream(b"<xdp/>", "")]))


def test_an_xfa_form_that_has_ordinary_fields_too_is_read():
    entries = "/AcroForm<</Fields[<</T(a)>>]/XFA 3 0 R>>"
    assert lexspan.read(drawn(block("Claim."), catalog_entries=entries, extra=[stream(b"<xdp/>", "")])).text == "Claim."


def nested_forms(depth, repeats):
    forms = [form(block("Pay."))]
    forms += [form("/X#31 Do " * repeats, f"/Resources<</XObject<</X1 {3 + at} 0 R>>>>") for at in range(depth)]
    return drawn("/F Do", extra=forms, resources=f"/XObject<</F {3 + depth} 0 R>>")


def test_forms_count_towards_the_limit_each_time_that_they_are_drawn():
    assert lexspan.read(nested_forms(3, 4)).text == "Pay."
    with pytest.raises(lexspan.LexspanError, match="unpacks to more than"):
        lexspan.read(nested_forms(7, 10))


def lzw_of_spaces(rounds):
    """Each code stands for one space more than the last."""
    codes = [32, *range(258, 4000)]
    one_round = "".join(f"{code:0{(258 + at).bit_length()}b}" for at, code in enumerate(codes)) + f"{256:012b}"
    bits = one_round * rounds
    return int(bits + "0" * (-len(bits) % 8), 2).to_bytes((len(bits) + 7) // 8)


SPACES = zlib.compress(b" " * 2_000_000)


@pytest.mark.parametrize(
    "page",
    [
        stream(SPACES),
        stream(SPACES, "/Filter/Fl#61teDecode/Subtype/Image"),
        stream(zlib.compress(SPACES), "/Filter[/FlateDecode/FlateDecode]"),
        stream(base64.a85encode(SPACES) + b"~>", "/Filter[/ASCII85Decode/FlateDecode]"),
        stream(SPACES.hex().encode(), "/Filter[/ASCIIHexDecode/FlateDecode]"),
        stream(b"\x81 " * 16_000, "/Filter/RunLengthDecode"),
        stream(lzw_of_spaces(1), "/Filter/LZWDecode"),
    ],
    ids=range(7),
)
def test_each_way_of_packing_counts_towards_the_limit(read, page):
    assert "--max-unpacked-size" in read("a.pdf", drawn(PAGES[0], page), "--max-unpacked-size", 1, fails=True)
    assert lexspan.read(drawn(PAGES[0], page)).warnings == []


def test_the_limit_holds_in_an_encrypted_file(read):
    data = pdf(column("He paid." + " " * 1_100_000), password="")
    assert "--max-unpacked-size" in read("a.pdf", data, "--max-unpacked-size", 1, fails=True)


def test_threads_read_at_once():
    files = [drawn(*[shown(72, 300, f"File {number} is read.")] * 20) for number in range(40)]
    with ThreadPoolExecutor(8) as threads:
        assert [x.text for x in threads.map(lexspan.read, files)] == [lexspan.read(file).text for file in files]


def test_every_page_of_a_long_file_is_read():
    document = lexspan.read(drawn(*(shown(72, 300, f"Claim {number} fails.") for number in range(1, 451))))
    assert [(document.text[x.start : x.end], x.page) for x in document.blocks] == [
        (f"Claim {number} fails.", number) for number in range(1, 451)
    ]


def test_zeroed_bytes_in_a_real_file(shared):
    data = (shared / "data/documents/de_bverwg_7C1.14.pdf").read_bytes()
    whole, damaged = lexspan.read(data), lexspan.read(data[:18712] + bytes(512) + data[18712 + 512 :])
    lost = {x.page for x in whole.blocks if whole.text[x.start : x.start + 40] not in damaged.text}
    assert damaged.warnings == [DAMAGED + str(*lost)]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("ch_constitution_footnote_marks", "\n\nArt. 5a² Subsidiarität\n\n"),
        ("us_ca1_private_use_bullets", "\n\n• Executive Order 14"),
        ("us_federal_register_three_columns", "from Soekarno-Hatta International Airport in Jakarta, Indonesia,"),
        ("us_order_footer_in_sentence", "are enjoined from the unauthorized use"),
        ("us_order_table_rows_merged", "\n\n8583\t\tG3 Project Status Report April 19, 2006\n\n"),
    ],
)
def test_real_files(shared, name, expected):
    assert expected in lexspan.read(shared / f"data/faults/real/{name}.pdf").text
