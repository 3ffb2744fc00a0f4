"""Legal XML: the text as its publisher prints it, and the tree that its markup states."""

import gzip
import json

import pytest

import lexspan

AKN = "http://docs.oasis-open.org/legaldocml/ns/akn/3.0"


def read(xml):
    return lexspan.read(f'<?xml version="1.0"?>{xml}'.encode())


def akn(inside, kind="act", namespace=AKN):
    return read(f'<akomaNtoso xmlns="{namespace}"><{kind}><meta><x>hidden</x></meta>{inside}</{kind}></akomaNtoso>')


def uslm(inside, namespace="http://schemas.gpo.gov/xml/uslm"):
    return read(f'<bill xmlns="{namespace}"><meta><x>hidden</x></meta><main>{inside}</main></bill>')


def clml(inside):
    return read(f'<Legislation xmlns="http://www.legislation.gov.uk/namespaces/legislation">{inside}</Legislation>')


def formex(inside, root="ACT"):
    return read(f"<{root}><BIB.INSTANCE><LG.DOC>EN</LG.DOC></BIB.INSTANCE>{inside}</{root}>")


def norm(metadata, content=""):
    text = f"<textdaten><text><Content>{content}</Content></text></textdaten>"
    return f"<norm><metadaten><jurabk>G</jurabk>{metadata}</metadaten>{text}</norm>"


def paragraph(number, text="Text.", more=""):
    return f"<paragraph><num>{number}</num><content><p>{text}</p>{more}</content></paragraph>"


def lines(document):
    return document.text.split("\n\n")


def tree(document):
    """Each unit's number and heading, after a ">" for each unit above it."""

    def depth(unit):
        return 1 + depth(unit.parent) if unit.parent else 0

    return [">" * depth(own) + "|".join(filter(None, (own.number, own.heading))) for own in lexspan.outline(document)]


def citations(document):
    return [unit.citation for unit in lexspan.outline(document)]


def notes(document):
    text, blocks = document.text, [block for block in document.blocks if block.kind == "footnote"]
    return [(block.mark and text[slice(*block.mark)], text[block.start : block.end]) for block in blocks]


def rows(document):
    return [[document.text[slice(*cell)] for cell in block.cells] for block in document.blocks if block.cells]


@pytest.mark.parametrize("namespace", [AKN, "http://www.akomantoso.org/2.0"])
def test_an_act_in_akoma_ntoso(namespace):
    document = akn(
        """<preface><toc><tocItem>Art. 1 Fees</tocItem></toc></preface><body>
        <article><num>Art. 1<authorialNote><p>As amended.</p></authorialNote></num><heading>Fees</heading>
          <paragraph><num>1.</num><list><intro><p>1. The fee is:</p></intro>
            <point><num>(a)</num><content><p>due; and</p></content></point>
            <wrapUp><p>final.</p></wrapUp></list></paragraph>
          <paragraph><num>2.</num><content><p>Insert <mod><quotedStructure startQuote="“" endQuote="”">
            <article><num>Art. 9</num><paragraph><num>1.</num><content><p>New. </p></content></paragraph></article>
            </quotedStructure>.</mod></p><p>3. Only typed.</p></content></paragraph></article></body>
        <attachments><attachment><doc><mainBody><p>ANNEX I</p>"""
        + paragraph("1.")
        + "</mainBody></doc></attachment></attachments>",
        namespace=namespace,
    )
    assert lines(document) == [
        *("Art. 1 Fees", "Art. 1¹ Fees", "1. The fee is:", "(a) due; and", "final.", "2. Insert"),
        *("“Art. 9", "1. New.”.", "3. Only typed.", "ANNEX I", "1. Text.", "¹ As amended."),
    ]
    assert tree(document) == ["Art. 1|Fees", ">1.", ">>(a)", ">2.", "ANNEX I", ">1."]
    assert document.blocks[0].kind == "contents"
    assert [unit.text for unit in lexspan.outline(document)[1:3]] == [
        "1. The fee is:\n\n(a) due; and\n\nfinal.",
        "(a) due; and",
    ]


