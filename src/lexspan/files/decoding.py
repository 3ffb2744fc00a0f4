"""Turns bytes into text."""

from bs4 import UnicodeDammit

from lexspan.text.errors import InputError


def decode(data: bytes, place: str, legacy: str = "windows-1252") -> str:
    """By its byte order mark, else as UTF-8, else in the legacy encoding."""
    decoded = UnicodeDammit(data, user_encodings=["utf-8", legacy])
    text = decoded.unicode_markup or ""
    if "\0" in text:
        raise InputError(f"{place}: not plain text: a binary file, or UTF-16 with no byte order mark")
    is_unicode = decoded.original_encoding == (decoded.detector.sniffed_encoding or "utf-8")
    is_legacy = decoded.original_encoding == legacy and not is_damaged_utf8(data)
    if text and (decoded.contains_replacement_characters or not (is_unicode or is_legacy)):
        raise InputError(f"{place}: not text in UTF-8, UTF-16 or Windows-1252, or in a mix of them; save it as UTF-8")
    return text


def is_damaged_utf8(data: bytes) -> bool:
    """As a legacy encoding takes nearly any bytes, it would garble each accent of UTF-8 that has one stray byte."""
    valid = len(data.decode(errors="ignore"))
    invalid = len(data.decode(errors="replace")) - valid
    return valid - len(data.decode("ascii", "ignore")) >= invalid
