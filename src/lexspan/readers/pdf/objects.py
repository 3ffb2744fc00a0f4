"""A quick look at a PDF's objects for what PDFium does not tell: how much they unpack to, and which are damaged."""

import re
from collections.abc import Iterator
from functools import cached_property

from lexspan.files.limits import MB, Limits
from lexspan.readers.pdf.filters import unpacked

KEYWORD = re.compile(rb"obj(?<![a-z]obj)")
NUMBERS = re.compile(rb"(\d{1,10})[\s\0]+\d{1,5}[\s\0]*\Z")
STREAM_START = re.compile(rb"stream(?<=[>\s]stream)(?:[ \t]{0,9}(?:\r\n|\r|\n)|(?<=>stream))")
END = re.compile(rb"end(?:stream|obj)")
REFERENCE = re.compile(rb"(?<!\d)(\d{1,10})\s+\d{1,5}\s+R\b")
ESCAPE = re.compile(rb"#([0-9A-Fa-f]{2})")
NAME = re.compile(rb"/(\w+)")
VALUE = rb"\s*+(\[[^\[\]]*+\]|\d+\s+\d+\s+R|/?\w+)"
FILTER, LENGTH, FIRST, KIDS, PAGES, ROOT = (
    re.compile(rb"/%b\b%b" % (key, VALUE)) for key in b"Filter Length First Kids Pages Root".split()
)
HOLDS_NO_TEXT = re.compile(rb"/Subtype\s*/(?:Image|XML)\b|/Type\s*/EmbeddedFile\b")
READ_AS_TEXT = re.compile(rb"/(?:Contents|FontFile\d?|ToUnicode|Encoding|CIDToGIDMap)\b" + VALUE)
LEADS_AWAY = re.compile(rb"/(?:Parent|Kids|Annots|B|Thumb|PieceInfo|Metadata|OC|AA|CIDSet)\b" + VALUE)
WIPED = bytes(32)  # neither text nor a dictionary has so many zeros


class Objects:
    """It refuses a file that unpacks past the limit."""

    def __init__(self, data: bytes, name: str, limits: Limits) -> None:
        self._data, self._name, self._limits = data, name, limits
        self._room = limits.max_unpacked_size * MB
        self._bodies: dict[int, bytes] = {}  # without their streams
        self._places: dict[int, int] = {}  # of two objects with one number, the later counts
        self._damaged: set[int] = set()
        self._sound: set[int] = set()  # with all that they refer to
        streams = list(self._find_objects())
        for number, body, extent in sorted(streams, key=lambda stream: b"/ObjStm" not in stream[1]):
            if b"/ObjStm" in body or not HOLDS_NO_TEXT.search(body) or number in self._read_as_text:
                self._unpack(number, body, extent)

    def _find_objects(self) -> Iterator[tuple[int, bytes, slice]]:
        """Yields those that have a stream."""
        data, found = self._data, KEYWORD.search(self._data)
        while found:
            start, following = found.end(), KEYWORD.search(data, found.end())
            end = following.start() if following else len(data)
            if numbers := NUMBERS.search(data[max(found.start() - 24, 0) : found.start()]):
                number, opening = int(numbers[1]), STREAM_START.search(data, start, end)
                body = data[start : opening.start()] if opening else data[start:end].partition(b"endobj")[0]
                if b"#" in body:
                    body = ESCAPE.sub(lambda escape: bytes([int(escape[1], 16)]), body)
                self._bodies[number], self._places[number] = body, start
                if opening:
                    end = self._end_of_stream(body, opening.end(), end)
                    yield number, body, slice(opening.end(), end)
                    if following and following.start() < end:
                        following = KEYWORD.search(data, end)
            found = following

    def _end_of_stream(self, body: bytes, start: int, next_object: int) -> int:
        length = LENGTH.search(body)
        if length and length[1].isdigit():
            end = start + int(length[1][:12])
            if b"endstream" in self._data[end : end + 12]:
                return end
        found = END.search(self._data, start) if start <= self._last_end else None
        return found.start() if found else next_object

    @cached_property
    def _last_end(self) -> int:
        return self._data.rfind(b"endstream")

    @cached_property
    def _read_as_text(self) -> set[int]:
        """Whatever they call themselves."""
        values = b" ".join(READ_AS_TEXT.findall(b" ".join(self._bodies.values())))
        direct = set(references_in(values))
        arrays = (body for number in direct if (body := self._bodies.get(number, b"")).lstrip().startswith(b"["))
        return direct.union(*map(references_in, arrays))

    def _unpack(self, number: int, body: bytes, extent: slice) -> None:
        filters = NAME.findall(self._value(FILTER, body))
        content, is_sound = unpacked(self._data[extent], filters, self._room)
        self._room -= len(content)
        if self._room < 0:
            raise self._limits.breach("max_unpacked_size", self._name)
        if not filters and WIPED in content and number in self._read_as_text and b"/Length1" not in body:
            is_sound = b"/Subtype" in body  # a font may have zeros
        is_closed = b"endstream" in self._data[extent.stop : extent.stop + 12]
        if not (is_sound and is_closed) and self._bodies[number] is body:
            self._damaged.add(number)
        if b"/ObjStm" in body and (first := self._value(FIRST, body).strip()).isdigit():
            self._add_packed(content, int(first[:12]), extent.start)

    def _add_packed(self, content: bytes, first: int, place: int) -> None:
        index = [int(number) for number in re.findall(rb"\d{1,10}", content[:first])]
        end = len(content)
        for number, offset in reversed(list(zip(index[::2], index[1::2], strict=False))):
            if self._places.get(number, 0) < place:
                self._bodies[number], self._places[number] = content[first + offset : end], place
            end = min(end, first + offset)

    def _value(self, key: re.Pattern[bytes], body: bytes) -> bytes:
        if not (found := key.search(body)):
            return b""
        return REFERENCE.sub(lambda reference: self._bodies.get(int(reference[1]), b"")[:1000], found[1][:1000])

    def damaged_pages(self) -> list[int]:
        """Those that need an object which is damaged or missing, counted from 1."""
        root = ROOT.search(self._data, max(self._data.rfind(b"/Root"), 0))
        catalog = self._bodies.get(next(references_in(root[1]), 0), b"") if root else b""
        waiting = [(number, False) for tree in PAGES.findall(catalog) for number in references_in(tree)]
        pages: list[bool] = []
        seen: set[int] = set()
        while waiting:
            number, is_damaged = waiting.pop()
            is_damaged = is_damaged or not self._is_sound(number)
            if not (kids := KIDS.search(self._bodies.get(number, b""))):
                pages.append(is_damaged)
            elif number not in seen:
                seen.add(number)
                array = kids[1] if kids[1].startswith(b"[") else self._bodies.get(next(references_in(kids[1]), 0), b"")
                waiting += reversed([(kid, is_damaged) for kid in references_in(array)])
        return [number for number, is_damaged in enumerate(pages, 1) if is_damaged]

    def _is_sound(self, start: int) -> bool:
        seen, waiting = {start}, [start]
        while waiting:
            number = waiting.pop()
            body = self._bodies.get(number)
            if body is None or number in self._damaged or (WIPED in body and b"/Indexed" not in body):
                self._damaged.add(number)
                return False
            if b"R" in body:
                new = set(references_in(LEADS_AWAY.sub(b"", body))) - seen - self._sound
                seen |= new
                waiting += new
        self._sound |= seen
        return True


def references_in(text: bytes) -> Iterator[int]:
    return map(int, REFERENCE.findall(text))
