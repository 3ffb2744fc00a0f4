"""Tells a file's format, and hands it to that format's reader."""

import re
from pathlib import Path

from lexspan.core.decoding import decode
from lexspan.core.errors import InputError
from lexspan.core.extras import needs_extra
from lexspan.core.inputs import TEXT, suffix_of
from lexspan.core.limits import Limits
from lexspan.documents.document import Document

HTML = (".html", ".htm", ".xhtml")
FORMATTED = (".pdf", ".docx", *HTML)
OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # the container of a .doc, and of an encrypted DOCX
HTML_OPENING = re.compile(rb"(?i)(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)\b")


def read_document(data: bytes, name: str, limits: Limits) -> Document:
    document = extract(data, name, limits)
    document.fields = {"id": name, "text": document.text}
    return document


def extract(data: bytes, name: str, limits: Limits) -> Document:
    """By its first bytes where they tell, else by its suffix."""
    suffix = suffix_of(Path(name))
    if data.startswith(OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError(f"{name}: it is encrypted; save a copy with no password")
        raise InputError(f"{name}: an old Office file, such as a .doc; save it as DOCX")
    with needs_extra("documents", f"reading {name}"):
        if data.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
            from lexspan.documents.pdf import read_pdf

            return read_pdf(data, name, limits)
        if data.startswith(b"PK\x03\x04"):
            from lexspan.documents.docx import read_docx

            return Document(read_docx(data, name, limits))
        if suffix in (".pdf", ".docx"):
            raise InputError(f"{name}: damaged: it does not start as a {suffix[1:].upper()} does")
        if suffix in HTML or (suffix not in TEXT and HTML_OPENING.match(data[:1024])):
            from lexspan.documents.html import read_html

            return Document(read_html(data, name, limits))
    return Document(decode(data, name))
