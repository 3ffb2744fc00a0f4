"""Bytes become the text that was saved."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspan

SPANISH = "La rescisión del año pasado. Le délai a expiré."
POLISH = "Sąd Najwyższy oddalił skargę, ponieważ została złożona po terminie."
LOOKS_ENCODED = ["+AGE-", "~{<:Ky~}", "\x1b$B", "\x07", '<meta charset="koi8-r">', "\n# coding: cp850\n", "Ã©"]


@given(st.lists(st.sampled_from(LOOKS_ENCODED) | st.characters(codec="utf-8", min_codepoint=1), max_size=8))
def test_valid_utf8_is_never_misread(pieces):
    text = "A" + "".join(pieces)
    assert lexspan.read(text.encode()).text == text


def test_utf8_whose_first_accent_comes_late(caplog):
    text = "The rent is due.\n" * 30_000 + "Łódź"
    assert lexspan.read(text.encode()).text == text
    assert not caplog.text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("The tenant’s rent of £500 was “late”.", "cp1252"),
        (SPANISH, "cp850"),
        (SPANISH, "mac-roman"),
        (POLISH, "cp1250"),
        (POLISH, "iso8859-2"),
        (POLISH, "cp852"),
        ("Το δικαστήριο απέρριψε την αγωγή ως αβάσιμη.", "cp737"),
        ("Съдът отхвърли иска като неоснователен.", "cp866"),
        ("Tiesa noraidīja prasību, jo pušu līgums nav spēkā un termiņš ir beidzies.", "iso8859-4"),
        ("Το δικαστήριο απέρριψε την αγωγή ως αβάσιμη.", "cp1253"),
        ("Съдът отхвърли иска като неоснователен.", "cp1251"),
        ("Teismas atmetė ieškinį kaip nepagrįstą, nes šalių sutartis negalioja.", "cp1257"),
    ],
)
def test_a_code_page_is_read_and_named(read, caplog, text, encoding):
    assert read("a.txt", text.encode(encoding))["text"] == text
    assert "a.txt: not UTF-8, so read as" in caplog.text
    assert read("a.csv", f'id,text\n1,"{text}"\n'.encode(encoding))["text"] == text
    assert read("a.jsonl", f'{{"text": "{text}"}}'.encode(encoding))["text"] == text


def test_json_lines_are_decoded_together_and_named_once(in_process, tmp_path, caplog):
    texts = ["Zoë left", "He paid £5.", "Die Gebühr für die Kündigung ist fällig.", "¶ 12"]
    (tmp_path / "a.jsonl").write_bytes("".join(f'{{"text": "{text}"}}\n' for text in texts).encode("cp1252"))
    assert in_process("split", "a.jsonl").split("\n\n") == [*texts[:-1], "¶ 12\n"]
    assert caplog.text.count("not UTF-8") == 1


@pytest.mark.parametrize(
    "form",
    [
        "{}",
        "<html><p>{}</p></html>",
        "MIME-Version: 1.0\nSubject: Skarga\n\n{}",
        '<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0"><act><body><p>{}</p></body></act></akomaNtoso>',
    ],
)
def test_a_guess_is_among_the_documents_warnings(caplog, form):
    assert [warning.code for warning in lexspan.read(form.format(POLISH).encode("cp1250")).warnings] == [
        "guessed_encoding"
    ]
    assert caplog.text.count("not UTF-8") == 1
    assert not lexspan.read(form.format(POLISH).encode()).warnings


@pytest.mark.parametrize(
    ("name", "form", "warned"),
    [
        ("a.txt", "{0}", [True]),
        ("a.csv", 'id,text\n1,"{0}"\n2,It is paid.\n3,"{0}"\n', [True, False, True]),
        ("a.jsonl", '{{"text": "{0}"}}\n{{"text": "It is paid."}}\n{{"text": "{0}"}}\n', [True, False, True]),
    ],
)
def test_a_guess_is_in_the_records_that_it_may_spoil(in_process, tmp_path, caplog, name, form, warned):
    (tmp_path / name).write_bytes(form.format(POLISH).encode("cp1250"))
    records = map(json.loads, in_process("split", name, "--format", "jsonl").splitlines())
    assert ["not UTF-8" in str(record.get("warnings")) for record in records] == warned
    assert caplog.text.count("not UTF-8") == 1


def test_a_stray_nul_does_not_make_a_file_binary(read):
    assert read("a.csv", b"id,text\n1,The tenant paid too late.\0\n")["text"] == "The tenant paid too late.\0"


def test_utf16_needs_no_byte_order_mark():
    assert lexspan.read(POLISH.encode("utf-16-le")).text == POLISH


def test_utf8_with_a_stray_byte_is_not_garbled_in_silence(caplog):
    lexspan.read("Gebühr fällig".encode() + b"\xa7 5")
    assert "save it as UTF-8" in caplog.text
