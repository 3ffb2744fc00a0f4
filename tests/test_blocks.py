"""The parents, cells and numbers that a file states."""

import pytest
import requests
from files import tree
from hypothesis import given
from hypothesis import strategies as st
from server import MODEL, serving

import lexspan


def html(body):
    return lexspan.read(f"<html>{body}".encode())


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<h1>A</h1><h3>B</h3><p>C<h2>D</h2><h1>E</h1>", "A, B<A, C<B, D<A, E"),
        ("<h2>A</h2><ol><li>B<ul><li>C<ol><li>D</ol></ul><p>E</p><li>F</ol><p>G", "A, B<A, C<B, D<C, E<B, F<A, G<A"),
        ("<ol><li>A</li><ol><li>B</li><li>C</li></ol><li>D</li></ol>", "A, B<A, C<A, D"),
        ("<ol><li>A<ul><li><ol><li>B</ol></ul></ol>", "A, B<A"),
        ("<ol><li><ol><li>A</ol></ol>", "1., A<1."),
        ("<h1>A</h1><ol><li><h3>B</h3><p>C<li>D</ol><p>E", "A, B<A, C<B, D<A, E<A"),
        ("<ol><li>A<table><tr><td><ol><li>B</ol><td>C</table><li>D</ol>", "A, C<A, D"),
        ("<table><tr><td><ol><li>A<ol><li>B</ol></ol></table>", "A, B<A"),
        ("<h1>A</h1><p>B<sup><a href=#n>1</a></sup><ol><li id=n>1 C</ol>", "A, B¹<A, C"),
    ],
)
def test_parents_in_html(page, expected):
    assert tree(html(page)) == expected


@pytest.mark.parametrize("shown", ['counter(a) "." counter(b)', '"(" counter(b, lower-alpha) ")"'])
def test_parents_from_css_counters(shown):
    sheet = "body{counter-reset:a} .a{counter-increment:a; counter-reset:b} .a:before{content:'Req-' counter(a)}"
    sheet += f".b{{counter-increment:b}} .b:before{{content:{shown}}}"
    document = html(f"<style>{sheet}</style><p class=a>A<p class=b>B<p class=b>C<p class=a>D<p class=b>E")
    assert tree(document) == "A, B<A, C<A, D, E<D"
    assert [block.level for block in document.blocks if block.counted] == [1, 2, 2, 1, 2]


def test_only_a_counter_gives_a_counted_number():
    page = "<h1>1. Rent</h1><ol><li>Due</ol><ul><li>(a) Late</ul><p>(b) Never<table><tr><td>(c)<td>Ever so</table>"
    assert [(block.number, block.stated, block.counted) for block in html(page).blocks] == [
        ("1.", True, False),
        ("1.", True, True),
        ("(a)", True, False),
        ("(b)", False, False),
        ("(c)", False, False),
    ]


def test_parents_in_markdown():
    document = lexspan.Document("# A\n\n## B\n\nC\n\nRENT\n\nD\n\n## E\n")
    assert tree(document) == "A, B<A, C<B, RENT<B, D<B, E<A"
    assert [block.stated for block in document.blocks] == [True, True, False, False, False, True]


@pytest.mark.parametrize("source", [b"a|b\t\tc d", rb"| a\|b |  | c d |", b"<table><tr><td>a|b<td><td>c\td</table>"])
def test_cells(source):
    document = lexspan.read(source)
    (row,) = document.blocks
    assert [document.text[start:end].replace("\\", "") for start, end in row.cells] == ["a|b", "", "c d"]


@pytest.mark.parametrize(
    "lines",
    [
        ["rent\t900\tdue", "deposit\t1800\tpaid", "fee\t50\topen"],
        ["rent\tdue;", "deposit\tpaid:", "fee\topen"],
        ["1.\trent\t900", "2.\tdeposit\tthe first day of", "2024\tfee"],
        ["the fees are:", "| rent | due and |", "| --- | --- |", "| fee | open |", "and no more"],
        ["rent | due", "--- | ---", "fee | open"],
        ["# the rent of", "the flat is due on", "## the first"],
    ],
    ids=range(6),
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_each_row_and_heading_of_a_plain_text_is_a_sentence(lines, newline):
    text = newline.join(lines)
    assert [sentence.text for sentence in lexspan.split(text)] == lines
    assert [text[block.start : block.end] for block in lexspan.Document(text).blocks] == lines


@pytest.mark.parametrize(
    "text",
    [
        "1.\t(a)\tThe tenant pays.\n2.\t(a)\tThe landlord shall\nkeep the roof sound.",
        "\tThe tenant shall pay the rent and\n\tthe landlord shall keep the roof sound.",
        "The\ttenant\tshall\tpay\tthe\trent\tand\nthe\tlandlord\tshall\tkeep\tit.",
        "Rent\tWhen due.\tThe tenant shall pay the\nLandlord monthly.",
        "| The tenant shall pay the rent and\n| the landlord shall keep the roof sound.",
        "The lease that is in Exhibit\n# 5 shows the rent.",
        "```\n# a comment\n| a | b |\n```",
    ],
    ids=range(7),
)
def test_stray_marks_make_no_rows_or_headings(text):
    assert not any(block.cells or block.stated for block in lexspan.Document(text).blocks)


@given(st.lists(st.sampled_from([*"a1 \t\t\n\n\r\f||\\#😞", "# ", "```", "(a)"])).map("".join))
def test_the_quick_way_finds_the_same_headings_and_rows(text):
    document = lexspan.Document(text)
    marked = [block._replace(parent=None) for block in document.blocks if block.stated or block.cells]
    assert marked == [block._replace(parent=None) for block in document.marked_blocks]
    assert all(block.start <= start <= end <= block.end for block in marked for start, end in block.cells)
    assert {block.end for block in marked} <= {sentence.end for sentence in lexspan.split(text)}


def test_blocks_go_through_the_api():
    page = b"<html><h1>Rent</h1><ol><li>It is due.</ol><table><tr><td>a<td>b</table>"
    with serving("--model", MODEL) as url:
        extracted = requests.post(f"{url}/v1/extract", page).json()
        heading, item, row = extracted["blocks"]
        assert (item["parent"], item["stated"], item["counted"], row["cells"]) == (0, True, True, [[21, 22], [23, 24]])

        def answer(last):
            return requests.post(f"{url}/v1/split", json={"text": extracted["text"], "blocks": [heading, item, last]})

        assert len(answer(row).json()["spans"]) == 3
        assert "blocks[2].parent" in answer(row | {"parent": 2}).json()["detail"]
        assert "blocks[2].cells" in answer(row | {"cells": [[0, 4]]}).json()["detail"]
