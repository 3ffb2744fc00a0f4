"""Tells a file's format: by its first bytes where they tell, else by its suffix."""

import re
from typing import Literal

from lexspan.files.inputs import OLD_OFFICE, TEXT, ZIP
from lexspan.text.errors import InputError

Format = Literal["pdf", "docx", "html", "xml", "mail", "text"]
HTML = (".html", ".htm", ".xhtml")
FORMATTED = (".pdf", ".docx", ".eml", ".xml", *HTML)
HEAD = 1024  # bytes, within which a PDF's header must stand
# The others that users bring, by how they open.
UNREAD = {
    rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis\.opendocument": "OpenDocument, such as ODT; save it as DOCX",
    rb"PK\x03\x04.{26}mimetypeapplication/epub": "EPUB; save it as HTML or PDF",
    re.escape(OLD_OFFICE): "DOC or another old Office format; save it as DOCX",
    rb"(\xef\xbb\xbf)?\s*\{\\rtf": "RTF; save it as DOCX",
    rb"\xffWPC": "WordPerfect; save it as DOCX",
    rb"\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*": "a picture; save it as PDF, and read that with OCR",
}
PROLOGUE = r"\s*(<\?.*?>\s*|<!--.*?-->\s*)*+"
HTML_OPENING = re.compile(rf"(?is){PROLOGUE}<(!doctype html|html|head|body|meta|style|div|p|h[1-6]|[ou]l|table)[\s>]")
XML_OPENING = re.compile(rf"(?s)\s*<\?xml\b|{PROLOGUE}<[\w:.-]+\s[^<>]*\bxmlns\b")
# Only a mail program writes these headers. A typed memo opens with "From:" and "Subject:" too, and is plain text.
MAIL_OPENING = re.compile(
    r"(?i)(From .*+\n)?([!-9;-~]++:.*+\n([ \t].*+\n)*+)*?(MIME-Version|Message-ID|Return-Path|Delivered-To):"
)
MAIL_HEADER = re.compile(r"(?im)^(From|To|Subject|Date|Received|MIME-Version|Content-Type):")
MAIL_HEAD = 64 * HEAD  # bytes, as servers put long headers of their own first
OUTLOOK = "Outlook's MSG; save it as EML, HTML or text"


def format_of(data: bytes, suffix: str, name: str) -> Format:
    if data.startswith(OLD_OFFICE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise InputError(f"{name}: it is encrypted; save a copy with no password")
    if data.startswith(OLD_OFFICE) and "__substg1.0_".encode("utf-16-le") in data:
        raise InputError(f"{name}: lexspan does not read {OUTLOOK}")
    for opening, cause in UNREAD.items():
        if re.match(opening, data, re.DOTALL):
            raise InputError(f"{name}: lexspan does not read {cause}")
    if data.startswith(ZIP):
        return "docx"
    if data.startswith(b"%PDF-") or (b"%PDF-" in data[:HEAD] and (suffix == ".pdf" or b"endobj" in data)):
        return "pdf"
    if suffix in (".pdf", ".docx"):
        raise InputError(f"{name}: damaged: it does not start as a {suffix[1:].upper()} does")
    head = data[:MAIL_HEAD].replace(b"\0", b"").decode("ascii", "ignore")  # tags and headers are ASCII in any encoding
    if MAIL_HEADER.search(head) if suffix == ".eml" else suffix not in TEXT and MAIL_OPENING.match(head):
        return "mail"
    head = head[: 4 * HEAD]
    if suffix in HTML or (suffix not in TEXT and HTML_OPENING.match(head)):
        return "html"
    if suffix == ".xml" or XML_OPENING.match(head):
        return "xml"
    return "text"
