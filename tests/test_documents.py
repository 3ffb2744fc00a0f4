"""PDF, DOCX and HTML through lexspan split."""

import json
import re
import subprocess
import sys
import zlib
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from files import column, docx, paragraph, pdf, run

STRUCK = "<w:r><w:rPr><w:strike/></w:rPr><w:t>3</w:t></w:r>"
MARK = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>1</w:t></w:r>'


@pytest.fixture
def read(in_process, tmp_path):
    def split(name, data, *flags, fails=False):
        (tmp_path / name).write_bytes(data)
        output = in_process("split", name, "--format", "jsonl", *flags, fails=fails)
        return output if fails else json.loads(output)

    return split


def sentences(result):
    return [result["text"][span["start"] : span["end"]] for span in result["spans"]]


def test_a_sentence_runs_over_a_page_break_past_headers_and_footnotes(read):
    def page(number, body, notes=""):
        header, footer = (100, 50, f"Lease, sheet {number}"), (280, 800, f"- {number} -")
        return [header, *column(body), *column(notes, y=700, size=8), footer]

    first = page(
        1,
        "The tenant moved in during the spring. The land-|lord then raised the rent without giving her the",
        "1 A note on the rent.",
    )
    result = read("a.pdf", pdf(first, page(2, "Notice that the Act requires."), page(3, "She appeals.")))
    assert list(zip(sentences(result), (span["pages"] for span in result["spans"]), strict=True)) == [
        ("The tenant moved in during the spring.", [1]),
        ("The landlord then raised the rent without giving her the Notice that the Act requires.", [1, 2]),
        ("She appeals.", [3]),
        ("1 A note on the rent.", [1]),
    ]


def test_columns_are_read_one_after_the_other(read):
    left = column("Each party shall bear its own costs|of the appeal, and the clerk shall", x=40)
    right = column("return the deposit to the claimant.|It is so ordered.", x=320)
    assert sentences(read("a.pdf", pdf(left + right)))[0].endswith("clerk shall return the deposit to the claimant.")


def test_a_hyphen_stays_where_it_belongs_to_the_word(read):
    body = column(
        "Die Kosten des Berufungs-|und des Verfahrens in Berlin-|Mitte, das Ver-|fahren, cross-border, cross-|border."
    )
    expected = (
        "Die Kosten des Berufungs- und des Verfahrens in Berlin-Mitte, das Verfahren, cross-border, cross-border."
    )
    assert read("a.pdf", pdf(body))["text"] == expected


def test_a_paragraph_number_stays_and_line_numbers_go(read):
    body = column("The court heard both of the parties on|the first day.")
    assert read("a.pdf", pdf([*body, (60, 100, "7")]))["text"].startswith("7 The court heard")
    numbers = column("|".join(map(str, range(1, 29))), x=60)
    assert read("a.pdf", pdf(numbers + body))["text"] == "The court heard both of the parties on the first day."


def test_headings_at_the_top_of_pages_are_no_header(read):
    pages = [
        column(f"Article {number}||{text}")
        for number, text in enumerate(["Pay it. " * 5, "Go now. " * 5, "Sign. " * 6])
    ]
    assert read("a.pdf", pdf(*pages))["text"].count("Article") == 3


def test_a_table_over_pages_loses_no_row_or_figure(read):
    def page(first):
        cells = [
            (n, x, text) for n in range(60) for x, text in [(100, f"month {first + n}"), (250, "Rent"), (400, "900")]
        ]
        return [(x, 60 + 12 * n, text) for n, x, text in cells]

    text = read("a.pdf", pdf(*map(page, range(0, 300, 60))))["text"]
    assert text.splitlines() == [f"month {n} Rent 900" for n in range(300)]


def test_copies_of_a_form_keep_their_text(read):
    pages = [column(f"The guarantee is limited.|It cannot be revoked.|||Signed: {name}") for name in ("Ann", "Bob")]
    assert read("a.pdf", pdf(*pages))["text"].count("cannot be revoked") == 2


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.html", b"<table><tr><td>Fee<td><td><s>3</s>500<sup>1</sup></table>"),
        (
            "a.docx",
            docx(
                f"<w:tr><w:tc>{paragraph('Fee')}</w:tc><w:tc/><w:tc>{paragraph(STRUCK + run(500) + MARK)}</w:tc></w:tr>"
            ),
        ),
    ],
    ids=["html", "docx"],
)
def test_a_figure_keeps_its_column_and_its_value(read, name, data):
    assert read(name, data)["text"] == "Fee\t\t500¹"


