"""A PDF parser that unpacks no more than a limit."""

import io
import zlib
from typing import Any

from pdfminer import pdftypes
from pdfminer.ascii85 import ascii85decode, asciihexdecode
from pdfminer.lzw import LZWDecoder
from pdfminer.pdfparser import PDFParser
from pdfminer.runlength import rldecode

from lexspan.core.limits import MB, Limits

PLAIN_FILTERS = {
    **dict.fromkeys(pdftypes.LITERALS_ASCII85_DECODE, ascii85decode),
    **dict.fromkeys(pdftypes.LITERALS_ASCIIHEX_DECODE, asciihexdecode),
    **dict.fromkeys(pdftypes.LITERALS_RUNLENGTH_DECODE, rldecode),
}


class BoundedParser(PDFParser):
    """pdfminer unpacks a stream whole, however large. It deciphers it first, and there we measure it."""

    def __init__(self, data: bytes, name: str, limits: Limits) -> None:
        super().__init__(io.BytesIO(data))
        self._room, self._breach = limits.max_unpacked_size * MB, limits.breach("max_unpacked_size", name)

    def push(self, *entries: Any) -> None:
        for _, value in entries:
            if isinstance(value, pdftypes.PDFStream):
                self._guard(value)
        super().push(*entries)

    def _guard(self, stream: pdftypes.PDFStream) -> None:
        decipher = stream.decipher

        def measured(objid: int, genno: int, data: bytes, attrs: Any = None) -> bytes:
            data = decipher(objid, genno, data, attrs) if decipher else data
            self._room -= self._unpacked_size(data, [name for name, _ in stream.get_filters()])
            if self._room < 0:
                raise self._breach
            return data

        stream.decipher = measured
        stream.set_objid(0, 0)  # deciphering needs one, and the document gives the true one later

    def _unpacked_size(self, data: bytes, filters: list[Any]) -> int:
        for name in filters:
            if name in pdftypes.LITERALS_FLATE_DECODE:  # without the checksum, which pdfminer forgives too
                data = zlib.decompressobj(-zlib.MAX_WBITS).decompress(data[2:], self._room + 1)
            elif name in pdftypes.LITERALS_LZW_DECODE:
                unpacked, pieces = io.BytesIO(), LZWDecoder(io.BytesIO(data)).run()
                while unpacked.tell() <= self._room and (piece := next(pieces, None)) is not None:
                    unpacked.write(piece)
                data = unpacked.getvalue()
            elif name in PLAIN_FILTERS:
                data = PLAIN_FILTERS[name](data)
            if len(data) > self._room:
                break
        return len(data)
