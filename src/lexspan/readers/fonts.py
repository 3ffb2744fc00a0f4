"""Turns the codes of a symbol font into the characters that they show."""

import re

from lexspan.readers.symbols import SYMBOL, WINGDINGS, WINGDINGS_2
from lexspan.text.warnings import DocumentWarning

FONTS = {"symbol": SYMBOL, "wingdings": WINGDINGS, "wingdings 2": WINGDINGS_2, "wingdings 3": {}, "webdings": {}}
BOXES = "☐☑☒"
UNKNOWN = "\ufffd"
CODE = re.compile("[!-\x9f\xa1-\xff\uf020-\uf0ff]")
PRIVATE_CODE = re.compile("[\uf020-\uf0ff]")


def shown_in(font: str, text: str) -> str:
    if (characters := FONTS.get(font.lower())) is None:
        return text if text.isascii() else PRIVATE_CODE.sub(UNKNOWN, text)
    return CODE.sub(lambda found: characters.get(ord(found[0]) & 0xFF, UNKNOWN), text)


def warn_of_unknown(text: str, warnings: list[DocumentWarning]) -> None:
    if UNKNOWN in text:
        warnings.append(
            DocumentWarning(f"a character that could not be read is written as {UNKNOWN}", "unknown_characters")
        )


def symbol(font: str | None, code: str | None) -> str:
    """`code` is hexadecimal."""
    if not re.fullmatch("(?![dD][89a-fA-F]..)[0-9a-fA-F]{2,4}", code or ""):
        return UNKNOWN
    character = chr(int(code or "", 16))
    return UNKNOWN if character < " " else shown_in(font or "wingdings", character)
