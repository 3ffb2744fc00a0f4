"""Reading DOCX."""

import re

import pytest
from files import blocks, docx, notes, paragraph, run, sentences, tree

import lexspan


def test_docx_changes_tables_and_notes(read):
    changed = f"{run('Rent is ')}<w:del><w:r><w:delText>not </w:delText></w:r></w:del><w:ins>{run('due.')}</w:ins>"
    cells = "".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in ("Deposit", "500"))
    body = paragraph(changed + '<w:r><w:footnoteReference w:id="7"/></w:r>' + run(" It may rise."))
    stored = f'<w:footnote w:id="7">{paragraph("Monthly.")}</w:footnote>'
    result = read("a.docx", docx(f"{body}<w:tbl><w:tr>{cells}</w:tr></w:tbl>", footnotes=stored))
    assert sentences(result) == ["Rent is due.[1]", "It may rise.", "Deposit\t500", "[1] Monthly."]


def test_docx_clause_numbers_from_styles_and_lists(read):
    def numbered(depth, number=1):
        return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/></w:numPr>'

    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (form, text) in enumerate([("decimal", "%1."), ("decimal", "%1.%2"), ("lowerRoman", "(%3)")])
    )
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    lists = (f'<w:num w:numId="{n}"><w:abstractNumId w:val="0"/>{own}</w:num>' for n, own in [(1, ""), (2, restart)])
    numbering = f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>{"".join(lists)}'
    styles = f'<w:style w:styleId="Top"><w:pPr>{numbered(0)}</w:pPr></w:style>'
    styles += '<w:style w:styleId="Own"><w:basedOn w:val="Top"/></w:style>'
    top, deleted = '<w:pStyle w:val="Own"/>', "<w:rPr><w:del/></w:rPr>"
    each = [top, numbered(1), numbered(2), numbered(2), top, numbered(1), numbered(0, 2)]
    body = paragraph("<w:del/>", top + deleted) + "".join(paragraph("Text", properties) for properties in each)
    text = read("a.docx", docx(body, numbering=numbering, styles=styles))["text"]
    assert re.findall(r"(\S+)\tText", text) == ["1.", "1.1", "(i)", "(ii)", "2.", "2.1", "1."]


DELETED, HIDDEN = "<w:rPr><w:del/></w:rPr>", "<w:rPr><w:vanish/></w:rPr>"
RAISED = '<w:vertAlign w:val="superscript"/>'


def opened(body, **parts):
    return lexspan.read(docx(body, **parts))


def lines(body, **parts):
    return opened(body, **parts).text.split("\n\n")


def setting(name, value):
    return f'<w:{name} w:val="{value}"/>'


def style(name, content, attributes=""):
    return f'<w:style w:styleId="{name}" {attributes}>{content}</w:style>'


def item(depth=0, number=1):
    return f"<w:numPr>{setting('ilvl', depth)}{setting('numId', number)}</w:numPr>"


def scheme(*levels, override=""):
    """Each level is its format, its pattern and perhaps more. List 1 has them as they are, and list 2 overridden."""
    each = "".join(
        f'<w:lvl w:ilvl="{depth}">{setting("start", 1)}{setting("numFmt", form)}{setting("lvlText", text)}'
        f"{''.join(more)}</w:lvl>"
        for depth, (form, text, *more) in enumerate(levels or [("decimal", "%1."), ("decimal", "%1.%2")])
    )
    lists = (f'<w:num w:numId="{n}">{setting("abstractNumId", 0)}{own}</w:num>' for n, own in [(1, ""), (2, override)])
    return f'<w:abstractNum w:abstractNumId="0">{each}</w:abstractNum>{"".join(lists)}'


def starting(depth, number):
    return f'<w:lvlOverride w:ilvl="{depth}">{setting("startOverride", number)}</w:lvlOverride>'


def field(code, result="", form=""):
    begin = f'<w:r><w:fldChar w:fldCharType="begin"><w:ffData>{form}</w:ffData></w:fldChar></w:r>'
    code = code if code.startswith("<") else f"<w:r><w:instrText>{code}</w:instrText></w:r>"
    separate, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("separate", "end"))
    return begin + code + separate + result + end


