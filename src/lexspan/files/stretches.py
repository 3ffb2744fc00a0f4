"""Byte ranges of a plain JSON Lines file, which a worker can find and read by itself."""

import io
import re
from codecs import BOM_UTF8
from dataclasses import dataclass
from pathlib import Path

from lexspan.files.inputs import open_file
from lexspan.files.json_lines import encoding_of
from lexspan.files.limits import MB, Limits
from lexspan.text.errors import InputError


@dataclass(frozen=True)
class Stretch:
    """A range of bytes that holds whole lines."""

    start: int
    stop: int
    lines: int = 0
    too_long: bool = False  # then it is one line

    def read(self, path: Path, name: str) -> bytes:
        with open_file(path, name) as file:
            file.seek(self.start)
            data = file.read(self.stop - self.start)
        if len(data) < self.stop - self.start:
            raise InputError(f"{name}: it changed while it was read")
        return with_plain_ends(data).removeprefix(BOM_UTF8)


def can_be_cut(head: bytes, name: str) -> bool:
    """Whether its lines can be found by looking for the byte of a line feed."""
    return encoding_of(head, name).startswith("utf-8") and not re.search(rb"\r[^\n]", head)


def survey(path: Path, name: str, part: range, size: int, limits: Limits) -> list[Stretch]:
    """Divides the lines that start in this part of the file into stretches of about `size` bytes."""
    stretches, longest = [], limits.max_line_length * MB
    with open_file(path, name) as file:
        if part.start:
            file.seek(part.start - 1)
            while file.tell() < part.stop and not ends_line(file.readline(MB)):
                pass
        while (start := file.tell()) < part.stop:
            data = file.read(min(size, longest, part.stop - start) - 1)
            last = start + data.rfind(b"\n") + 1  # where the line starts that holds the next byte
            rest = file.readline(longest + 1 - (file.tell() - last))
            if not rest:
                raise InputError(f"{name}: it changed while it was read")
            if rest.endswith(b"\n") or file.tell() - last <= longest:
                stretches.append(Stretch(start, file.tell(), count_lines(data + rest)))
            else:
                skip_line(file)
                stretches.append(Stretch(start, last, count_lines(data[: last - start])))
                stretches.append(Stretch(last, file.tell(), 1, too_long=True))
    return stretches


def ends_line(piece: bytes) -> bool:
    return piece.endswith(b"\n") or not piece


def skip_line(file: io.BufferedReader) -> None:
    while not ends_line(file.readline(MB)):
        pass


def count_lines(data: bytes) -> int:
    return sum(1 for _ in io.BytesIO(with_plain_ends(data)))  # several times as fast as bytes.count


def with_plain_ends(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data
