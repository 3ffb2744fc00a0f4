"""Turns bytes into text."""

import logging
from collections.abc import Iterable

from lexspan.text.errors import InputError
from lexspan.text.warnings import DocumentWarning

# What chardet may choose from. Each further encoding makes it misread more Windows text that has few accents, and
# those that are written in ASCII, such as UTF-7, would let it misread valid UTF-8.
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "utf-32-be", "utf-32-le")
WINDOWS = tuple(f"cp{page}" for page in (932, 949, *range(1250, 1258)))
ISO = tuple(f"iso8859-{part}" for part in (1, 2, 3, 4, 5, 7, 9, 13, 15, 16))
DOS = tuple(f"cp{page}" for page in (737, 775, 850, 852, 866))
ENCODINGS = (*UNICODE, *WINDOWS, *ISO, *DOS, "mac-roman", "koi8-r", "gb18030", "big5hkscs", "euc_jis_2004")
SURE = 0.8  # chardet's confidence in Unicode or a declared encoding is at least this

log = logging.getLogger(__name__)


def decode(data: bytes, place: str) -> str:
    """For a file that becomes no Document, such as a configuration. A guess at its encoding is logged."""
    text, warnings = decode_with_warnings(data, place)
    log_warnings(warnings, place)
    return text


def decode_with_warnings(data: bytes, place: str) -> tuple[str, list[DocumentWarning]]:
    encoding, warnings = detect_encoding(data, place)
    return decode_as(encoding, data, place), warnings


def decode_as(encoding: str, data: bytes, place: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise InputError(f"{place}: not plain text, or damaged {encoding}; save it as UTF-8") from error


def detect_encoding(data: bytes, place: str) -> tuple[str, list[DocumentWarning]]:
    """The encoding that chardet finds, with a warning if that is a guess."""
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=ENCODINGS, prefer_superset=True, compat_names=False
    )
    encoding, warnings = found["encoding"], []
    if encoding is None and b"\0" in data:
        raise InputError(f"{place}: not plain text, but a binary file")
    if encoding and found["confidence"] < SURE and not data.isascii():
        message = f"not UTF-8, so read as {encoding}; if its accents look wrong, save it as UTF-8"
        warnings.append(DocumentWarning(message, "guessed_encoding"))
    return encoding or "utf-8", warnings  # chardet names none for ASCII with many control characters


def log_warnings(warnings: Iterable[DocumentWarning], place: str) -> None:
    for warning in warnings:
        log.warning("%s: %s", place, warning)
