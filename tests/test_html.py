"""Reading HTML."""

import pytest
from files import blocks, notes

import lexspan


def test_html_keeps_what_a_reader_sees(read):
    page = """<title>No</title><nav>No</nav><h1>Lease</h1><script>no()</script><p hidden>No<p>Rent &amp; fees
    are <b>due</b>.<ol type=a start=2><li><p>Pay.<li><div>c)</div><p>Leave.</ol>
    <table><tr><td><p>(a)<td><p>Sign.</table>"""
    assert (
        read("a.html", page.encode())["text"] == "Lease\n\nRent & fees are due.\n\nb.\tPay.\n\nc)\tLeave.\n\n(a)\tSign."
    )


@pytest.mark.parametrize(
    ("declared", "saved"),
    [("utf-8", "utf-8"), ("iso-8859-1", "cp1252"), ("iso-8859-15",) * 2, ("iso-8859-1", "utf-8"), ("utf-8", "utf-16")],
)
def test_html_encodings(read, declared, saved):
    assert read("a.htm", f'<meta charset="{declared}"><p>Gebühr: 5 €'.encode(saved))["text"] == "Gebühr: 5 €"


@pytest.mark.parametrize(("charset", "text"), [("windows-1250", "činí"), ("iso-8859-4", "ķēde"), ("koi8-u", "є")])
def test_a_declared_charset_holds_however_short_the_text(charset, text):
    page = f'<html><!-- <meta charset="koi8-r">{" " * 9000}--><meta charset="{charset}"><p>{text}'
    assert lexspan.read(page.encode(charset)).text == text


def opened(page):
    return lexspan.read(f"<!doctype html>{page}".encode())


def lines(page):
    return opened(page).text.split("\n\n")