def table(*rows):
    return "<w:tbl>" + "".join(f"<w:tr>{''.join(row)}</w:tr>" for row in rows) + "</w:tbl>"


def cell(*texts, properties=""):
    content = "".join(text if text.startswith("<") else paragraph(text) for text in texts)
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{content}</w:tc>"


def reference(key, kind="footnote", attributes=""):
    return f'<w:r><w:{kind}Reference w:id="{key}" {attributes}/></w:r>'


def note(key, *texts, kind="footnote"):
    return f'<w:{kind} w:id="{key}">{"".join(map(paragraph, texts))}</w:{kind}>'


def test_blocks_have_the_kind_level_and_number_that_the_file_states():
    styles = style("Kop2", setting("name", "heading 2")) + style("Own", f"<w:pPr>{setting('outlineLvl', 0)}</w:pPr>")
    styles += style("Inh1", setting("name", "toc 1"))
    body = paragraph("Rent 3", setting("pStyle", "Inh1")) + paragraph(field("TOC \\o", run("Term 4")))
    body += paragraph("Rent", setting("pStyle", "Own") + item()) + paragraph("When due", setting("pStyle", "Kop2"))
    body += paragraph("Monthly.", item(1)) + paragraph("It may not rise.", setting("pStyle", "Kop2") + item(1))
    assert blocks(opened(body + paragraph("That is all."), styles=styles, numbering=scheme())) == [
        ("contents", 0, None, "Rent 3"),
        ("contents", 0, None, "Term 4"),
        ("heading", 1, "1.", "1.\tRent"),
        ("heading", 2, None, "When due"),
        ("list_item", 2, "1.1", "1.1\tMonthly."),
        ("list_item", 2, "1.2", "1.2\tIt may not rise."),
        ("paragraph", 0, None, "That is all."),
    ]


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        (paragraph("Pay ", item() + DELETED) + paragraph("now.", item()), ["1.\tPay now.", "2.\tGo."]),
        (paragraph("Pay ", item() + DELETED) + paragraph("now."), ["1.\tPay now.", "2.\tGo."]),
        (paragraph(f"<w:del>{run('Old.')}</w:del>", item() + DELETED), ["1.\tGo."]),
        (paragraph(run("Secret.", "<w:vanish/>"), item() + HIDDEN), ["2.\tGo."]),
        (paragraph(run("Secret.", "<w:vanish/>"), item()), ["2.\tGo."]),
        (paragraph(run("Struck.", "<w:strike/>"), item()) + paragraph("Free."), ["Free.", "2.\tGo."]),
        (paragraph("Rent.", item() + HIDDEN) + paragraph("It is due."), ["1.\tRent. It is due.", "2.\tGo."]),
        (paragraph("Rent.", item() + HIDDEN), ["1.\tRent.", "2.\tGo."]),
        (paragraph("", item()), ["1.", "2.\tGo."]),
        (paragraph("T", '<w:framePr w:dropCap="drop"/>') + paragraph("he lease"), ["The lease", "1.\tGo."]),
    ],
    ids=range(10),
)
def test_a_paragraph_is_counted_as_word_counts_it(first, expected):
    assert lines(first + paragraph("Go.", item()), numbering=scheme()) == expected


def test_the_default_style_numbers_paragraphs():
    styles = style("Normal", f"<w:pPr>{item()}</w:pPr>", 'w:type="paragraph" w:default="1"') + style("Quote", "")
    body = paragraph("One.") + paragraph("Quoted.", setting("pStyle", "Quote")) + paragraph("Off.", item(0, 0))
    assert lines(body + paragraph("Two."), styles=styles, numbering=scheme()) == [
        "1.\tOne.",
        "Quoted.",
        "Off.",
        "2.\tTwo.",
    ]


