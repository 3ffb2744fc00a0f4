"""Visits the objects that a PDF's pages need, to find damage and to bound how much PDFium will unpack."""

import math
import re
import zlib
from collections import Counter
from typing import Any, NamedTuple
from urllib.parse import unquote

import pikepdf
from pikepdf import Array, Dictionary, Name, Object, Stream

from lexspan.files.limits import MB, Limits

# Keys that lead away from a page's text, or only to numbers.
SKIPPED = {"/Parent", "/P", "/Annots", "/B", "/AA", "/Thumb", "/Metadata", "/PieceInfo", "/OC", "/Properties"}
SKIPPED |= {"/CIDSet", "/ProcSet", "/Widths", "/W", "/W2", "/Differences", "/FontBBox", "/BBox", "/Matrix"}
SKIPPED |= {"/MediaBox", "/CropBox", "/BleedBox", "/TrimBox", "/ArtBox", "/Type", "/Subtype", "/Filter"}
# Keys without which text is lost or misread. Elsewhere, a reference to nothing is harmless.
NEEDED = {"/Contents", "/Resources", "/Font", "/XObject", "/DescendantFonts", "/Encoding", "/ToUnicode"}
DRAWN = re.compile(rb"(/[^\s/%]*+)(?:\s|%[^\r\n]*+)++Do\b")  # as "/Fm1 Do", which draws a form or a picture
WIPED = bytes(32)  # no page's operators have so many zeros, unless they hold a picture
LZW_GROWTH = 1400  # times, at most. qpdf can limit the other filters, but not this one
# PDFium parses a form anew each time that it is drawn, and may take 300 bytes of memory for each byte of it.
REPEATS_ON_PAGE = 0.01  # the share of the limit that one page may fill by repeating forms
EMPTY_FORM = 50  # bytes that any form counts

Id = tuple[int, int]


class Operators(NamedTuple):
    """Of a page's stream or a form."""

    size: int
    drawn: Counter[bytes]  # how often they draw each form and picture, by its name


