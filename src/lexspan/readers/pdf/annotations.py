"""What was typed, stamped, struck out or drawn on a page after it was made."""

from collections.abc import Iterator
from typing import Any

from pypdfium2 import PdfPage, raw

from lexspan.readers.pdf.drawings import Bounds
from lexspan.readers.pdf.forms import EMPTY_BOX, TICKED_BOX, Form, string_from

UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
# These neither add text to the page nor hide any.
IGNORED = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_TEXT, raw.FPDF_ANNOT_UNDERLINE)
TYPED = (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT)
STAMPED = (raw.FPDF_ANNOT_STAMP, raw.FPDF_ANNOT_WATERMARK, raw.FPDF_ANNOT_FREETEXT)
MOST_MARKS = 200  # that a field is compared with


class Annotations:
    """Those of one page, with their boxes in the file's coordinates.

    An entry is read from its value. A stamp is read from its appearance, as a page is. So is an entry that something
    was drawn over, since only a part of it may show.
    """

    def __init__(self, page: PdfPage, form: Form) -> None:
        self.entries: list[tuple[str, Bounds]] = []  # what was typed, chosen or ticked
        self.stamps: set[int] = set()  # their indices
        self.strikes: list[Bounds] = []
        self.covers: list[Bounds] = []  # of all that may hide text
        self._page = page
        self._marks: dict[int, Bounds] = {}  # the covers that are not typed, by their indices
        for index, annotation in annotations_on(page):
            kind = raw.FPDFAnnot_GetSubtype(annotation)
            if kind in IGNORED or raw.FPDFAnnot_GetFlags(annotation) & UNSEEN:
                continue
            if kind == raw.FPDF_ANNOT_STRIKEOUT:
                self.strikes += marked_boxes(annotation)
                continue
            self.covers.append(box := box_of(annotation))
            text = typed_text(annotation, kind, form)
            may_be_stamp = self._is_drawn_over(text, box) if text else kind in STAMPED or is_signature(annotation)
            if may_be_stamp and has_text(annotation):
                self.stamps.add(index)
            elif text:
                self.entries.append((text, box))
            if kind not in TYPED and len(self._marks) < MOST_MARKS:
                self._marks[index] = box

    def _is_drawn_over(self, text: str, box: Bounds) -> bool:
        return text not in (TICKED_BOX, EMPTY_BOX) and any(overlap(box, mark) for mark in self._marks.values())

    def hide_stamps(self) -> None:
        for index, annotation in annotations_on(self._page):
            if index in self.stamps:
                raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)

    def flatten_stamps(self) -> bool:
        """Makes the stamps and what may cover them the page's last object, when it is next loaded from memory."""
        for index, annotation in annotations_on(self._page):
            if index not in self.stamps and index not in self._marks:
                raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
        box = self._page.get_bbox()
        self._page.set_mediabox(*box)  # flattening would forget boxes that the page inherits
        self._page.set_cropbox(*box)
        return bool(raw.FPDFPage_Flatten(self._page, raw.FLAT_NORMALDISPLAY) == raw.FLATTEN_SUCCESS)


def annotations_on(page: PdfPage) -> Iterator[tuple[int, Any]]:
    """From the topmost down, with their indices."""
    for index in reversed(range(raw.FPDFPage_GetAnnotCount(page))):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        try:
            yield index, annotation
        finally:
            raw.FPDFPage_CloseAnnot(annotation)


def typed_text(annotation: Any, kind: int, form: Form) -> str:
    text = ""
    if kind == raw.FPDF_ANNOT_WIDGET:
        text = form.value_of(annotation)
    elif kind == raw.FPDF_ANNOT_FREETEXT:
        text = string_from(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
    return " ".join(text.split())


def is_signature(annotation: Any) -> bool:
    return string_from(raw.FPDFAnnot_GetStringValue, annotation, b"FT") == "Sig"


def has_text(annotation: Any) -> bool:
    """Whether its appearance has."""
    waiting = [raw.FPDFAnnot_GetObject(annotation, at) for at in range(raw.FPDFAnnot_GetObjectCount(annotation))]
    while waiting and raw.FPDFPageObj_GetType(waiting[-1]) != raw.FPDF_PAGEOBJ_TEXT:
        drawn = waiting.pop()
        waiting += (raw.FPDFFormObj_GetObject(drawn, at) for at in range(raw.FPDFFormObj_CountObjects(drawn)))
    return bool(waiting)


def box_of(annotation: Any) -> Bounds:
    raw.FPDFAnnot_GetRect(annotation, box := raw.FS_RECTF())
    return min(box.left, box.right), max(box.top, box.bottom), max(box.left, box.right), min(box.top, box.bottom)


def marked_boxes(annotation: Any) -> list[Bounds]:
    boxes = []
    for number in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, number, quad := raw.FS_QUADPOINTSF())
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        boxes.append((min(xs), max(ys), max(xs), min(ys)))
    return boxes or [box_of(annotation)]


def overlap(one: Bounds, other: Bounds) -> bool:
    return max(one[0], other[0]) < min(one[2], other[2]) and max(one[3], other[3]) < min(one[1], other[1])