def test_a_filled_form_field_is_read(read):
    field = b"/Annots [<</Subtype/Widget/FT/Tx/V(Acme Ltd)/Rect[200 738 300 752]>>]\n/Contents"
    assert read("a.pdf", pdf(column("Claimant:|Court:")).replace(b"/Contents", field))["text"].startswith(
        "Claimant: Acme Ltd"
    )


def test_a_pdf_that_only_forbids_changes_opens(read):
    assert read("a.pdf", pdf(column("He paid."), password=""))["text"] == "He paid."


def test_docx_changes_tables_and_notes(read):
    changed = f"{run('Rent is ')}<w:del><w:r><w:delText>not </w:delText></w:r></w:del><w:ins>{run('due.')}</w:ins>"
    cells = "".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in ("Deposit", "500"))
    body = paragraph(changed + '<w:r><w:footnoteReference w:id="7"/></w:r>' + run(" It may rise."))
    notes = f'<w:footnote w:id="7">{paragraph("Monthly.")}</w:footnote>'
    result = read("a.docx", docx(f"{body}<w:tbl><w:tr>{cells}</w:tr></w:tbl>", footnotes=notes))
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


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.pdf", pdf(column("He paid."), password="secret"), "it is encrypted"),
        ("a.pdf", pdf(column("He paid."))[:-200], "damaged PDF"),
        ("a.pdf", b"%PDF-1.4 nothing %%EOF", "damaged PDF"),
        ("a.pdf", pdf([]), "it has no text"),
        ("a.pdf", b"", "damaged"),
        ("a.docx", docx(paragraph("He paid."))[:-30], "damaged zip"),
        ("a.docx", docx("<w:p>"), "damaged DOCX"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "it is encrypted"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "save it as DOCX"),
    ],
    ids=range(9),
)
def test_a_bad_file_gets_its_cause(read, name, data, message):
    assert message in read(name, data, fails=True)


@pytest.mark.parametrize(
    ("name", "data", "flag", "value"),
    [
        ("a.html", b"<div>" * 3000 + b"He paid.", "--max-nesting", 4000),
        ("a.docx", docx("<w:sdt>" * 2010 + paragraph("He paid.") + "</w:sdt>" * 2010), "--max-nesting", 2040),
    ],
    ids=["html", "docx"],
)
def test_a_flag_raises_a_limit(read, name, data, flag, value):
    assert flag in read(name, data, fails=True)
    assert read(name, data, flag, value)["text"] == "He paid."


def write_bomb(path):
    if path.suffix == ".html":
        path.write_bytes(b"<div>" * 100_000 + b"He paid.")
    elif path.suffix == ".docx":
        with (
            ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive,
            archive.open("word/document.xml", "w") as part,
        ):
            part.writelines([b" " * 10**7] * 110)
    else:
        packer = zlib.compressobj(1)
        stream = b"".join(map(packer.compress, [b" " * 10**7] * 110)) + packer.flush()
        objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"<</Type/Pages/Kids[3 0 R]>>", b"<</Type/Page/Contents 4 0 R>>"]
        objects.append(b"<</Length %d/Filter/FlateDecode>>\nstream\n%b\nendstream" % (len(stream), stream))
        body = b"".join(b"%d 0 obj\n%b\nendobj\n" % pair for pair in enumerate(objects, 1))
        path.write_bytes(b"%PDF-1.4\n" + body + b"trailer\n<</Root 1 0 R>>\n%%EOF")


@pytest.mark.parametrize("name", ["a.docx", "a.pdf", "a.html"])
def test_a_huge_file_in_a_small_one_is_refused_within_1_gb(tmp_path, name):
    write_bomb(tmp_path / name)
    command = ["bash", "-c", 'ulimit -v 1000000; exec "$@"', "-", sys.executable, "-m", "lexspan", "split", name]
    assert "raises that limit" in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr


def test_real_documents(shared, in_process):
    folder = shared / "data/documents"
    assert "scan with no text layer" in in_process("split", folder / "de_bgh_5StR589-05_scan_no_text.pdf", fails=True)
    opinion = in_process("split", folder / "en_us_opinion.pdf")
    assert "Cite as" not in opinion
    assert "Opinion of the Court" not in opinion
    assert not re.search(r"- \d+ -", in_process("split", folder / "de_bverwg_7C1.14.pdf"))
    assert "\n1.1\tAccess and Use" in in_process("split", folder / "en_commonpaper_csa.docx")
    assert "\nArticle 99\n" in in_process("split", folder / "en_gdpr_eurlex.html")
