"""Links that a file states are fact: Word's fields, the references of legal XML, and HTML's links."""

import pytest
from files import docx, paragraph, run
from test_references import targets
from test_xml import akn, clml, uslm

import lexspan

NUMBERING = """<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/>
<w:lvlText w:val="%1."/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>"""
NUMBERED = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'
BOOKMARK = '<w:bookmarkStart w:id="1" w:name="_Ref1"/><w:bookmarkEnd w:id="1"/>'


def field(code, shown):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{run(shown)}{end}"


def contract(first, third=BOOKMARK + run("The buyer shall pay the price.")):  # noqa: B008
    clauses = run("It is subject to ") + first, "The seller shall deliver the goods.", third
    return lexspan.read(docx("".join(paragraph(own, NUMBERED) for own in clauses), numbering=NUMBERING))


@pytest.mark.parametrize(
    "link",
    [
        run("clause ") + field(r" REF _Ref1 \r \h ", "2"),
        run("clause ") + f'<w:fldSimple w:instr="REF _ref1 \\w">{run("2")}</w:fldSimple>',
        f'<w:hyperlink w:anchor="_Ref1">{run("clause 2")}</w:hyperlink>',
        field(r'HYPERLINK \l "_Ref1"', "clause 2"),
        field(r"REF _Ref1 \r", "2"),
    ],
)
def test_a_field_leads_to_its_bookmark_though_it_shows_an_old_number(link):
    assert targets(contract(link + run(" in each case."))) == ["3"]


def test_a_number_field_means_the_paragraph_wherever_its_bookmark_stands():
    late = run("The buyer shall pay the price.") + BOOKMARK
    assert targets(contract(field(r"REF _Ref1 \r", "3"), late)) == ["3"]
    assert targets(contract(field("REF _Ref1", "30"), late)) == []  # it repeats some text, and cites nothing


def test_a_field_with_no_bookmark_is_read_by_its_words():
    assert targets(contract(run("clause ") + field(r"REF _Ref9 \r", "2"))) == ["2"]


def test_a_block_has_the_offsets_of_its_links():
    document = contract(run("clause ") + field(r"REF _Ref1 \r", "3"))
    ((start, end, target),) = document.blocks[0].links
    assert (document.text[start:end], target) == ("3", document.blocks[2].start)


@pytest.mark.parametrize(
    ("address", "expected"),
    [("#art_3", "Article 3"), ("/akn/xx/act/1/!main#art_3", "Article 3"), ("/akn/xx/act/12/!main#art_3", "elsewhere")],
)
def test_a_reference_in_akoma_ntoso(address, expected):
    texts = f'It is subject to <ref href="{address}">Article 2</ref>.', "The seller delivers.", "The buyer pays."
    articles = "".join(
        f'<article eId="art_{number}"><num>Article {number}</num><content><p>{text}</p></content></article>'
        for number, text in enumerate(texts, 1)
    )
    assert targets(akn(f'<meta><FRBRuri value="/akn/xx/act/1"/></meta><body>{articles}</body>')) == [expected]


def test_a_reference_in_uslm():
    own, other = '<ref href="/us/usc/t1/s2">section 9</ref>', '<ref href="/us/usc/t5/s2">section 2</ref>'
    sections = "".join(
        f'<section identifier="/us/usc/t1/s{number}"><num>§ {number}.</num><content>{text}</content></section>'
        for number, text in enumerate([f"It is subject to {own}, and not to {other}.", "It is the law."], 1)
    )
    assert targets(uslm(sections)) == ["§ 2", "elsewhere"]


def test_a_reference_in_clml():
    texts = 'It is subject to section <InternalLink Ref="section-2">7</InternalLink>.', "It is the law."
    sections = "".join(
        f'<P1 id="section-{number}"><Pnumber>{number}</Pnumber><P1para><Text>{text}</Text></P1para></P1>'
        for number, text in enumerate(texts, 1)
    )
    assert targets(clml(f"<Primary><Body>{sections}</Body></Primary>")) == ["2"]


def test_a_link_in_html_counts_unless_it_is_there_to_navigate_by():
    page = """<!doctype html><p><a href="#pay">Payment</a></p>
    <h2>1. Delivery</h2><p>It is subject to the clause on <a href="#pay">Payment</a>, to <a href="#pay">clause 1</a>
    and to clause <a href="#pay">2</a>(b), as you may read <a href="#pay">here</a>.</p>
    <h2 id="pay">2. Payment</h2><p>The buyer shall pay:</p><p>(a) the price; and</p><p>(b) the tax.</p>"""
    assert targets(lexspan.read(page.encode())) == ["2", "2", "2(b)"]
