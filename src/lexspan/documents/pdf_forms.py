"""What was typed and ticked in a PDF's form fields."""

from collections.abc import Iterator

from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import dict_value, list_value, num_value, resolve1
from pdfminer.psparser import LIT
from pdfminer.utils import decode_text

HIDDEN = 2  # among an annotation's flags


def filled_fields(page: PDFPage) -> Iterator[tuple[str, float, float, float]]:
    """Each one's text, its left and right edges, and its foot, counted down from the top."""
    left, _, _, top = page.mediabox
    for own in map(dict_value, list_value(page.annots or [])):
        field = {key: resolve1(value) for key, value in {**dict_value(own.get("Parent", {})), **own}.items()}
        if field.get("Subtype") is not LIT("Widget") or int(num_value(field.get("F", 0))) & HIDDEN:
            continue
        if field.get("FT") is LIT("Btn") and "AS" in field:
            text = "☐" if field["AS"] is LIT("Off") else "☑"
        else:
            text = " ".join(decode_text(field["V"]).split()) if isinstance(field.get("V"), bytes) else ""
        if text and len(box := list(map(num_value, list_value(field.get("Rect", []))))) == 4:
            yield text, min(box[::2]) - left, max(box[::2]) - left, top - min(box[1::2]) - 3
