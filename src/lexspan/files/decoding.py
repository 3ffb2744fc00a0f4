"""Turns bytes into text."""

import logging

from lexspan.text.errors import InputError

# What chardet may choose from. Each further encoding makes it misread more Windows text that has few accents, and
# those that are written in ASCII, such as UTF-7, would let it misread valid UTF-8.
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "utf-32-be", "utf-32-le")
WINDOWS = tuple(f"cp{page}" for page in (932, 949, *range(1250, 1258)))
ISO = tuple(f"iso8859-{part}" for part in (1, 2, 3, 5, 7, 9, 13, 15, 16))
ENCODINGS = (*UNICODE, *WINDOWS, *ISO, "cp850", "mac-roman", "koi8-r", "gb18030", "big5hkscs", "euc_jis_2004")
SURE = 0.8  # chardet's confidence in Unicode or a declared encoding is at least this

log = logging.getLogger(__name__)


def decode(data: bytes, place: str, encoding: str | None = None) -> str:
    """Decode in the encoding that is given, or else in the one that chardet finds."""
    encoding = encoding or detect_encoding(data, place)
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise InputError(f"{place}: not plain text, or damaged {encoding}; save it as UTF-8") from error


def detect_encoding(data: bytes, place: str) -> str:
    """Ask chardet, and warn if its answer is a guess."""
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=ENCODINGS, prefer_superset=True, compat_names=False
    )
    encoding = found["encoding"]
    if encoding is None and b"\0" in data:
        raise InputError(f"{place}: not plain text, but a binary file")
    if encoding and found["confidence"] < SURE and not data.isascii():
        log.warning("%s: not UTF-8, so read as %s; if its accents look wrong, save it as UTF-8", place, encoding)
    return encoding or "utf-8"  # chardet names none for ASCII with many control characters
