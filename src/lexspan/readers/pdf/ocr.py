"""Reads a page from its picture, with Tesseract."""

import math
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from statistics import median

from lxml import etree

from lexspan.readers.pdf.line import Line
from lexspan.readers.pdf.pages import Page, opened
from lexspan.text.errors import InputError, MissingExtraError

LANGUAGES = ("deu", "eng", "fra", "ita", "por", "spa")
DPI, POINTS_IN_INCH = 300, 72
MOST_PIXELS = 40_000_000  # a larger sheet is read at fewer dots an inch
LONGEST_WAIT = 600  # seconds for a page
WIDE = 0.8  # sizes of type: a gap that may part columns or cells
BELOW_DOLLAR, BELOW_FIGURE = 0.19, 0.12  # of a sign's height above the baseline
INSTALL = "on Debian or Ubuntu, run apt install {}; on macOS, brew install tesseract tesseract-lang"


def check_engine(name: str) -> None:
    packages = [f"tesseract-ocr-{language}" for language in LANGUAGES]
    if not shutil.which("tesseract"):
        how = INSTALL.format(" ".join(["tesseract-ocr", *packages]))
        raise MissingExtraError(f"OCR of {name} needs the program tesseract: {how}")
    installed = subprocess.run(
        ["tesseract", "--list-langs"], capture_output=True, text=True, errors="replace", check=False
    ).stdout.split()
    if missing := [language for language in (*LANGUAGES, "osd") if language not in installed]:
        how = INSTALL.format(" ".join(f"tesseract-ocr-{language}" for language in missing))
        raise MissingExtraError(f"OCR of {name} needs Tesseract's data for {', '.join(missing)}: {how}")


def recognised(data: bytes, name: str, number: int) -> Page:
    """A page that was scanned on its side or upside down is turned, and read again."""
    picture, scale, height = picture_of(data, name, number, 0)
    lines = hocr_lines(picture, name, number)
    angle = median([properties_of(line).get("textangle", [0])[0] for line in lines] or [0])
    if angle in (90, 180, 270):
        picture, scale, height = picture_of(data, name, number, int(angle))
        lines = hocr_lines(picture, name, number)
    slope = median([properties_of(line).get("baseline", [0])[0] for line in lines] or [0])
    pieces = [piece for line in lines for piece in pieces_of(line, number, scale, slope)]
    for order, piece in enumerate(pieces):
        piece.order = order
    return Page(number, height, pieces, is_recognised=True)


def picture_of(data: bytes, name: str, number: int, rotation: int) -> tuple[bytes, float, float]:
    """As a PGM file, with its pixels to a point and its height in points."""
    with opened(data, name) as file, closing(file[number - 1]) as page:
        scale = min(DPI / POINTS_IN_INCH, math.sqrt(MOST_PIXELS / max(math.prod(page.get_size()), 1)))
        with closing(page.render(scale, rotation=rotation, grayscale=True)) as bitmap:
            picture = b"P5 %d %d 255\n%b" % (bitmap.stride, bitmap.height, bytes(bitmap.buffer))
            return picture, scale, bitmap.height / scale


def hocr_lines(picture: bytes, name: str, number: int) -> list[etree._Element]:
    command = ["tesseract", "-", "-", "--dpi", str(DPI), "--psm", "1", "-l", "+".join(LANGUAGES)]
    command += ["-c", "tessedit_create_hocr=1"]
    environment = {"OMP_THREAD_LIMIT": "1", **os.environ}  # its threads slow it down on a busy machine
    try:
        result = subprocess.run(
            command, input=picture, capture_output=True, env=environment, timeout=LONGEST_WAIT, check=True
        )
        return list(etree.fromstring(result.stdout).xpath("//*[*[@class='ocrx_word']]"))
    except (subprocess.SubprocessError, etree.XMLSyntaxError) as error:
        raise InputError(f"{name}: Tesseract failed on page {number} ({type(error).__name__})") from error


def properties_of(element: etree._Element) -> dict[str, list[float]]:
    """From a title such as "bbox 10 20 300 44; x_size 24"."""
    entries = (entry.split() for entry in element.get("title").split(";"))
    return {key: [float(value) for value in values] for key, *values in entries}


def pieces_of(line: etree._Element, page: int, scale: float, slope: float) -> Iterator[Line]:
    """The page's slope is taken out of their places."""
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
    """Tesseract's German takes most for $ or 8, which do not reach as far below the baseline."""
    if len(text) > 2 or text.strip("§$8S") or "baseline" not in line:
        return False
    (left, top, _, bottom), (slope, offset) = box, line["baseline"]
    baseline = line["bbox"][3] + offset + slope * (left - line["bbox"][0])
    return bottom - baseline > (BELOW_DOLLAR if "$" in text else BELOW_FIGURE) * (baseline - top)