@pytest.mark.parametrize(
    ("override", "items", "expected"),
    [
        (starting(0, 5), [(0, 1), (0, 2), (0, 1), (0, 2)], "1. 5. 6. 7."),
        (starting(0, 5), [(0, 1), (1, 2), (0, 2)], "1. 1.1 5."),
        (starting(0, 1) + starting(1, 1), [(0, 1), (0, 1), (1, 1), (1, 2), (0, 2), (0, 1)], "1. 2. 2.1 2.1 3. 4."),
        (starting(0, 1) + starting(1, 7), [(0, 1), (0, 2), (1, 2)], "1. 1. 1.1"),
        (starting(1, 4), [(0, 2), (1, 2), (0, 2), (1, 2)], "1. 1.4 2. 2.1"),
    ],
    ids=range(5),
)
def test_a_list_restarts_once_and_at_one_level(override, items, expected):
    """The numbers are LibreOffice's."""
    document = opened("".join(paragraph("Go.", item(*own)) for own in items), numbering=scheme(override=override))
    assert [block.number for block in document.blocks] == expected.split()


@pytest.mark.parametrize(("restart", "expected"), [("", "1. (a) 2. (a)"), (setting("lvlRestart", 0), "1. (a) 2. (b)")])
def test_a_sublevel_restarts_unless_it_says_otherwise(restart, expected):
    body = (paragraph("Go.", item()) + paragraph("Go.", item(1))) * 2
    document = opened(body, numbering=scheme(("decimal", "%1."), ("lowerLetter", "(%2)", restart)))
    assert [block.number for block in document.blocks] == expected.split()


def test_a_bullet_level_adds_nothing_to_a_number():
    numbering = scheme(("decimal", "%1."), ("bullet", "-"), ("decimal", "%1.%2%3."))
    assert lines(paragraph("A", item()) + paragraph("B", item(2)), numbering=numbering) == ["1.\tA", "1.1.\tB"]


CLAUSES = scheme(("decimal", "%1."), ("lowerLetter", "(%2)"), ("lowerRoman", "(%3)"), override=starting(1, 1))
HEADING = setting("outlineLvl", 0)


def fields(*codes, properties=""):
    return paragraph("".join(field(code) + run(" x ") for code in codes), properties)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (fields("LISTNUM \\l 2", "LISTNUM \\l 2", properties=item()) + paragraph("x", item(1)), "1. (a) (b) (c)"),
        (fields("LISTNUM", "LISTNUM", properties=item()), "1. (a) (i)"),
        (paragraph("x", item()) + fields('LISTNUM "Own list" \\l 1') + paragraph("x", item()), "1. 2. 3."),
        (fields("LISTNUM", "listnum") + fields("LISTNUM \\s 7") + fields("LISTNUM \\l 4"), "1) a) 7) (1)"),
        (fields("LISTNUM LegalDefault") + fields("LISTNUM LegalDefault \\l2 \\* MERGEFORMAT"), "1. 1.1."),
        (fields("LISTNUM OutlineDefault", "LISTNUM") + paragraph("x", item()), "I. A. 1."),
        (fields("AUTONUM") + fields("AUTONUM \\s )") + fields("AUTONUM \\* ROMAN", "AUTONUM"), "1. 2) III. III."),
        ((fields("AUTONUMLGL", properties=HEADING) + fields("AUTONUMLGL \\e") * 2) * 2, "1. 1.1 1.2 2. 2.1 2.2"),
        (fields("AUTONUMOUT", properties=HEADING) + fields("AUTONUMOUT"), "I. A."),
    ],
    ids=range(9),
)
def test_fields_are_counted(body, expected):
    document = opened(body, numbering=CLAUSES.replace("<w:lvl ", setting("name", "Own list") + "<w:lvl ", 1))
    assert (document.text.replace("x", "").split(), document.warnings) == (expected.split(), [])
    assert all(block.counted for block in document.blocks)


OTHER_LIST = CLAUSES.replace('Id="0"', 'Id="5"').replace('Id w:val="0"', 'Id w:val="5"').replace('numId="', 'numId="1')
OTHER = item(0, 11)