def test_blocks_have_the_kind_level_and_number_that_the_page_states():
    page = """<div id=toc><p>Rent</div><h2>§ 1 Rent</h2><p>It is due:<ol><li>monthly;<ul><li>in cash</ul></ol>
    <h3>II.</h3><p>It may rise.<h3>1)</h3><div>by notice</div><dl><dt>7<dd>He appeals.</dl><p>12<p>Go on."""
    assert blocks(opened(page)) == [
        ("contents", 0, None, "Rent"),
        ("heading", 2, "§ 1", "§ 1 Rent"),
        ("paragraph", 0, None, "It is due:"),
        ("list_item", 1, "1.", "1.\tmonthly;"),
        ("list_item", 2, None, "in cash"),
        ("heading", 3, "II.", "II."),
        ("paragraph", 0, None, "It may rise."),
        ("list_item", 0, "1)", "1)\tby notice"),
        ("list_item", 0, "7", "7\tHe appeals."),
        ("paragraph", 0, None, "12"),
        ("paragraph", 0, None, "Go on."),
    ]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "<input value=940><input type=hidden value=x><input type=password value=x><input type=submit value=Go>",
            "940",
        ),
        ("EUR<input value=940>net", "EUR 940 net"),
        ("<input type=checkbox checked>yes<input type=radio value=n>no", "☒ yes ☐ no"),
        ("<select><option>one<option value=2 selected>two</select>", "two"),
        ("<select><option>one<option>two</select>", "one"),
        ("<select multiple><option selected>one<option>two<option selected>six</select>", "one, six"),
        ("<textarea>Flat 2,\nDover</textarea>", "Flat 2,\nDover"),
        ("<span style='TEXT-DECORATION: underline Line-Through'>five</span> two", "two"),
        ("<span style='text-decoration-line:line-through'><b>five</b></span>two", "two"),
        ("<span style='visibility:hidden'>five</span>two", "two"),
        ("<span style='display:none;display:inline'>two</span>", "two"),
        ("<font face=Symbol>£</font> 5 <span style='font-family:\"Wingdings\"'>ý</span>", "≤ 5 ☒"),
        ("<button>Accept</button>", "Accept"),
        ("<math><mn>2</mn><mfrac><mn>1</mn><mn>3</mn></mfrac></math>", "2 1/3"),
        ("10<sup>-3</sup> m<sup>2</sup> 1<sup>st</sup> due.<sup>4</sup><sup>[5]</sup>", "10⁻³ m² 1st due.⁴[5]"),
        ("<span class=a>Agree</span><span class=b>ment</span>", "Agreement"),
    ],
)
def test_a_sentence_says_what_a_browser_shows(content, expected):
    assert opened(f"<p>It is {content} here.").text == f"It is {expected} here."


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<fieldset><legend>Consent</legend>Agreed.</fieldset>", ["Consent", "Agreed."]),
        ("<b style='display: block'>Consent</b>Agreed.", ["Consent", "Agreed."]),
        ("<style>b{display:block}</style><b>Consent</b>Agreed.", ["Consent", "Agreed."]),
        ("<p style=display:flex><b>Consent</b><i>Agreed.</i>", ["Consent Agreed."]),
        ("<div>It is <div style=display:inline>agreed</div>.</div>", ["It is agreed."]),
        ("<h1><span class=type>Decree</span><span class=date>of 3 May</span></h1>", ["Decree of 3 May"]),
        ("<h1><span class=initial>D</span><span class=rest>ecree</span></h1>", ["Decree"]),
        ("<p><span class=number>(1)</span>It is agreed.", ["(1) It is agreed."]),
        ("<p><sup>1</sup> It is agreed.<p><sup>1</sup>It is agreed.", ["1 It is agreed.", "¹It is agreed."]),
        ("<p>One<br>two<br><br>three</p></body></html><p>four", ["One\ntwo", "three", "four"]),
        ("<pre>One  two\n  three\n\nfour</pre>", ["One  two\n  three", "four"]),
        ("<div>„</div><h3>5)</h3><div>900 zł;</div><div>”</div><div>,</div>", ["„5)\t900 zł;”,"]),
        ("<p><a>▼M1</a><p>It is <b>►C1</b> due <b>◄</b> now.<p>▼B", ["It is due now."]),
    ],
)
def test_words_are_parted_as_a_browser_parts_them(page, expected):
    assert lines(page) == expected


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (".old{text-decoration:line-through}", "two"),
        ("/* { */ p > .old{color:red} @media screen{p .old{display:none}}", "two"),
        ("@media print{.old{display:none}} @media (max-width:9em){.old{display:none}}", "five two"),
        (".old{display:none} @media (min-width:40em){.old{display:inline}}", "five two"),
        ("#x{display:inline} .old{display:none}", "five two"),
        ("#x{display:inline} .old{display:none!important}", "two"),
        (".old:hover, .old::after{display:none} ..{display:none} body{display:none}", "five two"),
    ],
)
def test_embedded_style_sheets_apply(sheet, expected):
    assert opened(f"<style>{sheet}</style><p><span id=x class=old>five</span> two").text == expected