@pytest.mark.parametrize("kind", ["judgment", "judgement"])
def test_a_judgment_is_cited_by_its_main_paragraphs(kind):
    words = "The court has heard the appeal, and it is of the view that the claim must fail."
    quoted = f"<block><embeddedStructure>{paragraph('3.')}</embeddedStructure></block>"
    body = f"""<header><p>1. First Party</p></header><{kind}Body><decision>
        <level><num>A.</num><heading>Facts</heading>{paragraph("1.", words)}{paragraph("2.", words, quoted)}</level>
        {paragraph("(1)")}{paragraph("3.", words)}{paragraph("57.")}{paragraph("4.")}{paragraph("5.")}</decision>
        <decision><level><content><p>Dissent</p></content></level>{paragraph("1.")}</decision></{kind}Body>"""
    assert citations(akn(body, kind)) == [None, "[1]", "[2]", None, "[3]", None, "[4]", "[5]", None, "Dissent, [1]"]


def test_the_numbers_of_an_untitled_attachment_are_not_cited():
    attached = f"<attachments><attachment><doc><mainBody>{paragraph('1.')}</mainBody></doc></attachment></attachments>"
    assert citations(akn(f"<body>{paragraph('1.')}</body>{attached}")) == ["1", None]


def test_a_note_is_found_by_its_reference():
    stored = '<meta><notes><note eId="n"><p>A note.</p></note></notes></meta>'
    document = akn(stored + "<body>" + paragraph("1.", 'Pay 5<noteRef href="#n" marker="7"/>now.') + "</body>")
    assert lines(document)[0] == "1. Pay 5⁷ now."
    assert notes(document) == [("⁷", "⁷ A note.")]


def test_an_unknown_element_keeps_its_text():
    unknown = "<odd><x>One</x><y>two</y></odd><p>B<z>e it</z> <x>three</x><y>four</y></p>"
    unknown += "<odd><ref>Act</ref><ref>Order</ref></odd>"
    document = akn(f"<body>{unknown}<novel><num>7.</num><content><p>Five.</p></content></novel></body>")
    assert lines(document) == ["One", "two", "Be it three four", "Act Order", "7. Five."]
    assert tree(document) == ["7."]


def test_a_file_that_states_no_unit_has_its_outline_inferred():
    document = akn("<mainBody><p>Article 1</p><p>He pays.</p><p>Article 2</p><p>She pays.</p></mainBody>", "doc")
    assert tree(document) == ["Article 1", "Article 2"]


@pytest.mark.parametrize("namespace", ["http://schemas.gpo.gov/xml/uslm", "http://xml.house.gov/schemas/uslm/1.0"])
def test_uslm(namespace):
    document = uslm(
        """<toc><referenceItem><designator>Sec. 1.</designator><label>Fees.</label></referenceItem></toc>
        <title><num>TITLE I—</num><heading>MONEY</heading><section><num>SEC. 1. </num><heading>FEES.</heading>
        <subsection><num>(a) </num><heading>In General.—</heading> <content>Pay<page>12</page>ment is due.<ref
          class="footnoteRef" idref="n">1</ref><note type="footnote" id="n"><num>1</num> So in original.</note>
        </content></subsection>
        <subsection><num>(b)</num><paragraph><num>(1) </num><content>Add:<quotedContent>
          <subsection><num>“(c) </num><content>New.”</content></subsection></quotedContent>; and</content></paragraph>
        </subsection><notes><note><heading>Amendments</heading><p>(2) Struck out.</p></note></notes>
        </section></title>""",
        namespace,
    )
    assert lines(document) == [
        *("Sec. 1. Fees.", "TITLE I—MONEY", "SEC. 1. FEES.", "(a) In General.—Payment is due.¹", "(b)(1) Add:"),
        *("“(c) New.”; and", "Amendments", "(2) Struck out.", "¹ So in original."),
    ]
    assert tree(document) == ["TITLE I|MONEY", ">SEC. 1.|FEES", ">>(a)|In General", ">>(b)", ">>>(1)"]
    assert "(b)(1) Add:" in [sentence.text for sentence in lexspan.split(document)]


def provision(level, number, inside):
    return f"<P{level}><Pnumber>{number}</Pnumber><P{level}para>{inside}</P{level}para></P{level}>"


