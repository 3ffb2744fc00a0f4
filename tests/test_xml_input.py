"""XML that is hostile, damaged, of another kind or saved in another way, and the ways by which it comes in."""

import json
import socket

import pytest
import requests
from hypothesis import given
from hypothesis import strategies as st
from server import MODEL, serving

import lexspan

ACT = (
    "<akomaNtoso><act><body><article><num>Art. 1</num><content><p>{}</p></content></article></body></act></akomaNtoso>"
)


def read(text, doctype=""):
    return lexspan.read(f'<?xml version="1.0"?>{doctype}{ACT.format(text)}'.encode())


@pytest.fixture
def address():
    """Of a server to which nothing may connect."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"http://127.0.0.1:{server.getsockname()[1]}/x"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.fixture
def file(tmp_path):
    (tmp_path / "x.dtd").write_text('<!ENTITY secret "password">')
    return (tmp_path / "x.dtd").as_uri()


@pytest.mark.parametrize("outside", ["address", "file"])
def test_nothing_is_fetched(outside, request):
    place = request.getfixturevalue(outside)
    for doctype in (f'<!DOCTYPE a SYSTEM "{place}">', f'<!DOCTYPE a [<!ENTITY % more SYSTEM "{place}"> %more;]>'):
        assert read("He&nbsp;pays.", doctype).text == "Art. 1\n\nHe\xa0pays."
        with pytest.raises(lexspan.LexspanError, match="&secret; is declared in a DTD"):
            read("&secret;", doctype)
    with pytest.raises(lexspan.LexspanError, match="external XML entity"):
        read("&x;", f'<!DOCTYPE a [<!ENTITY x SYSTEM "{place}">]>')
    include = f'<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="{place}" parse="text"/>'
    assert read(include).text == "Art. 1"


def test_a_files_own_entities_are_expanded():
    assert read("&eu; law", '<!DOCTYPE a [<!ENTITY eu "Union">]>').text.endswith("Union law")


@pytest.mark.parametrize("seed", ["laugh", "<b/>", ""])
@pytest.mark.parametrize("use", ["&e9;", '<b x="&e9;"/>'])
def test_an_entity_bomb_is_refused(seed, use):
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    with pytest.raises(lexspan.LexspanError, match=r"entities add|damaged XML"):
        read(use, f'<!DOCTYPE a [<!ENTITY e0 "{seed}">{entities}]>')


def test_nesting_is_read_up_to_the_limit():
    def nested(depth):
        return read("<level><num>1.</num>" * depth + "Deep." + "</level>" * depth)

    assert len(lexspan.outline(nested(1900))) == 1901
    with pytest.raises(lexspan.LexspanError, match="nested more than 2000"):
        nested(100_000)


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ("<rss><title>News", "root is <rss>; it reads Akoma Ntoso"),
        ("<bill><legis-body>Text</legis-body></bill>", "root is <bill>"),
        ("<ORDER><PRICE>5</PRICE></ORDER>", "root is <ORDER>"),
        (ACT[:60], r"damaged XML \(.*line 1"),
        ("", "damaged XML"),
    ],
)
def test_other_xml_is_refused_by_name(tmp_path, xml, cause):
    (tmp_path / "a.xml").write_text(xml)
    with pytest.raises(lexspan.LexspanError, match=rf"a\.xml: .*{cause}"):
        lexspan.read(tmp_path / "a.xml")


@pytest.mark.parametrize(
    ("declared", "saved"), [("UTF-8", "utf-8-sig"), ("UTF-8", "utf-16"), ("ISO-8859-1", "latin-1")]
)
def test_encodings(declared, saved):
    xml = f'\r\n<?xml version="1.0" encoding="{declared}"?>' + ACT.format("Gebühr für\r\n Käufer")
    assert lexspan.read(xml.encode(saved)).text == "Art. 1\n\nGebühr für Käufer"


def test_xml_in_a_folder_is_read(in_process, tmp_path):
    (tmp_path / "acts").mkdir()
    (tmp_path / "acts" / "a.xml").write_text(ACT.format("(a) Only typed."))
    in_process("outline", "acts", "--format", "jsonl", "-o", "out.jsonl")
    assert [unit["citation"] for unit in json.loads((tmp_path / "out.jsonl").read_text())["units"]] == ["Art. 1"]


def test_the_stated_tree_goes_through_the_api():
    section = "<Section><MarginalNote>Duty</MarginalNote><Label>2</Label><Text>(a) Only typed.</Text></Section>"
    with serving("--model", MODEL) as url:
        extracted = requests.post(f"{url}/v1/extract", f'<?xml version="1.0"?><Statute>{section}</Statute>').json()
        units = requests.post(f"{url}/v1/outline", json=extracted).json()["units"]
    assert [(unit["start"], unit["number"], unit["heading"]) for unit in units] == [(0, "2", "Duty")]


OFFSETS = st.integers(0, 60)
FIELDS = st.fixed_dictionaries(
    {
        "parent": st.none() | st.integers(0, 6),
        "opens": st.sampled_from(["nothing", "unit", "paragraph", "heading", "addition"]),
        "number": st.sampled_from([None, "1.", "a number that is not in the text"]),
        "heading": st.none() | st.tuples(OFFSETS, OFFSETS),
    }
)


@given(st.lists(FIELDS, min_size=1, max_size=6))
def test_any_blocks_give_units_that_nest(fields):
    blocks = [lexspan.Block(9 * index, 9 * index + 7, **own) for index, own in enumerate(fields)]
    document = lexspan.Document("\n\n".join(["1. Pay."] * len(blocks)), blocks)
    units = lexspan.outline(document)
    for siblings in [[unit for unit in units if not unit.parent], *(unit.children for unit in units)]:
        edges = [edge for unit in siblings for edge in (unit.start, unit.end)]
        assert edges == sorted(edges)
        assert all(own.parent.start <= own.start < own.end <= own.parent.end for own in siblings if own.parent)
    assert [word for chunk in lexspan.chunk(document, 20) for word in chunk.text.split()] == document.text.split()
