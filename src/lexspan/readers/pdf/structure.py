"""Opens a PDF with pikepdf, for what PDFium does not tell: the kind of file, its layers, its size and its damage."""

import io
from typing import Any, NamedTuple

import pikepdf

from lexspan.files.limits import MB, Limits
from lexspan.readers.pdf.objects import Objects, as_list, entries_of
from lexspan.text.errors import InputError


class Structure(NamedTuple):
    is_damaged: list[bool]  # for each page
    hides_layers: bool


def structure_of(data: bytes, name: str, limits: Limits) -> Structure:
    """Refuses a file that needs a password, unpacks past the limit, or keeps its text elsewhere than on its pages."""
    room = limits.max_unpacked_size * MB
    former = pikepdf.settings.set_qpdf_limits(flate_max_memory=room, run_length_max_memory=room, png_max_memory=room)
    try:
        with pikepdf.open(io.BytesIO(data)) as file:
            check_kind(catalog := entries_of(file.Root), name)
            objects = Objects(file, name, limits)
            return Structure([not objects.is_sound_page(page.obj) for page in file.pages], hides_layers(catalog))
    except pikepdf.PasswordError as error:
        raise InputError(f"{name}: it is encrypted; save a copy with no password") from error
    except (pikepdf.PikepdfError, RuntimeError) as error:
        raise InputError(f"{name}: damaged PDF: its pages cannot be found") from error
    finally:
        pikepdf.settings.set_qpdf_limits(**former)  # type: ignore[arg-type]


def check_kind(catalog: dict[str, Any], name: str) -> None:
    """The pages of these files only ask for another viewer. An XFA form that has ordinary fields too can be read."""
    if catalog.get("/Collection") is not None:
        raise InputError(f"{name}: it is a PDF portfolio; save the files in it, and read those")
    form = entries_of(catalog.get("/AcroForm"))
    if "/XFA" in form and (catalog.get("/NeedsRendering") is True or not as_list(form.get("/Fields"))):
        raise InputError(f"{name}: it is an XFA form; open it in Adobe Reader, and print it to a new PDF")


def hides_layers(catalog: dict[str, Any]) -> bool:
    """Whether any layer is off when the file is opened, or is meant for printing only."""
    layers = entries_of(catalog.get("/OCProperties"))
    default = entries_of(layers.get("/D"))
    usages = [entries_of(entries_of(layer).get("/Usage")) for layer in as_list(layers.get("/OCGs"))]
    states = [default.get("/BaseState"), *(entries_of(usage.get("/View")).get("/ViewState") for usage in usages)]
    return bool(as_list(default.get("/OFF"))) or pikepdf.Name.OFF in states