def test_an_act_in_clml():
    amendment = f"<BlockAmendment>{provision(2, '2A', '<Text>New.</Text>')}</BlockAmendment><AppendText>.</AppendText>"
    items = '<OrderedList Type="roman" Decoration="parens"><ListItem><Para><Text>a cat</Text></Para></ListItem>'
    terms = (
        f"<UnorderedList><ListItem><Para><Text>“pet” is</Text>{items}</OrderedList></Para></ListItem></UnorderedList>"
    )
    first = provision(2, '<CommentaryRef Ref="c"/>1', f"<Text>Insert—</Text>{amendment}")
    section = provision(1, 1, first + provision(2, 2, f"<Text>Here—</Text>{terms}"))
    note = '<Commentaries><Commentary id="c"><Para><Text>Inserted.</Text></Para></Commentary></Commentaries>'
    document = clml(f"<Primary><Body><P1group><Title>Pets</Title>{section}</P1group></Body></Primary>{note}")
    assert lines(document) == [
        "1 Pets",
        "(1)¹ Insert—",
        "“(2A) New.”.",
        "(2) Here—",
        "“pet” is",
        "(i) a cat",
        "¹ Inserted.",
    ]
    assert tree(document) == ["1|Pets", ">(1)", ">(2)", ">>(i)"]
    assert citations(document) == ["1", "1(1)", "1(2)", "1(2)"]  # each definition may have its own "(i)"


def test_secondary_legislation_in_clml():
    regulation = provision(1, 1, provision(2, 1, "<Text>Cite them.</Text>"))
    table = """<Tabular><table><tr><th colspan="2">Item</th><th>Fee</th></tr>
        <tr><td>1.</td><td>Dog</td><td>£5</td></tr></table></Tabular>"""
    document = clml(
        f"""<Secondary><SecondaryPrelims><Number>2020 No. 1</Number><Title>The Rules</Title>
        <MadeDate><Text>Made</Text><DateText>1st May</DateText></MadeDate></SecondaryPrelims>
        <Body><P1group><Title>Citation</Title>{regulation}</P1group>{provision(1, 2, "<Text>Pay.</Text>")}</Body>
        <Schedules><Schedule><Number>SCHEDULE 1</Number><TitleBlock><Title>Fees</Title></TitleBlock>
        <ScheduleBody>{table}</ScheduleBody></Schedule></Schedules>
        <ExplanatoryNotes>{provision(3, "a", "<Text>No law.</Text>")}</ExplanatoryNotes></Secondary>"""
    )
    assert lines(document)[:7] == [
        *("2020 No. 1", "The Rules", "Made 1st May", "Citation", "1.—(1) Cite them.", "2. Pay.", "SCHEDULE 1\nFees")
    ]
    assert tree(document) == ["1.|Citation", ">(1)", "2.", "SCHEDULE 1|Fees"]
    assert rows(document) == [["Item", "", "Fee"], ["1.", "Dog", "£5"]]


def test_an_act_in_formex():
    document = formex(
        """<TITLE><TI><P>Regulation</P></TI></TITLE><PREAMBLE><GR.CONSID><CONSID><NP><NO.P>(1)</NO.P>
        <TXT>See the Treaty<NOTE NOTE.ID="E1"><P>OJ C 1.</P></NOTE>.</TXT></NP></CONSID></GR.CONSID></PREAMBLE>
        <ENACTING.TERMS><DIVISION><TITLE><TI><P>CHAPTER I</P></TI><STI><P>GENERAL</P></STI></TITLE>
        <ARTICLE><TI.ART>Article 1</TI.ART><STI.ART><P>Terms</P></STI.ART><ALINEA><DLIST SEPARATOR=":"><DLIST.ITEM>
          <PREFIX>(1)</PREFIX><TERM><QUOT.START CODE="2018"/>area<QUOT.END CODE="2019"/></TERM>
          <DEFINITION>5 m<HT TYPE="SUP">2</HT>;</DEFINITION></DLIST.ITEM></DLIST></ALINEA></ARTICLE>
        <?CLG.MDFO ID="O1" IDREF="C1" ACTION="DELETED"?><ARTICLE><TI.ART>Article 2</TI.ART></ARTICLE>
        <?CLG.MDFC ID="C1" IDREF="O1"?>
        <ARTICLE><TI.ART>Article 3</TI.ART><PARAG><NO.PARAG>1.</NO.PARAG><ALINEA><P>Add:</P><QUOT.S><PARAG>
          <NO.PARAG><QUOT.START CODE="2018"/>4.</NO.PARAG><ALINEA>New.<QUOT.END CODE="2019"/></ALINEA></PARAG></QUOT.S>
          <LIST TYPE="DASH"><ITEM><P>more</P></ITEM></LIST></ALINEA></PARAG></ARTICLE></DIVISION></ENACTING.TERMS>"""
    )
    assert lines(document) == [
        *("Regulation", "(1) See the Treaty (¹).", "CHAPTER I\nGENERAL", "Article 1\nTerms", "(1) ‘area’: 5 m²;"),
        *("Article 3", "1. Add:", "‘4. New.’", "— more", "¹ OJ C 1."),
    ]
    assert tree(document) == ["(1)", "CHAPTER I|GENERAL", ">Article 1|Terms", ">>(1)", ">Article 3", ">>1."]