@pytest.mark.parametrize(
    ("page", "warning"),
    [
        ("<style>.more{display:none}</style><p>Terms<div class=more>All fees are final.</div>", "19 characters"),
        ("<link rel=stylesheet href=a.css><ol class=letters><li>Pay.</ol>", "linked style sheet"),
        ("<style>p:last-of-type{display:none}</style>" + "<p>Pay." * 9000, "too intricate"),
        ("<p>Terms<iframe src=terms.html></iframe>", "embeds another page"),
        ("<ol style=list-style:hebrew><li>Pay.</ol>", "'hebrew'"),
        ("<div id=app></div><script src=app.js></script>", "scripts"),
        ("<style>p div div div div div{display:none}</style>" + "<div>" * 200 + "Pay.", "too intricate"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_is_named(page, warning):
    (found,) = opened(page).warnings
    assert warning in found
    assert found.code != "other"


@pytest.mark.parametrize("selector", ["p:first-of-type", "p:has(b)", ":nth-child(1 of p)"])
def test_any_selector_hides_text(selector):
    assert lines(f"<style>{selector}{{display:none}}</style><h1>Rent</h1><p><b>Old.</b><p>New.") == ["Rent", "New."]


def test_a_typed_marker_stands_where_a_linked_sheet_may_hide_the_number():
    page = "<ol class=breadcrumb><li>Home</ol><ol class=plain><li>(a) Pay.</ol>"
    document = opened(f"<link rel=stylesheet href=a.css>{page}")
    assert (document.text, document.warnings) == ("(a) Pay.", [])


CLAUSE_NUMBERS = """<style>ol{counter-reset:n} li{display:block}
li:before{counter-increment:n; content:counters(n, ".") " "}</style>"""


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<ol reversed><li>Go<li>Go<li>Go</ol>", "3. 2. 1."),
        ("<ol reversed start=10><li>Go<li value=4>Go<li>Go</ol>", "10. 4. 3."),
        ("<ol><li>Go<li type=a>Go<li type=I>Go<li>Go</ol>", "1. b. III. 4."),
        ("<ol type=a start=26><li>Go<li>Go<li>Go</ol>", "z. aa. ab."),
        ("<ol start=-1><li>Go<li hidden>Go<li>Go</ol>", "-1. 0."),
        ("<ol><li style=text-decoration:line-through>Go<li>Go</ol>", "2."),
        ("<ol><li><dl><dt>Go<dd>Go</dl></ol>", "1."),
        ("<ol><li><ol type=i><li>Go</ol></ol>", "1. i."),
        ("<style>ol ol{list-style:inside lower-roman}</style><ol><li>Go<ol><li>Go</ol></ol>", "1. i."),
        (CLAUSE_NUMBERS + "<ol><li>Go<ol><li>Go<li>Go</ol><li>Go<ol><li>Go</ol></ol>", "1 1.1 1.2 2 2.1"),
        ("<style>h2::before{counter-increment:n 2;content:'§' counter(n,upper-roman)}</style><h2>Go</h2>", "§II"),
    ],
    ids=range(11),
)
def test_list_numbers(page, expected):
    assert [block.number for block in opened(page).blocks if block.number] == expected.split()


def test_a_site_is_left_out_and_the_texts_own_header_is_not():
    page = """<header><a href=/>Law portal</a><button>Menu</button></header>
    <div role=tablist><button role=tab>Text</button><a role=tab>Details</a></div>
    <main><article><header><h1>Lease</h1><a href=/court>High Court</a></header>
    <h2><button>Rent</button></h2><p>Pay.</p><button>Print</button><footer>Signed.</footer></article></main>
    <footer><p>© The portal</footer>"""
    assert lines(page) == ["Lease", "High Court", "Rent", "Pay.", "Signed."]


@pytest.mark.parametrize("body", ["<p>Pay.</p>", "<main>Pay.</main>"])
def test_a_documents_own_header_and_footer_stay(body):
    page = f"<header><h1>Lease</h1><a href=/a>No. 7</a></header>{body}<footer>Signed at Dover</footer>"
    assert lines(page) == ["Lease", "No. 7", "Pay.", "Signed at Dover"]


@pytest.mark.parametrize(
    ("mark", "note", "expected"),
    [
        (
            "<a id=c href=#r> (<span class=super>1</span>)</a>",
            "<p><a id=r href=#c>(<span class=super>1</span>)</a> Net.</p>",
            ("(¹)", "(¹)", "(¹) Net."),
        ),
        (
            " (<a id=src.E1 href=#E1>\n<span class=superscript>1</span>\n</a>)",
            "<p>(<a id=E1 href=#src.E1>\n<span class=superscript>1</span>\n</a>) Net.</p>",
            ("(¹", "¹", "(¹) Net."),
        ),
        (
            "<sup id=back><a href=#fn1>1</a></sup>",
            "<ol><li id=fn1><p>Net. <a href=#back>↩</a></ol>",
            ("due¹", "¹", "1.\tNet."),
        ),
        (
            "<a href=#_ftn1 name=_ftnref1><span>[1]</span></a>",
            "<div id=ftn1><p><a href=#_ftnref1 name=_ftn1>[1]</a> Net.</div>",
            ("due[1]", "[1]", "[1] Net."),
        ),
        ("<a id=r href=#n>1</a>", "<div id=n><a href=#r>1</a><p>Net.</div>", ("due¹", "¹", "1\tNet.")),
        ("<sup><a href=#n>2</a></sup>", "<p id=n>2. Net.</p>", ("due²", "²", "2. Net.")),
        ("<a href=#n role=doc-noteref>*</a>", "<aside id=n>* Net.</aside>", ("due*", "*", "* Net.")),
    ],
    ids=range(7),
)
def test_a_linked_note_is_tied_to_its_mark_and_follows_the_body(mark, note, expected):
    document = opened(f"<p>Rent is due{mark} now.</p>{note}<p>It may rise.")
    assert notes(document) == [expected]
    assert document.text.endswith(f" now.\n\nIt may rise.\n\n{expected[2]}")


def test_a_cross_reference_is_no_note():
    page = (
        "<p><a id=t href=#h>1</a> Rent<p>See <a href=#p>5</a>.<h2><a id=h href=#t>1</a> Rent</h2><p id=p>5 Pay.<p>End."
    )
    assert not notes(opened(page))


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("<tr><td><th>2023<th>2024<tr><th>Rent<td>900<td>", ["\t2023\t2024", "Rent\t900\t"]),
        ("<tr><td colspan=2>Total<td>9<tr><td>a<td>b<td>c", ["Total\t\t9", "a\tb\tc"]),
        ("<tr><td rowspan=2>Rent<td>1<td rowspan=0>x<td>2<tr><td>3<td>4", ["Rent\t1\tx\t2", "\t3\t\t4"]),
        ("<tr><td><p>Rent<p>net<td><ol><li>due</ol>", ["Rent\nnet\t1. due"]),
        ("<tr><td>No.<td>Item<tr><td>1.<td>Rent", ["No.\tItem", "1.\tRent"]),
        ("<tr><td>1.<td>900<tr><td>2024<td>Rent", ["1.\t900", "2024\tRent"]),
        ("<tr><td>Rent<td style=text-decoration:line-through>900<td>950", ["Rent\t\t950"]),
        ("<tfoot><tr><td>Total<td>9</tfoot><tbody><tr><td>Rent<td>9", ["Rent\t9", "Total\t9"]),
        ("<tr><td colspan=999999999>Rent<td>900", ["Rent" + "\t" * 256 + "900"]),
    ],
    ids=range(9),
)
def test_a_table_keeps_its_empty_and_merged_cells(rows, expected):
    assert blocks(opened(f"<table>{rows}</table>")) == [("table_row", 0, None, text) for text in expected]


