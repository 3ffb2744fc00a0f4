"""Hands a file to its format's reader."""

import logging
from os import PathLike
from pathlib import Path

from lexspan.files.decoding import decode_with_warnings
from lexspan.files.inputs import read_bytes, suffix_of
from lexspan.files.limits import LIMITS, MB, Limits
from lexspan.readers.formats import format_of
from lexspan.text.document import Document
from lexspan.text.errors import InputError

LONGEST_PATH = 4096

log = logging.getLogger(__name__)


def read_source(source: object, ocr: bool, name: str = "the given bytes") -> Document:
    """Its warnings are logged too, lest a program never look at them."""
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
        if len(data) > LIMITS.max_file_size * MB:
            raise LIMITS.breach("max_file_size", name)
    elif isinstance(source, str | PathLike):
        name = str(Path(source))
        if len(name) > LONGEST_PATH or "\n" in name or "\0" in name:
            raise InputError("read takes a file's path or its bytes; a text can go to split or chunk as it is")
        data = read_bytes(Path(source).absolute(), LIMITS, name)
    else:
        raise InputError(f"read takes a file's path or its bytes, not {type(source).__name__}")
    document = read_document(data, name, LIMITS, ocr)
    for warning in document.warnings:
        log.warning("%s: %s", name, warning)
    return document


def read_document(data: bytes, name: str, limits: Limits, ocr: bool = False) -> Document:
    file_format = format_of(data, suffix_of(Path(name)), name)
    if file_format == "text":
        text, warnings = decode_with_warnings(data, name)
        return Document(text, warnings=warnings)
    # Each reader is slow to import, and most runs need only one.
    if file_format == "mail":
        from lexspan.readers.mail import read_mail

        return read_mail(data, name, limits)
    if file_format == "pdf":
        from lexspan.readers.pdf.reader import read_pdf

        return read_pdf(data, name, limits, ocr)
    if file_format == "docx":
        from lexspan.readers.docx.reader import read_docx

        return read_docx(data, name, limits)
    if file_format == "xml":
        from lexspan.readers.xml.reader import read_xml

        return read_xml(data, name, limits)
    from lexspan.readers.html.reader import read_html

    return read_html(data, name, limits)