class Objects:
    """Each object is visited once, and every stream but the pictures is unpacked."""

    def __init__(self, file: pikepdf.Pdf, name: str, limits: Limits) -> None:
        self._file, self._breach = file, limits.breach("max_unpacked_size", name)
        self._limit = limits.max_unpacked_size * MB
        self._room: float = self._limit
        self._is_sound: dict[Id, bool] = {}
        self._operators: dict[Id, Operators] = {}
        self._new_forms: list[Object] = []  # a pattern or a mask may draw one that the page itself does not

    def is_sound_page(self, page: Object) -> bool:
        """Refuses the file if it unpacks past the limit."""
        entries = entries_of(page)
        looks = [entries_of(x["/AP"]).get("/N") for x in as_list(entries.get("/Annots")) if has_key(x, "/AP")]
        self._are_sound([("/AP", look) for look in looks])
        is_sound = self._are_sound(list(entries.items()))
        if any("memory limit" in warning for warning in self._file.get_warnings()):
            raise self._breach
        sizes: dict[Id, float] = {}
        streams = as_list(entries.get("/Contents"))
        size = sum(self._drawn_size(stream, entries.get("/Resources"), sizes) for stream in streams + looks)
        while self._new_forms:
            size = max(size, self._drawn_size(self._new_forms.pop(), entries.get("/Resources"), sizes))
        repeated = max(size - sum(self._operators[key].size for key in sizes), 0)
        self._room -= repeated
        if repeated > REPEATS_ON_PAGE * self._limit or self._room < 0:
            raise self._breach
        return is_sound and ("/Resources" in entries or not streams)

    def _are_sound(self, items: list[tuple[str, Any]]) -> bool:
        """Whether they are, with all that they refer to. Each comes with the key under which it was found."""
        is_sound = True
        for key, item in items:
            if key in SKIPPED:
                continue
            if not isinstance(item, Object):  # null, or a number
                is_sound &= key not in NEEDED or (item is not None and key != "/Contents")
            elif (own := item.objgen) == (0, 0):  # it is no indirect object, so nothing else refers to it
                is_sound &= self._visit(key, item)
            else:
                if own not in self._is_sound:
                    self._is_sound[own] = True  # in case it refers to itself
                    self._is_sound[own] = self._visit(key, item)
                is_sound &= self._is_sound[own]
        return is_sound

    def _visit(self, key: str, item: Object) -> bool:
        if isinstance(item, Dictionary):
            entries = dict(item.items())
            if key == "/Contents" or ("/Length" in entries and key in NEEDED):
                return False  # a stream whose start is wiped out
            if key in ("/Font", "/XObject") and "/Subtype" not in entries:  # a list of them, by their names
                return self._are_sound([(key, value) for value in entries.values()])
            return self._are_sound(list(entries.items()))
        if isinstance(item, Array):
            return self._are_sound([(key, value) for value in as_list(item)])
        if isinstance(item, Stream):
            entries = dict(item.items())
            if key == "/XObject" and entries.get("/Subtype") == Name.Image:
                return True
            return self._unpack(key, item, entries) & self._are_sound(list(entries.items()))
        return key != "/Contents"

    def _unpack(self, key: str, stream: Object, entries: dict[str, Any]) -> bool:
        """Counts it towards the limit, and returns whether it is sound."""
        filters = [name.unparse().decode() for name in as_list(entries.get("/Filter")) if isinstance(name, Name)]
        packed = stream.read_raw_bytes()
        if not packed:  # qpdf gives nothing where it cannot find the stream's end
            return not entries.get("/Length")
        if {"/LZWDecode", "/LZW"}.intersection(filters):
            packings = sum(not name.startswith("/A") for name in filters)  # the ASCII filters pack nothing
            if len(packed) * LZW_GROWTH**packings > 5 * self._limit:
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
            if drawn and key == "/XObject":
                self._new_forms.append(stream)
        if not filters:
            return key != "/Contents" or WIPED not in content or b"BI" in content
        if filters[-1] != "/FlateDecode" or "/DecodeParms" in entries:
            return True
        if len(filters) > 1:
            packed = Stream(self._file, packed, Filter=Array(map(Name, filters[:-1]))).read_bytes()
        return has_right_checksum(packed, content)

    def _drawn_size(self, stream: Any, resources: Any, sizes: dict[Id, float]) -> float:
        """The size of its operators, with those of each form as often as that is drawn."""
        if not isinstance(stream, Object) or (own := stream.objgen) not in self._operators:
            return 0
        if own not in sizes:
            sizes[own] = math.inf  # if it draws itself
            size, drawn = self._operators[own]
            resources = entries_of(stream).get("/Resources", resources) if drawn else None
            forms = entries_of(entries_of(resources).get("/XObject"))
            sizes[own] = size + sum(
                count * self._drawn_size(forms.get(unescaped(name)), resources, sizes) for name, count in drawn.items()
            )
        return sizes[own]


def has_right_checksum(packed: bytes, content: bytes) -> bool:
    """qpdf ignores that of a Flate stream. Some writers leave it out, which is no damage."""
    checksum = zlib.adler32(content).to_bytes(4)
    try:
        return checksum in packed[-8:] or not packed.strip() or zlib.decompress(packed + checksum) == content
    except zlib.error:
        return False


def unescaped(name: bytes) -> str:
    """A name escapes a byte as #20, where a URL has %20."""
    return unquote(name.replace(b"#", b"%"), errors="surrogateescape")


def has_key(item: Any, key: str) -> bool:
    return isinstance(item, Dictionary) and key in item


def entries_of(item: Any) -> dict[str, Any]:
    """A damaged file may have any object where a dictionary belongs."""
    return dict(item.items()) if isinstance(item, Dictionary | Stream) else {}


def as_list(item: Any) -> list[Any]:
    return list(item.as_list()) if isinstance(item, Array) else [] if item is None else [item]
