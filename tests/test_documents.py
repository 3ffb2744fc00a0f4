"""PDF, DOCX and HTML through lexspan split."""

import re
import subprocess
import sys
import zlib
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from files import docx, paragraph, run
from pdfs import column, pdf

STRUCK = "<w:r><w:rPr><w:strike/></w:rPr><w:t>3</w:t></w:r>"
MARK = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>1</w:t></w:r>'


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
