"""What was typed, chosen, ticked and struck on a PDF after it was made: its form fields and annotations."""

import ctypes
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from pypdfium2 import PdfDocument, PdfPage, raw

from lexspan.readers.pdf.drawings import Bounds, Drawings
from lexspan.readers.pdf.line import Line

UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
TICKED = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
CHOSEN = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)


class Form:
    def __init__(self, file: PdfDocument) -> None:
        self._file, self._settings = file, raw.FPDF_FORMFILLINFO(version=1)

    @cached_property
    def _handle(self) -> Any:
        return raw.FPDFDOC_InitFormFillEnvironment(self._file, self._settings)

    def close(self) -> None:
        if "_handle" in vars(self):
            raw.FPDFDOC_ExitFormFillEnvironment(self._handle)

    def entries_on(self, page: PdfPage, drawings: Drawings) -> list[tuple[str, Bounds]]:
        """What an annotation strikes out is added to the drawings."""
        entries = []
        for annotation in annotations_on(page):
            kind, text = raw.FPDFAnnot_GetSubtype(annotation), ""
            if kind == raw.FPDF_ANNOT_WIDGET:
                text = self._value_of(annotation)
            elif kind == raw.FPDF_ANNOT_FREETEXT:
                text = string_from(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
            elif kind == raw.FPDF_ANNOT_STRIKEOUT:
                for box in marked_boxes(annotation):
                    drawings.strike(box)
            if text.strip():
                entries.append((" ".join(text.split()), drawings.level(box_of(annotation))))
        return entries

    def _value_of(self, widget: Any) -> str:
        form = self._handle
        kind = raw.FPDFAnnot_GetFormFieldType(form, widget)
        if kind < 0:  # the file's list of fields lacks it
            kind_name = string_from(raw.FPDFAnnot_GetStringValue, widget, b"FT")
            if kind_name == "Btn" or raw.FPDFAnnot_HasKey(widget, b"AS"):
                return tick_of(widget)
            return string_from(raw.FPDFAnnot_GetStringValue, widget, b"V")
        if kind in TICKED:
            return tick_of(widget)
        if kind in CHOSEN:
            options = range(raw.FPDFAnnot_GetOptionCount(form, widget))
            if chosen := [option for option in options if raw.FPDFAnnot_IsOptionSelected(form, widget, option)]:
                return ", ".join(string_from(raw.FPDFAnnot_GetOptionLabel, form, widget, option) for option in chosen)
        return string_from(raw.FPDFAnnot_GetFormFieldValue, form, widget)


def annotations_on(page: PdfPage) -> Iterator[Any]:
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, number)
        try:
            if not raw.FPDFAnnot_GetFlags(annotation) & UNSEEN:
                yield annotation
        finally:
            raw.FPDFPage_CloseAnnot(annotation)


def tick_of(widget: Any) -> str:
    state = string_from(raw.FPDFAnnot_GetStringValue, widget, b"AS")
    if not state:
        return ""
    return "☐" if state == "Off" else "☑"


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


def string_from(function: Callable[..., int], *arguments: object) -> str:
    """PDFium tells the size on a first call, and writes the string on a second."""
    size = function(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    function(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return buffer.raw.decode("utf-16-le", "replace").replace("\0", "")


def line_of(text: str, box: Bounds, page: int, size: float) -> Line:
    """Its text stands in the middle of a low box, and at the top of a high one."""
    left, top, right, bottom = box
    y = (top + bottom) / 2 + size / 3 if bottom - top < 3 * size else top + size
    return Line(text, page, left, min(right, left + len(text) * size / 2), y, size)
