"""A list that a file counts gives its own tree, and lists that restart do not nest."""

import pytest

import lexspan

SENTENCE = "The tenant shall pay the rent on time."


def tree_of(source):
    """Each number with that of its parent."""
    return [(unit.number, unit.parent and unit.parent.number) for unit in lexspan.outline(source) if unit.number]


def page(body, style=""):
    return lexspan.read(f"<!doctype html><meta charset=utf-8><style>{style}</style>{body}".encode())


def html_list(*items, attributes=""):
    return f"<ol {attributes}>{''.join(f'<li>{SENTENCE}{inner}</li>' for inner in items)}</ol>"


@pytest.mark.parametrize("prefix", ["Req-", "Term ", "§", "Ω/", "第", "A.", "Article "])
def test_an_html_list_with_any_numbering_gives_its_own_tree(prefix):
    style = f"""ol {{ counter-reset: n; list-style: none }}
        li::before {{ counter-increment: n; content: "{prefix}" counters(n, ".") " " }}"""
    document = page(html_list(html_list("", html_list("")), ""), style)
    numbers = [prefix + number for number in ("1", "1.1", "1.2", "1.2.1", "2")]
    assert tree_of(document) == list(zip(numbers, [None, numbers[0], numbers[0], numbers[2], None], strict=True))
    assert [unit.citation for unit in lexspan.outline(document)] == numbers


def test_lists_of_one_style_nest_as_the_file_says():
    document = page(html_list(html_list("", html_list("")), ""))
    assert [unit.citation for unit in lexspan.outline(document)] == ["1", "1.1", "1.2", "1.2.1", "2"]


def test_the_file_overrules_a_sequence():
    document = page(html_list("", html_list("", "", attributes="start=3")))
    assert tree_of(document) == [("1.", None), ("2.", None), ("3.", "2."), ("4.", "2.")]


def test_a_list_of_one_item_is_a_unit():
    assert tree_of(page(html_list("", attributes="start=27"))) == [("27.", None)]


def test_a_list_may_be_deeper_than_any_that_is_inferred():
    nested = ""
    for _ in range(40):
        nested = html_list(nested, "")
    units = lexspan.outline(page(html_list(html_list(nested), "")))
    assert [len(unit.children) for unit in units[:43]] == [1, *[2] * 40, 0, 0]
    assert units[-1].parent is None


def test_a_quoted_list_has_no_units_but_stray_quotation_marks_hide_none():
    quoted = f"<p>“The Act says:</p>{html_list('', '”', attributes='type=a')}"
    assert tree_of(page(html_list(quoted, ""))) == [("1.", None), ("2.", None)]
    assert tree_of(page(html_list("<p>“He said so.</p>", "", " It is “so”.”"))) == [(f"{n}.", None) for n in (1, 2, 3)]


def test_typed_numbers_and_counted_ones_make_one_tree():
    letters = html_list("", "", attributes="type=a")
    document = page(f"<h2>Terms</h2><p>Article 1</p><p>Rent</p>{letters}<p>Article 2</p><p>Keys</p>{letters}")
    assert tree_of(document) == [
        (number, parent)
        for article in ("Article 1", "Article 2")
        for number, parent in [(article, None), ("a.", article), ("b.", article)]
    ]


def test_the_levels_of_headings_outweigh_the_usual_order_of_their_numbers():
    headings = [(1, "(a) Rent"), (2, "Part 1 Amount"), (2, "Part 2 Day"), (1, "(b) Keys"), (2, "Part 3 Loss")]
    document = page("".join(f"<h{level}>{heading}</h{level}><p>{SENTENCE}</p>" for level, heading in headings))
    assert tree_of(document) == [("(a)", None), ("Part 1", "(a)"), ("Part 2", "(a)"), ("(b)", None), ("Part 3", "(b)")]


@pytest.mark.parametrize(
    ("lead_in", "first", "second"),
    [("“{}” means:", "(a)", "(b)"), ("{} bedeutet:", "a)", "b)"), ("« {} » désigne :", "(i)", "(ii)")],
)
def test_lists_that_restart_are_siblings(lead_in, first, second):
    lists = [f"{lead_in.format(term)}\n\n{first} the one; and\n\n{second} the other." for term in ("Fee", "Day", "Key")]
    text = "\n\n".join(["1. Definitions", *lists, "2. Payment", SENTENCE])
    assert tree_of(text) == [("1.", None), *[(first, "1."), (second, "1.")] * 3, ("2.", None)]


def test_a_markdown_list_that_repeats_its_first_number_is_never_cited_by_it():
    text = "# House rules\n\n1. Pay the rent on time.\n1. Keep no pets.\n1. Do not smoke.\n1. Lock the door.\n"
    assert [(unit.heading, unit.citation) for unit in lexspan.outline(text)] == [("House rules", None)]


@pytest.mark.parametrize("lines", [f"(a) {SENTENCE}\n", "(a) If it is so:\n", "(a) If it is so:\n(1) If it is not:\n"])
def test_lists_never_nest_without_limit(lines):
    assert max(len(chunk.path) for chunk in lexspan.chunk(lines * 500, 100)) <= 4
