"""Turns bytes into text."""

from bs4 import UnicodeDammit

from lexspan.core.errors import InputError


def decode(data: bytes, place: str, declared: str | None = None) -> str:
    """By its byte order mark, else as UTF-8 if it is valid, else in the encoding that it declares or Windows-1252."""
    if not data:
        return ""
    encodings = list(dict.fromkeys(["utf-8", declared or "utf-8", "windows-1252"]))
    decoded = UnicodeDammit(data, user_encodings=encodings)
    text = decoded.unicode_markup or ""
    if "\0" in text or text.startswith(("%PDF-", "{\\rtf")):
        raise InputError(f"{place}: not plain text: a binary file, RTF, or UTF-16 with no byte order mark")
    tries = 1 if decoded.detector.sniffed_encoding else len(encodings)  # past these, it is guessing
    if decoded.contains_replacement_characters or len(decoded.tried_encodings) > tries:
        raise InputError(f"{place}: not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return text
