"""Reads what was typed, chosen or ticked in a PDF's form fields."""

import ctypes
from collections.abc import Callable
from functools import cached_property
from typing import Any

from pypdfium2 import PdfDocument, raw

from lexspan.readers.pdf.drawings import Bounds
from lexspan.readers.pdf.line import Line

BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
LISTS = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
TICKED_BOX, EMPTY_BOX = "☑", "☐"


class Form:
    """PDFium's form environment is started only once a field is found."""

    def __init__(self, file: PdfDocument) -> None:
        self._file, self._settings = file, raw.FPDF_FORMFILLINFO(version=1)

    @cached_property
    def _handle(self) -> Any:
        return raw.FPDFDOC_InitFormFillEnvironment(self._file, self._settings)

    def close(self) -> None:
        if "_handle" in vars(self):
            raw.FPDFDOC_ExitFormFillEnvironment(self._handle)

    def value_of(self, widget: Any) -> str:
        """A password gives none, as a viewer shows none."""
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
        if kind in BOXES:
            return tick_of(widget)
        if kind in LISTS:
            options = range(raw.FPDFAnnot_GetOptionCount(form, widget))
            if chosen := [option for option in options if raw.FPDFAnnot_IsOptionSelected(form, widget, option)]:
                return ", ".join(string_from(raw.FPDFAnnot_GetOptionLabel, form, widget, option) for option in chosen)
        return string_from(raw.FPDFAnnot_GetFormFieldValue, form, widget)


def tick_of(widget: Any) -> str:
    state = string_from(raw.FPDFAnnot_GetStringValue, widget, b"AS")
    if not state:
        return ""
    return EMPTY_BOX if state == "Off" else TICKED_BOX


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
