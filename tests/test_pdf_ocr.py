"""Reading PDF: pictures of text, and OCR."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from pdfs import block, drawn, picture, scanned, shown
from pypdfium2 import PdfDocument

import lexspan

LISTING = subprocess.getoutput("tesseract --list-langs") if shutil.which("tesseract") else ""
INTRODUCTION = block("|".join(["The parties agree that the schedule below forms a part of this lease."] * 4))
CLAUSE = drawn(
    shown(20, 30, "The deposit is held by the agent.", 14, "Helvetica"), page_entries="/CropBox[0 792 300 842]"
)


def needs(pack):
    return pytest.mark.skipif(pack not in LISTING.split(), reason=f"Tesseract's data for {pack} is not installed")


def with_picture(operators, **entries):
    extra = [picture(CLAUSE), *entries.pop("extra", ())]
    return drawn(operators, extra=extra, resources="/XObject<</Picture 3 0 R>>", **entries)


SCAN = drawn(
    block("Die Gebühr nach § 12 des Gesetzes beträgt für jeden|Antrag $ 8 und 8 500 Euro.", size=12, font="Helvetica")
)


def test_a_scan_is_named_with_the_way_to_read_it():
    assert lexspan.read(scanned(SCAN, cover="See over.")).warnings == [
        "pages that are pictures were not read (read them with --ocr, or ocr=True): 2"
    ]
    with pytest.raises(lexspan.LexspanError, match=r"scan with no text layer.*--ocr"):
        lexspan.read(scanned(SCAN))


@needs("deu")
def test_only_the_scanned_page_is_read_by_ocr():
    document = lexspan.read(scanned(SCAN, cover="See 0ver."), ocr=True)
    assert (
        document.text == "See 0ver.\n\nDie Gebühr nach § 12 des Gesetzes beträgt für jeden Antrag $ 8 und 8 500 Euro."
    )
    assert document.warnings == ["pages that were read by OCR, which may mistake letters and figures: 2"]


@needs("fra")
@needs("osd")
def test_a_scan_on_its_side_is_turned():
    line = "Le preneur répond des dégradations qui surviennent pendant la durée du bail."
    page = drawn(block("|".join([line] * 4), size=12, font="Times-Roman"))
    assert lexspan.read(scanned(page, rotation=90), ocr=True).text.split() == line.split() * 4


def test_a_missing_engine_is_named_only_when_it_is_needed(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert lexspan.read(SCAN, ocr=True).warnings == []
    with pytest.raises(lexspan.LexspanError, match="apt install tesseract-ocr"):
        lexspan.read(scanned(SCAN), ocr=True)


@needs("eng")
def test_ocr_reads_with_the_installed_languages_and_names_one_that_is_missing(monkeypatch, tmp_path):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    with pytest.raises(lexspan.LexspanError, match="needs Tesseract's data"):
        lexspan.read(scanned(SCAN), ocr=True)
    shutil.copy(Path(LISTING.split('"')[1], "eng.traineddata"), tmp_path)
    english = lexspan.read(scanned(CLAUSE), ocr=True)
    assert (english.text, len(english.warnings)) == ("The deposit is held by the agent.", 1)
    assert re.search("German.*tesseract-ocr-deu", lexspan.read(scanned(SCAN), ocr=True).warnings[1])


def test_a_picture_among_text_is_named():
    (warning,) = lexspan.read(with_picture(INTRODUCTION + "q 300 0 0 50 72 600 cm /Picture Do Q")).warnings
    assert warning.code == "unread_picture"
    assert warning.endswith("(read it with --ocr, or ocr=True): 1")


@pytest.mark.parametrize(
    "place",
    ["300 0 0 50 72 770", "120 0 0 40 72 600", "595 0 0 842 0 0"],
    ids=["letterhead", "signature", "background"],
)
def test_other_pictures_are_not_named(place):
    assert lexspan.read(with_picture(f"q {place} cm /Picture Do Q " + INTRODUCTION)).warnings == []


@needs("eng")
@pytest.mark.parametrize("rotation", [0, 90])
def test_ocr_reads_a_picture_in_its_place_and_keeps_the_exact_text_and_fields(rotation):
    page = INTRODUCTION + "q 300 0 0 50 52 600 cm /Picture Do Q " + shown(72, 300, "Signed 0n 1 May by")
    field = "<</Subtype/Widget/T(a)/FT/Tx/V(l. R0e)/Rect[190 538 300 552]>>"
    entries = {"page_entries": f"/Annots[4 0 R]/Rotate {rotation}", "catalog_entries": "/AcroForm<</Fields[4 0 R]>>"}
    text = lexspan.read(with_picture(page, extra=[field], **entries), ocr=True).text
    assert text.count("The parties agree") == 4
    assert text.endswith("lease.\n\nThe deposit is held by the agent.\n\nSigned 0n 1 May by l. R0e")


@needs("deu")
def test_a_real_scan(shared):
    text = lexspan.read(shared / "data/documents/de_bgh_5StR589-05_scan_no_text.pdf", ocr=True).text
    assert re.findall(r"§ (\w+)", text) == ["356a", "349", "349", "243", "265", "132", "349", "1"]
    assert "auf Kosten des Verurteilten zurückgewiesen." in text


@needs("eng")
def test_a_text_layer_that_tesseract_made_keeps_its_characters_beyond_latin_1(tmp_path):
    line = "The tenant’s deposit is €500 for the flat."
    PdfDocument(drawn(shown(72, 100, line, 14, "Times-Roman")))[0].render(3).to_pil().save(tmp_path / "scan.png")
    command = ["tesseract", "scan.png", "scan", "--dpi", "216", "-c", "tessedit_create_pdf=1"]
    subprocess.run(command, cwd=tmp_path, env={**os.environ, "OMP_THREAD_LIMIT": "1"}, check=True)
    document = lexspan.read(tmp_path / "scan.pdf")
    assert ("€500 for the flat." in document.text, document.warnings) == (True, [])


@needs("deu")
@needs("eng")
def test_a_page_is_read_in_the_end_with_only_the_packs_for_its_language(monkeypatch, tmp_path):
    spy = tmp_path / "tesseract"
    spy.write_text(f'#!/bin/sh\necho "$@" >> {tmp_path}/calls\nexec {shutil.which("tesseract")} "$@"\n')
    spy.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    assert "Gebühr" in lexspan.read(scanned(SCAN), ocr=True).text
    assert re.findall(r"-l (\S+)", (tmp_path / "calls").read_text())[-1] == "deu+eng"