@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        ([HEADING, item(), item(1), item(2), "", item(1), item()], "A, B<A, C<B, D<C, E<A, F<B, G<A"),
        ([item(), item(2), item(1)], "A, B<A, C<A"),
        ([item(), item(1), "", item(1, 2)], "A, B<A, C, D<A"),
        ([HEADING, item(), OTHER], "A, B<A, C<A"),
        ([item(), OTHER, item(1), item(1)], "A, B, C, D"),
        ([item(), item(1), OTHER, item(1)], "A, B<A, C, D<A"),
        ([item(), HEADING, item(1)], "A, B, C<B"),
        ([HEADING + item(), setting("outlineLvl", 1) + item(1), "", item(1), "", item()], "A, B<A, C<B, D<A, E<A, F"),
    ],
    ids=[
        "nested",
        "skipped",
        "restarted",
        "own list",
        "borrowed",
        "counting on",
        "after a heading",
        "numbered headings",
    ],
)
def test_parents(paragraphs, expected):
    body = "".join(paragraph(name, properties) for name, properties in zip("ABCDEFG", paragraphs, strict=False))
    assert tree(opened(body, numbering=CLAUSES + OTHER_LIST)) == expected


def test_a_sublist_under_a_typed_number_is_not_tied_to_an_earlier_clause():
    body = paragraph("A", item()) + paragraph("7. It says B") + paragraph("C", item(1))
    assert tree(opened(body, numbering=CLAUSES)) == "A, B, C"
    assert tree(opened(body, numbering=scheme())) == "A, B, C<A"  # its number is 1.1


def test_parents_in_tables_and_notes():
    rows = [[cell(paragraph("", item(depth))), cell(f"It says {name}")] for depth, name in [(1, "B"), (2, "C")]]
    body = paragraph(reference(1) + run(" A"), item()) + table(*rows)
    document = opened(body, numbering=CLAUSES, footnotes=f'<w:footnote w:id="1">{paragraph("D", item(1))}</w:footnote>')
    assert tree(document) == "A, B<A, C<B, D"
    assert [block.counted for block in document.blocks] == [True, True, True, False]


@pytest.mark.parametrize(
    ("form", "run_properties", "expected"),
    [
        ("ordinalText", "", "First Second"),
        ("ordinalText", setting("lang", "de-DE"), "Erste Zweite"),
        ("ordinalText", setting("lang", "es-ES") + "<w:caps/>", "PRIMERO SEGUNDO"),
        ("ordinalText", setting("lang", "fr-FR"), "Premier Deuxième"),
        ("cardinalText", "", "One Two"),
        ("cardinalText", setting("lang", "it-IT"), "Uno Due"),
        ("ordinal", "", "1st 2nd"),
        ("ordinal", setting("lang", "pt-BR"), "1º 2º"),
        ("ordinal", setting("lang", "fr-FR"), "1er 2e"),
        ("decimalZero", "", "01 02"),
        ("chicago", "", "* †"),
        ("bullet", "", "• •"),
    ],
)
def test_number_formats(form, run_properties, expected):
    document = opened(paragraph("Go.", item()) * 2, numbering=scheme((form, "%1", f"<w:rPr>{run_properties}</w:rPr>")))
    assert ([block.number for block in document.blocks], document.warnings) == (expected.split(), [])


@pytest.mark.parametrize("hiding", ["<w:vanish/>", "<w:strike/>", "<w:dstrike/>"])
def test_styles_hide_and_strike_text(hiding):
    styles = style("Base", f"<w:rPr>{hiding}</w:rPr>") + style("Out", setting("basedOn", "Base"))
    shown_again = run("Signed.", hiding.replace("/>", ' w:val="0"/>'))
    body = paragraph(run("Pay ") + run("five ", setting("rStyle", "Out")) + run("two."))
    body += paragraph("A drafting note.", setting("pStyle", "Out")) + paragraph(shown_again, setting("pStyle", "Out"))
    assert lines(body, styles=styles) == ["Pay two.", "Signed."]


