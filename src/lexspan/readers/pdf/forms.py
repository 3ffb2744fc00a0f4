"""What was typed, chosen, ticked and struck on a PDF after it was made: its form fields and annotations."""

import ctypes
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from pypdfium2 import PdfDocument, PdfPage, raw

from lexspan.readers.pdf.drawings import Bounds
from lexspan.readers.pdf.line import Line

UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
TICKED = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
CHOSEN = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
# Notes, links and the like, whose boxes hide no text.
CLEAR = (
    raw.FPDF_ANNOT_LINK,
    raw.FPDF_ANNOT_POPUP,
    raw.FPDF_ANNOT_TEXT,
    raw.FPDF_ANNOT_UNDERLINE,
    raw.FPDF_ANNOT_STRIKEOUT,
)


class Form:
    """Reads the values of a file's fields."""

    def __init__(self, file: PdfDocument) -> None:
        self._file, self._settings = file, raw.FPDF_FORMFILLINFO(version=1)

    @cached_property
    def _handle(self) -> Any:
        return raw.FPDFDOC_InitFormFillEnvironment(self._file, self._settings)

    def close(self) -> None:
        if "_handle" in vars(self):
            raw.FPDFDOC_ExitFormFillEnvironment(self._handle)

    def value_of(self, widget: Any) -> str:
        form = self._handle
        kind = raw.FPDFAnnot_GetFormFieldType(form, widget)
        flags = raw.FPDFAnnot_GetFormFieldFlags(form, widget) if kind >= 0 else number_at(widget, b"Ff")
        if flags & raw.FPDF_FORMFLAG_TEXT_PASSWORD:
            return ""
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


class Annotations:
    """Those of one page, with their boxes in the file's coordinates."""

    def __init__(self, page: PdfPage, form: Form) -> None:
        self.entries: list[tuple[str, Bounds]] = []  # what was typed, chosen or ticked
        self.strikes: list[Bounds] = []
        self.covers: list[Bounds] = []  # of all that may hide text
        self.has_stamps = False
        for annotation in annotations_on(page):
            kind, text = raw.FPDFAnnot_GetSubtype(annotation), ""
            if kind == raw.FPDF_ANNOT_STRIKEOUT:
                self.strikes += marked_boxes(annotation)
            if kind in CLEAR:
                continue
            self.covers.append(box_of(annotation))
            if is_stamp(annotation):
                self.has_stamps = True
            elif kind == raw.FPDF_ANNOT_WIDGET:
                text = form.value_of(annotation)
            elif kind == raw.FPDF_ANNOT_FREETEXT:
                text = string_from(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
            if text.strip():
                self.entries.append((" ".join(text.split()), box_of(annotation)))


def is_stamp(annotation: Any) -> bool:
    """Whether it has a text that only its appearance gives, as a stamp or a digital signature has."""
    kind = raw.FPDFAnnot_GetSubtype(annotation)
    if kind == raw.FPDF_ANNOT_WIDGET:
        may_be = string_from(raw.FPDFAnnot_GetStringValue, annotation, b"FT") == "Sig"
    elif kind == raw.FPDF_ANNOT_FREETEXT:
        may_be = not string_from(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
    else:
        may_be = kind in (raw.FPDF_ANNOT_STAMP, raw.FPDF_ANNOT_WATERMARK)
    return may_be and has_text(annotation)


def flatten_stamps(page: PdfPage) -> bool:
    """Makes the stamps a part of the page when it is next loaded, in memory only. Returns whether there were any."""
    for annotation in annotations_on(page, unseen=True):
        if raw.FPDFAnnot_GetFlags(annotation) & UNSEEN or not is_stamp(annotation):
            raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
    return bool(raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY) == raw.FLATTEN_SUCCESS)


def hide_stamps(page: PdfPage) -> None:
    for annotation in annotations_on(page):
        if is_stamp(annotation):
            raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)


def has_text(annotation: Any) -> bool:
    waiting = [raw.FPDFAnnot_GetObject(annotation, at) for at in range(raw.FPDFAnnot_GetObjectCount(annotation))]
    while waiting and raw.FPDFPageObj_GetType(waiting[-1]) != raw.FPDF_PAGEOBJ_TEXT:
        drawn = waiting.pop()
        waiting += (raw.FPDFFormObj_GetObject(drawn, at) for at in range(raw.FPDFFormObj_CountObjects(drawn)))
    return bool(waiting)


def annotations_on(page: PdfPage, unseen: bool = False) -> Iterator[Any]:
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, number)
        try:
            if unseen or not raw.FPDFAnnot_GetFlags(annotation) & UNSEEN:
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


def number_at(annotation: Any, key: bytes) -> int:
    raw.FPDFAnnot_GetNumberValue(annotation, key, value := ctypes.c_float())
    return int(value.value)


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
