"""lexspan.read, and a Document wherever a text goes."""

import gzip
import io
import pickle
from pathlib import Path
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspan
from lexspan import Block, Document

MODELS = Path(__file__).with_name("models")


def zipped(mimetype):
    with ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", mimetype)
    return data.getvalue()


def test_a_path_and_its_bytes_give_the_same(tmp_path):
    data = "<!-- saved --><p>Gebühr: 5 €".encode()
    (tmp_path / "a.html.gz").write_bytes(gzip.compress(data))
    sources = [tmp_path / "a.html.gz", str(tmp_path / "a.html.gz"), data, bytearray(data)]
    assert {lexspan.read(source).text for source in sources} == {"Gebühr: 5 €"}


def test_the_blocks_of_plain_text():
    text = """# Lease

Contents . . . . . . 2
ARTICLE I
The tenant shall pay the rent as set out in paragraph
(b) of the schedule, that is:
(a) monthly; and
(b) in advance.
| Rent | 900 |"""
    document = lexspan.read(text.encode())
    assert [(block.kind, block.number, text[block.start : block.end][-8:]) for block in document.blocks] == [
        ("heading", None, "# Lease"),
        ("contents", None, " . . . 2"),
        ("heading", "ARTICLE I", "RTICLE I"),
        ("paragraph", None, "that is:"),
        ("list_item", "(a)", "hly; and"),
        ("list_item", "(b)", "advance."),
        ("table_row", None, " | 900 |"),
    ]


@given(st.text(st.sampled_from("aA1 \t\n\r\f.#|()§-")) | st.text())
def test_blocks_hold_all_of_any_text_in_order(text):
    own = "".join(text[block.start : block.end] for block in Document(text).blocks)
    assert "".join(own.split()) == "".join(text.split())


def test_a_block_ends_a_sentence_for_every_model():
    text = "the rent of\n\nthe flat and"
    document = Document(text, [Block(0, 11, "heading"), Block(13, len(text))])
    for model in lexspan, lexspan.load(MODELS / "crf-format-1"):
        assert 11 in [sentence.end for sentence in model.split(pickle.loads(pickle.dumps(document)))]


def test_a_document_goes_wherever_a_text_does():
    text = "the fee follows article 4 the rent is due"
    document, model = lexspan.read(text.encode()), lexspan.load(MODELS / "evidence-default-format-1")
    assert lexspan.chunk(document, 20) == lexspan.chunk(text, 20) != []
    assert model.highlight(document, "money") == model.highlight(text, "money") != []
    assert model.suggest(document, top=1) == model.suggest(text, top=1)
    assert "the rent is due" in lexspan.split(document)._repr_html_()


@pytest.mark.parametrize(
    ("name", "data", "named"),
    [
        ("a.xml", b"<act><p>He paid.</p></act>", "XML"),
        ("a", '<?xml version="1.0"?><act>He paid.</act>'.encode("utf-16"), "XML"),
        ("a.atom", b'<feed xmlns="urn:feed">He paid.</feed>', "XML"),
        ("a.odt", zipped("application/vnd.oasis.opendocument.text"), "ODT"),
        ("a.epub", zipped("application/epub+zip"), "EPUB"),
        ("a.doc", b"{\\rtf1 He paid.}", "RTF"),
        ("a.txt", b"{\\rtf1 He paid.}", "RTF"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "DOC "),
        ("a.tif", b"II*\0", "picture"),
    ],
    ids=range(9),
)
def test_a_format_that_is_not_read_is_named(read, name, data, named):
    assert named in read(name, data, fails=True)


@pytest.mark.parametrize(
    "text", ["<DOCUMENT>\n<TYPE>EX-10\n<PAGE>\nHe paid.", "A PDF opens with %PDF-1.4.", "<P. 3> He paid."]
)
def test_text_that_only_looks_like_markup_is_text(text):
    assert lexspan.read(text.encode()).text == text


@pytest.mark.parametrize(
    ("source", "cause"),
    [("absent.pdf", "absent.pdf: No such file"), ("He paid.\nShe left.", "a text can go"), (5, "not int")],
)
def test_what_is_no_file_is_refused(source, cause):
    with pytest.raises(lexspan.LexspanError, match=cause):
        lexspan.read(source)