def test_an_annex_in_formex():
    document = formex(
        """<TITLE><TI><P>ANNEX II</P></TI><STI><P>Limits</P></STI></TITLE><CONTENTS>
        <GR.SEQ><TITLE><TI><P><HT TYPE="BOLD">PART A Water</HT></P></TI></TITLE>
        <GR.SEQ><TITLE><TI><NP><NO.P>1.</NO.P><TXT>Metals</TXT></NP></TI></TITLE>
        <TBL><TITLE><TI><P>Table 1</P></TI></TITLE><GR.NOTES><NOTE NOTE.ID="E1"><P>Dry.</P></NOTE></GR.NOTES><CORPUS>
          <ROW><CELL>Lead<NOTE NOTE.REF="E1"/></CELL><CELL>5</CELL></ROW>
          <BLK><TI.BLK>Others</TI.BLK><ROW><CELL>Tin</CELL><CELL><IE/></CELL></ROW></BLK></CORPUS></TBL>
        </GR.SEQ></GR.SEQ><INCL.ELEMENT TYPE="FORMEX.DOC" FILEREF="other.xml"/></CONTENTS>""",
        "ANNEX",
    )
    assert tree(document) == ["ANNEX II|Limits", ">PART A|Water", ">>1.|Metals"]
    assert rows(document) == [["Lead (¹)", "5"], ["Others", ""], ["Tin", ""]]
    assert notes(document) == [("¹", "¹ Dry.")]
    assert [warning.code for warning in document.warnings] == ["unread_part"]


def division(code, number, title, content=""):
    parts = f"<gliederungsbez>{number}</gliederungsbez><gliederungstitel>{title}</gliederungstitel>"
    return norm(
        f"<gliederungseinheit><gliederungskennzahl>{code}</gliederungskennzahl>{parts}</gliederungseinheit>", content
    )


def test_gii_norm():
    items = "<DL><DT>1.</DT><DD><LA>Hunde,</LA></DD><DT>-</DT><DD><LA>Katzen</LA></DD></DL>"
    quoted = "<P>(2a) Es gilt:</P><P>„(1) Neu.</P><P>(3) Auch neu.“</P><P>(1) Kein Absatz.</P><P>(3) Ende.</P>"
    norms = [
        norm("<enbez>Inhaltsübersicht</enbez>", "<TOC><P>§ 1 Tiere</P></TOC>"),
        division("010", "Teil 1", "Allgemeines"),
        division("010010", "Abschnitt 1", "Zweck"),
        norm("<enbez>§ 1</enbez><titel>Tiere</titel>", f"<P>(1) Wer {items}hält, zahlt.</P>{quoted}"),
        division("020", "Teil 2", "Schluss"),
        norm("<enbez>(XXXX) §§ 2 bis 4</enbez><titel>(weggefallen)</titel>"),
        norm("<enbez>Anlage 1</enbez><titel>Muster</titel>", "<P>(1) Name</P>"),
    ]
    document = read(f"<dokumente>{''.join(norms)}</dokumente>")
    assert lines(document)[4:9] == ["§ 1 Tiere", "(1) Wer", "1. Hunde,", "- Katzen", "hält, zahlt."]
    assert tree(document) == [
        *("Teil 1|Allgemeines", ">Abschnitt 1|Zweck", ">>§ 1|Tiere", ">>>(1)", ">>>>1.", ">>>(2a)", ">>>(3)"),
        *("Teil 2|Schluss", ">§§ 2 bis 4|(weggefallen)", "Anlage 1|Muster"),
    ]
    assert lexspan.outline(document)[6].text == "(3) Ende."


