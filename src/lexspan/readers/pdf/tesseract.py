"""Runs Tesseract on a picture, and turns its hOCR output into pieces of lines."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from lxml import etree

from lexspan.languages.data import languages
from lexspan.readers.pdf.line import Line
from lexspan.text.errors import InputError, MissingExtraError

DPI = 300
LONGEST_WAIT = 600  # seconds for a page
WIDE = 0.8  # sizes of type: a gap that may part columns or cells
BELOW_DOLLAR, BELOW_FIGURE = 0.19, 0.12  # of a sign's height above the baseline
INSTALL = "on Debian or Ubuntu, run apt install {}; on macOS, brew install tesseract tesseract-lang"


def installed_packs(name: str) -> list[str]:
    """Tesseract's data for the languages that lexspan knows. At least one must be installed."""
    if not shutil.which("tesseract"):
        raise MissingExtraError(f"OCR of {name} needs the program tesseract: {INSTALL.format('tesseract-ocr')}")
    listing = subprocess.run(
        ["tesseract", "--list-langs"], capture_output=True, text=True, errors="replace", check=False
    )
    packs = sorted({language.tesseract for language in languages().values()}.intersection(listing.stdout.split()))
    if not packs:
        how = INSTALL.format("tesseract-ocr-eng, or the like")
        raise MissingExtraError(f"OCR of {name} needs Tesseract's data for its language: {how}")
    return packs


def hocr_lines(picture: bytes, packs: list[str], name: str, number: int) -> list[etree._Element]:
    command = ["tesseract", "-", "-", "--dpi", str(DPI), "--psm", "1", "-l", "+".join(packs)]
    command += ["-c", "tessedit_create_hocr=1"]
    environment = {"OMP_THREAD_LIMIT": "1", **os.environ}  # its threads slow it down on a busy machine
    try:
        result = subprocess.run(
            command, input=picture, capture_output=True, env=environment, timeout=LONGEST_WAIT, check=True
        )
        return list(etree.fromstring(result.stdout).xpath("//*[*[@class='ocrx_word']]"))
    except (subprocess.SubprocessError, etree.XMLSyntaxError) as error:
        raise InputError(f"{name}: Tesseract failed on page {number} ({type(error).__name__})") from error


def median_of(key: str, elements: list[etree._Element]) -> float:
    """Of a property's first number, which is 0 where it is absent."""
    return median([properties_of(element).get(key, [0])[0] for element in elements] or [0])


def properties_of(element: etree._Element) -> dict[str, list[float]]:
    """From a title such as "bbox 10 20 300 44; x_size 24"."""
    entries = (entry.split() for entry in element.get("title").split(";"))
    return {key: [float(value) for value in values] for key, *values in entries}


def pieces_of(line: etree._Element, page: int, scale: float, slope: float) -> Iterator[Line]:
    """Cuts a line at its wide gaps. `slope` is that of a skewed page, and is taken out of the places."""
    own = properties_of(line)
    left, top, _, bottom = own["bbox"]
    y = bottom + own.get("baseline", [0, 0])[1] - slope * left
    size = max(own.get("x_size", [bottom - top])[0], 1)
    words = [(text, properties_of(word)["bbox"]) for word in line if (text := "".join(word.itertext()).strip())]
    for at, ((text, box), (following, _)) in enumerate(pairwise(words)):
        if following[0].isdigit() and is_section_sign(text, box, own):
            words[at] = "§" * len(text), box
    cuts = [at for at in range(1, len(words)) if words[at][1][0] - words[at - 1][1][2] > WIDE * size]
    for start, end in pairwise([0, *cuts, len(words)] if words else []):
        left, right = words[start][1][0] + slope * y, words[end - 1][1][2] + slope * y
        text = " ".join(text for text, _ in words[start:end])
        yield Line(text, page, left / scale, right / scale, y / scale, size / scale)


def is_section_sign(text: str, box: list[float], line: dict[str, list[float]]) -> bool:
    """Tesseract reads most section signs as $ or 8, but those do not reach as far below the baseline."""
    if len(text) > 2 or text.strip("§$8S") or "baseline" not in line:
        return False
    (left, top, _, bottom), (slope, offset) = box, line["baseline"]
    baseline = line["bbox"][3] + offset + slope * (left - line["bbox"][0])
    return bottom - baseline > (BELOW_DOLLAR if "$" in text else BELOW_FIGURE) * (baseline - top)