def math(tag, **parts):
    each = (f"<w:{name}>{own if own.startswith('<') else run(own)}</w:{name}>" for name, own in parts.items())
    return f"<w:{tag}>{''.join(each)}</w:{tag}>"


def equation(content):
    return f"<w:oMath>{content}</w:oMath>"


CHOICES = setting("listEntry", "one month") + setting("listEntry", "one year")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (equation(math("f", num="1", den="3")), "1/3"),
        (run("2") + equation(math("f", num="1", den="3")), "2 1/3"),
        (equation(run("2") + math("f", num="1", den="3")), "2 1/3"),
        (equation(math("f", num="a+b", den="2n")), "(a+b)/(2n)"),
        (equation(math("sSup", e=math("d", e="1+r"), sup="n")), "(1+r)^n"),
        (equation(math("sSup", e="10", sup="3") + run("×") + math("sSub", e="P", sub="0")), "10³×P_0"),
        (equation(math("rad", e="25")), "√(25)"),
        ('<w:r><w:sym w:font="Symbol" w:char="F0B3"/><w:sym w:font="Symbol" w:char="00B4"/></w:r>', "≥×"),
        ('<w:r><w:sym w:font="Wingdings" w:char="F0FE"/><w:sym w:font="Wingdings 2" w:char="F0A3"/></w:r>', "☑☐"),
        ('<w:r><w:sym w:font="Arial" w:char="00A7"/></w:r>', "§"),
        (run("\uf0a3 5 m", '<w:rFonts w:ascii="Symbol"/>'), "≤ 5 μ"),
        (field('SYMBOL 177 \\f "Symbol" \\s 10'), "±"),
        (field("FORMCHECKBOX", form=f"<w:checkBox>{setting('default', 1)}</w:checkBox>"), "☒"),
        (field("FORMCHECKBOX", form=f"<w:checkBox>{setting('default', 1)}{setting('checked', 0)}</w:checkBox>"), "☐"),
        (field("FORMDROPDOWN", form=f"<w:ddList>{setting('result', 1)}{CHOICES}</w:ddList>"), "one year"),
        (field("FORMDROPDOWN", form=f"<w:ddList>{CHOICES}</w:ddList>"), "one month"),
        ("<w:r><w:AlternateContent><w:Choice/><w:Fallback><w:t>☺</w:t></w:Fallback></w:AlternateContent></w:r>", "☺"),
        (field("FORMTEXT", run("940")), "940"),
        (field(field("MERGEFIELD Sex", run("F")), run("her")), "her"),
        (run("rent.") + run("12", RAISED) + run(" on the 1") + run("st", RAISED), "rent.¹² on the 1st"),
    ],
    ids=range(20),
)
def test_what_is_not_stored_as_text_is_read(content, expected):
    document = opened(paragraph(run("It is ") + content + run(" here.")))
    assert (document.text, document.warnings) == (f"It is {expected} here.", [])


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        ('<w:r><w:sym w:font="Webdings" w:char="F021"/></w:r>', "a character"),
        ("<w:r><w:object><w:OLEObject/></w:object></w:r>", "an embedded object"),
        ("<w:r><w:drawing><w:chart/></w:drawing></w:r>", "a chart"),
        ('<w:r><w:drawing><w:relIds w:dm="none"/></w:drawing></w:r>', "SmartArt"),
        (field("LISTNUM Unknown"), "LISTNUM"),
        (reference(9), "1 of its footnotes"),
        (f"<w:pPr>{item()}</w:pPr>", "'hebrew1'"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_is_named(content, warning):
    (found,) = opened(f"<w:p>{content}{run('Pay.')}</w:p>", numbering=scheme(("hebrew1", "%1."))).warnings
    assert warning in found
    assert found.code != "other"


def test_a_text_box_follows_its_paragraph():
    box = f"<w:txbxContent>{paragraph('Initial here')}</w:txbxContent>"
    twice = (
        f"<w:r><w:AlternateContent><w:Choice>{box}</w:Choice><w:Fallback>{box}</w:Fallback></w:AlternateContent></w:r>"
    )
    body = paragraph(run("Do not ") + twice + run("sublet."), item()) + paragraph("Go.", item())
    assert lines(body, numbering=scheme()) == ["1.\tDo not sublet.", "Initial here", "2.\tGo."]


def test_smartart_is_read_in_the_order_of_its_steps():
    points = "".join(f'<w:pt modelId="{x}"><w:t>{paragraph(x)}</w:t></w:pt>' for x in ("Court", "Talks", "By phone"))
    links = [("top", "Court", 1), ("top", "Talks", 0), ("Talks", "By phone", 0)]
    data = points + '<w:pt modelId="top" type="doc"/>'
    data += "".join(f'<w:cxn srcId="{above}" destId="{below}" srcOrd="{place}"/>' for above, below, place in links)
    body = paragraph(
        run("The steps") + '<w:r><w:drawing><w:relIds w:dm="diagramData"/></w:drawing></w:r>' + run(" are:")
    )
    assert lines(body, diagramData=data) == ["The steps are:", "Talks", "By phone", "Court"]


def test_notes_are_tied_to_their_marks():
    typed = reference(1, attributes='w:customMarkFollows="1"') + run("*", RAISED)
    body = paragraph(run("Opinion") + typed) + paragraph(run("Late.") + reference(5, "endnote"))
    body += table([cell("Fee"), cell(paragraph(run("a b") + reference(2)))])
    stored = {
        "footnotes": note(1, "* Draft.") + note(2, "Net.", "Of tax."),
        "endnotes": note(5, "May.", kind="endnote"),
    }
    assert notes(opened(body, **stored)) == [
        ("Opinion*", "*", "* Draft."),
        ("b[1]", "[1]", "[1] Net."),
        ("b[1]", "[1]", "Of tax."),
        ("Late.[i]", "[i]", "[i] May."),
    ]


def test_notes_are_numbered_as_their_section_says():
    def section(*settings):
        return f"<w:sectPr><w:footnotePr>{''.join(settings)}</w:footnotePr></w:sectPr>"

    body = paragraph(run("One") + reference(1), section(setting("numStart", 7))) + paragraph(run("Two") + reference(2))
    body += section(setting("numRestart", "eachSect"), setting("numFmt", "lowerLetter"))
    assert lines(body, footnotes=note(1, "x") + note(2, "y")) == ["One[7]", "Two[a]", "[7] x", "[a] y"]


def test_a_table_keeps_its_empty_and_merged_cells():
    rows = [
        [cell(""), cell("Year", properties=setting("gridSpan", 2))],
        [cell("Rent", "net", properties=setting("vMerge", "restart")), cell("900"), cell("")],
        [cell("", properties="<w:vMerge/>"), cell(""), cell("950")],
        [f"<w:trPr>{setting('gridBefore', 2)}</w:trPr>", cell("990")],
        ["<w:trPr><w:del/></w:trPr>", cell("Deleted")],
    ]
    expected = ["\tYear\t", "Rent\nnet\t900\t", "\t\t950", "\t\t990"]
    assert blocks(opened(table(*rows))) == [("table_row", 0, None, text) for text in expected]


def test_a_table_that_only_lays_out_text_flows():
    body = table([cell("In a box.", "It goes on.")]) + table(
        [cell(paragraph("", item())), cell("Pay now.", "Or later.")]
    )
    assert blocks(opened(body, numbering=scheme())) == [
        ("paragraph", 0, None, "In a box."),
        ("paragraph", 0, None, "It goes on."),
        ("list_item", 1, "1.", "1.\tPay now."),
        ("paragraph", 0, None, "Or later."),
    ]


def test_the_real_contract(shared):
    document = lexspan.read(shared / "data/documents/en_commonpaper_csa.docx")
    assert ("heading", 1, "12.", "12.\tGeneral Terms") in blocks(document)
    assert "\n\tPROVIDER: {provider_legal_name}\t\tCUSTOMER" in document.text
    assert not document.warnings