def test_a_division_in_gii_norm_may_have_its_own_text():
    document = read(f"<dokumente>{division('010', 'Art 1', '-', '<P>(1) Eins.</P><P>(2) Zwei.</P>')}</dokumente>")
    assert tree(document) == ["Art 1", ">(1)", ">(2)"]


@pytest.mark.parametrize("root", ["Statute", "Regulation"])
def test_justice_canada(root):
    document = read(
        f"""<{root}><Identification><ShortTitle>Pets Act</ShortTitle><RunningHead>Pets</RunningHead></Identification>
        <Body><Heading level="1"><Label>PART I</Label><TitleText>Dogs</TitleText></Heading>
        <Heading level="2"><TitleText>Fees</TitleText></Heading>
        <Section><MarginalNote>Duty</MarginalNote><Label><FootnoteRef idref="n">*</FootnoteRef>2</Label>
          <Text>Pay.</Text><Footnote id="n"><Label>*</Label><Text>In force.</Text></Footnote></Section>
        <Heading level="1"><TitleText>Amendments</TitleText></Heading>
        <Section><Label>3</Label><Subsection><Label>(1)</Label><Text>Add:</Text>
          <AmendedText><Section><Label>9</Label><Text>New.</Text></Section></AmendedText></Subsection></Section></Body>
        <Schedule><ScheduleFormHeading><Label>SCHEDULE</Label><OriginatingRef>(Section 2)</OriginatingRef>
          <TitleText>Rates</TitleText></ScheduleFormHeading><TableGroup><table><tgroup><colspec colname="a"/>
          <colspec colname="b"/><colspec colname="c"/><tbody>
          <row><entry namest="a" nameend="b">Item</entry><entry morerows="1">Fee</entry></row>
          <row><entry>1</entry><entry>Dog</entry></row></tbody></tgroup></table></TableGroup></Schedule></{root}>"""
    )
    assert lines(document)[:7] == ["Pets Act", "PART I\nDogs", "Fees", "Duty", "2* Pay.", "Amendments", "3 (1) Add:"]
    assert tree(document) == ["PART I|Dogs", ">Fees", ">>2|Duty", "Amendments", ">3", ">>(1)", "SCHEDULE|Rates"]
    assert lexspan.outline(document)[2].text == "Duty\n\n2* Pay."
    assert notes(document) == [("*", "* In force.")]
    assert rows(document) == [["Item", "", "Fee"], ["1", "Dog", ""]]


def test_real_statutes_give_the_gold_tree(shared):
    """The gold of a long act stops before its end."""
    with (
        gzip.open(shared / "data/outline/train.jsonl.gz") as train,
        gzip.open(shared / "data/outline/test.jsonl.gz") as test,
    ):
        golds = [json.loads(line) for line in (*train, *test)]
    sources = (shared / "data/xml/SOURCES.tsv").read_text(encoding="utf-8").splitlines()[1:]
    paths = {name: path for name, _, path, _ in (line.split("\t") for line in sources)}
    pairs = [(name, gold["units"]) for name, path in paths.items() for gold in golds if path in str(gold["source"])]
    assert len(pairs) == 9
    for name, gold in pairs:
        units = lexspan.outline(lexspan.read(shared / "data/xml" / name))[: len(gold)]
        found = [(unit.number, unit.heading, unit.parent and units.index(unit.parent)) for unit in units]
        headings = [own["heading"] and " ".join(own["heading"].split()) for own in gold]
        assert found == [(own["number"], heading, own["parent"]) for own, heading in zip(gold, headings, strict=True)]
