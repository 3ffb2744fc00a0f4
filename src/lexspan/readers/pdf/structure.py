"""Checks a PDF's objects with pikepdf, for what PDFium does not tell: the kind of file, its size and its damage."""

import io
import math
import re
import zlib
from collections import Counter
from typing import Any, NamedTuple
from urllib.parse import unquote

import pikepdf
from pikepdf import Array, Dictionary, Name, Stream

from lexspan.files.limits import MB, Limits
from lexspan.text.errors import InputError

# Keys that lead away from a page's text, or to long arrays of numbers.
SKIPPED = {"/Parent", "/P", "/Annots", "/B", "/AA", "/Thumb", "/Metadata", "/PieceInfo", "/OC", "/Properties"}
SKIPPED |= {"/CIDSet", "/ProcSet", "/Widths", "/W", "/W2", "/Differences", "/FontBBox", "/MediaBox", "/CropBox"}
# Keys without which text is lost or misread. Elsewhere, a reference to nothing is harmless.
NEEDED = {"/Contents", "/Resources", "/Font", "/XObject", "/DescendantFonts", "/Encoding", "/ToUnicode"}
DRAWN = re.compile(rb"(/[^\s/%]*+)(?:\s|%[^\r\n]*+)++Do\b")  # as "/Fm1 Do", which draws a form or a picture
WIPED = bytes(32)  # no page's operators have so many zeros
LZW_GROWTH = 1400  # times, at most. qpdf can limit the other filters, but not this one
# PDFium parses a form anew each time that it is drawn. That takes about 25 bytes of memory for each of its bytes.
MEMORY_PER_BYTE, EMPTY_FORM = 25, 50

Id = tuple[int, int]


class Operators(NamedTuple):
    """What a page's stream or a form draws."""

    size: int
    drawn: Counter[bytes]  # the names of forms and pictures


class Structure(NamedTuple):
    is_damaged: list[bool]  # for each page
    hides_layers: bool


def structure_of(data: bytes, name: str, limits: Limits) -> Structure:
    """Refuses a file that needs a password, unpacks past the limit, or keeps its text elsewhere than on its pages."""
    room = limits.max_unpacked_size * MB
    former = pikepdf.settings.set_qpdf_limits(flate_max_memory=room, run_length_max_memory=room, png_max_memory=room)
    try:
        with pikepdf.open(io.BytesIO(data)) as file:
            check_kind(file.Root, name)
            objects = Objects(file, name, limits)
            return Structure([not objects.is_sound_page(page.obj) for page in file.pages], hides_layers(file.Root))
    except pikepdf.PasswordError as error:
        raise InputError(f"{name}: it is encrypted; save a copy with no password") from error
    except (pikepdf.PikepdfError, RecursionError) as error:
        raise InputError(f"{name}: damaged PDF: its pages cannot be found") from error
    finally:
        pikepdf.settings.set_qpdf_limits(**former)  # type: ignore[arg-type]


def check_kind(catalog: Any, name: str) -> None:
    """The pages of these files only ask for another viewer. An XFA form that has ordinary fields too can be read."""
    if "/Collection" in catalog:
        raise InputError(f"{name}: it is a PDF portfolio; save the files in it, and read those")
    form = dictionary_at(catalog, "/AcroForm")
    if "/XFA" in form and (catalog.get("/NeedsRendering") or not as_list(form.get("/Fields"))):
        raise InputError(f"{name}: it is an XFA form; open it in Adobe Reader, and print it to a new PDF")


def hides_layers(catalog: Any) -> bool:
    """Whether any layer is off when the file is opened, or is meant for printing only."""
    layers = dictionary_at(catalog, "/OCProperties")
    default = dictionary_at(layers, "/D")
    views = [dictionary_at(dictionary_at(layer, "/Usage"), "/View") for layer in as_list(layers.get("/OCGs"))]
    states = [default.get("/BaseState"), *(view.get("/ViewState") for view in views)]
    return bool(as_list(default.get("/OFF"))) or Name.OFF in states


