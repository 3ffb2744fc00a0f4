"""Unpacks a PDF's streams, but never to much more than a limit."""

import base64
import re
import zlib
from collections.abc import Callable, Iterator

STEP = 1 << 16  # bytes
LZW_CLEAR, LZW_END, LZW_CODES = 256, 257, 4096


def inflated(data: bytes) -> Iterator[bytes]:
    """Some writers leave out the checksum, so only a wrong one counts."""
    unpacker = zlib.decompressobj()
    for start in range(0, len(data), STEP):
        rest = data[start : start + STEP]
        while not unpacker.eof and (piece := unpacker.decompress(rest, STEP)):
            yield piece
            rest = unpacker.unconsumed_tail
        if unpacker.eof:
            return
    bare = zlib.decompressobj(-zlib.MAX_WBITS)
    bare.decompress(data[2:])
    if data.strip() and not bare.eof:
        raise ValueError("the stream ends early")


def from_lzw(data: bytes) -> Iterator[bytes]:
    singles = [bytes([code]) for code in range(LZW_CLEAR)] + [b"", b""]
    table, last, bits, count = list(singles), b"", 0, 0
    for byte in data:
        bits, count = bits << 8 | byte, count + 8
        width = min((len(table) + 1).bit_length(), 12)
        if count < width:
            continue
        count -= width
        code, bits = divmod(bits, 1 << count)
        if code == LZW_END:
            return
        if code == LZW_CLEAR:
            table, last = list(singles), b""
            continue
        if code > len(table):
            raise ValueError("an unknown code")
        piece = table[code] if code < len(table) else last + last[:1]
        if last and len(table) < LZW_CODES:
            table.append(last + piece[:1])
        yield (last := piece)


def from_run_lengths(data: bytes) -> Iterator[bytes]:
    at = 0
    while at < len(data) and data[at] != 128:
        if data[at] < 128:
            yield data[at + 1 : at + 2 + data[at]]
            at += 2 + data[at]
        else:
            yield data[at + 1 : at + 2] * (257 - data[at])
            at += 2


def from_ascii85(data: bytes) -> Iterator[bytes]:
    digits = data.partition(b"~>")[0].translate(None, b" \t\r\n\f").removeprefix(b"<~")
    for groups in re.finditer(rb"(?s)(?:z|.{1,5}){1,4096}", digits):
        yield base64.a85decode(groups[0])


def from_hex(data: bytes) -> Iterator[bytes]:
    digits = data.partition(b">")[0].translate(None, b" \t\r\n\f").decode()
    yield bytes.fromhex(digits + "0" if len(digits) % 2 else digits)


FILTERS: dict[bytes, Callable[[bytes], Iterator[bytes]]] = {
    **dict.fromkeys([b"FlateDecode", b"Fl"], inflated),
    **dict.fromkeys([b"LZWDecode", b"LZW"], from_lzw),
    **dict.fromkeys([b"RunLengthDecode", b"RL"], from_run_lengths),
    **dict.fromkeys([b"ASCII85Decode", b"A85"], from_ascii85),
    **dict.fromkeys([b"ASCIIHexDecode", b"AHx"], from_hex),
}


def unpacked(data: bytes, filters: list[bytes], limit: int) -> tuple[bytes, bool]:
    """As much as could be unpacked, and whether the stream is sound. It stops once past the limit."""
    is_sound = True
    for name in filters:
        if name in FILTERS and len(data) <= limit:
            output = bytearray()
            try:
                for piece in FILTERS[name](data):
                    output += piece
                    if len(output) > limit:
                        break
            except (ValueError, zlib.error):
                is_sound = False
            data = bytes(output)
    return data, is_sound