def test_a_table_that_only_lays_out_text_flows():
    points = "<table><tr><td>(a)<td><p>pay:<table><tr><td>—<td>in cash.</table></table>"
    assert blocks(opened(f"<table><tr><td>{points}<table><tr><td>Rent<td>900</table><td>Aside.</table>")) == [
        ("list_item", 0, "(a)", "(a)\tpay:"),
        ("list_item", 0, "—", "—\tin cash."),
        ("table_row", 0, None, "Rent\t900"),
        ("paragraph", 0, None, "Aside."),
    ]


def test_real_pages(shared):
    statute = lexspan.read(shared / "data/documents/de_statute.html").text
    assert "Verordnung zur Anpassung der Füllstandsvorgaben" in statute
    assert not any(word in statute for word in ("Menu", "Details", "Impressum"))
    assert len(notes(lexspan.read(shared / "data/documents/en_gdpr_eurlex.html"))) == 21
    consolidated = lexspan.read(shared / "data/faults/real/eu_consolidated_regulation.xhtml").text
    assert "\n\n2a.\tWhere financial market participants" in consolidated
    assert "▼" not in consolidated
    polish = lexspan.read(shared / "data/faults/real/pl_regulation_title_glued.html").text
    assert polish.startswith("Rozporządzenie Rady Ministrów z dnia 30 grudnia 2024\xa0r. zmieniające")


def test_cdata_is_text_in_xhtml():
    page = b'<?xml version="1.0"?><html><body><p>The fee <![CDATA[is > 5 & <more>]]> due.</p></body></html>'
    assert lexspan.read(page).text == "The fee is > 5 & <more> due."


@pytest.mark.parametrize("page", ["<style>p{counter-increment:c #}</style><p>Pay.", "<p style='display:#'>Pay."])
def test_an_endless_number_in_a_style_is_refused(page):
    with pytest.raises(lexspan.LexspanError, match="a number in its styles"):
        opened(page.replace("#", "9" * 5000))