class Objects:
    """Visits each object that the pages need once, and unpacks every stream but the pictures."""

    def __init__(self, file: pikepdf.Pdf, name: str, limits: Limits) -> None:
        self._file, self._breach = file, limits.breach("max_unpacked_size", name)
        self._limit = self._room = limits.max_unpacked_size * MB
        self._is_sound: dict[Id, bool] = {}
        self._operators: dict[Id, Operators] = {}

    def is_sound_page(self, page: Any) -> bool:
        appearances = [dictionary_at(x, "/AP").get("/N") for x in as_list(page.get("/Annots"))]
        for appearance in appearances:
            self._visit(appearance, "/AP")
        is_sound = self._visit(page, "")
        if any("memory limit" in warning for warning in self._file.get_warnings()):
            raise self._breach
        sizes: dict[Id, float] = {}
        streams = [x for x in as_list(page.get("/Contents")) + appearances if isinstance(x, Stream)]
        size = sum(self._drawn_size(stream, dictionary_at(page, "/Resources"), sizes) for stream in streams)
        repeated = size - sum(self._operators[key].size for key in sizes)
        if repeated * MEMORY_PER_BYTE > self._limit:
            raise self._breach
        return is_sound and ("/Resources" in page or not streams)

    def _visit(self, item: Any, key: str) -> bool:
        """Returns whether it is sound, with all that it refers to. `key` is the one under which it was found."""
        if not isinstance(item, Array | Dictionary | Stream):
            return key not in NEEDED or (item is not None and key != "/Contents")
        if item.objgen in self._is_sound:
            return self._is_sound[item.objgen]
        if key == "/XObject" and isinstance(item, Stream) and item.get("/Subtype") == Name.Image:
            return True
        if item.is_indirect:
            self._is_sound[item.objgen] = True  # in case it refers to itself
        if isinstance(item, Stream):
            is_sound = self._unpack(item, key)
        else:  # a stream whose start is wiped out is left as a dictionary
            is_sound = isinstance(item, Array) or (key != "/Contents" and "/Length" not in item)
        if isinstance(item, Array):
            children = [(key, child) for child in item.as_list()]
        else:  # each entry in a list of fonts or forms is needed
            is_list = key in ("/Font", "/XObject") and "/Subtype" not in item
            children = [(key if is_list else own, child) for own, child in item.items() if own not in SKIPPED]
        for own, child in children:
            is_sound &= self._visit(child, own)
        if item.is_indirect:
            self._is_sound[item.objgen] = is_sound
        return is_sound

    def _unpack(self, stream: Any, key: str) -> bool:
        """Counts it towards the limit, and returns whether it is sound."""
        filters, packed = as_list(stream.get("/Filter")), stream.read_raw_bytes()
        if not packed:  # qpdf gives nothing where it cannot find the stream's end
            return not stream.get("/Length")
        packings = [x for x in filters if not str(x).startswith(("/ASCII", "/A85", "/AHx"))]
        if (
            any(str(x).startswith("/LZW") for x in filters)
            and len(packed) * LZW_GROWTH ** len(packings) > 5 * self._limit
        ):
            raise self._breach
        try:
            content = stream.read_bytes(pikepdf.StreamDecodeLevel.specialized)
        except pikepdf.PikepdfError:
            return False
        self._room -= len(content)
        if self._room < 0:
            raise self._breach
        if key in ("/Contents", "/XObject", "/AP"):
            drawn = Counter(DRAWN.findall(content) if b"Do" in content else ())
            self._operators[stream.objgen] = Operators(len(content) + EMPTY_FORM, drawn)
        if filters[-1:] != [Name.FlateDecode] or "/DecodeParms" in stream:
            return bool(filters) or key != "/Contents" or WIPED not in content or b"BI" in content
        if len(filters) > 1:
            packed = Stream(self._file, packed, Filter=Array(filters[:-1])).read_bytes()
        return is_whole(packed, content)

    def _drawn_size(self, stream: Any, resources: Any, sizes: dict[Id, float]) -> float:
        """The size of its operators, with those of each form as often as that is drawn."""
        if stream.objgen not in self._operators:
            return 0
        if stream.objgen not in sizes:
            sizes[stream.objgen] = math.inf  # if it draws itself
            size: float
            size, drawn = self._operators[stream.objgen]
            resources = stream.get("/Resources", resources)
            for name, count in drawn.items():
                form = dictionary_at(resources, "/XObject").get(
                    unquote(name.replace(b"#", b"%"), errors="surrogateescape")
                )
                if isinstance(form, Stream):
                    size += count * self._drawn_size(form, resources, sizes)
            sizes[stream.objgen] = size
        return sizes[stream.objgen]


def is_whole(packed: bytes, content: bytes) -> bool:
    """qpdf ignores a Flate stream's checksum. Some writers leave it out, so only a wrong one counts."""
    checksum = zlib.adler32(content).to_bytes(4)
    try:
        return checksum in packed[-8:] or not packed.strip() or zlib.decompress(packed + checksum) == content
    except zlib.error:
        return False


def dictionary_at(item: Any, key: str) -> Any:
    value = item.get(key) if isinstance(item, Dictionary | Stream) else None
    return value if isinstance(value, Dictionary) else {}


def as_list(value: Any) -> list[Any]:
    return list(value.as_list()) if isinstance(value, Array) else [] if value is None else [value]
