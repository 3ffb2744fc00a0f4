"""brat's standoff files: an .ann beside each .txt, in a folder for each annotator."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from lexspan.annotations.exports.entries import Entry, Mark
from lexspan.core.decoding import decode
from lexspan.core.errors import InputError
from lexspan.core.inputs import read_bytes

SPAN = re.compile(r"T\S*\t(\S+) (\d+ \d+(?:;\d+ \d+)*)\t?(.*)")
OTHER = re.compile(r"(?:[REAMN#]\d\S*|[*#])\t")


def entries(path: Path, author: str) -> Iterator[Entry]:
    """brat makes an empty .ann for every text, so only those who marked it are known to have seen it."""
    texts = [text for suffix in (".txt", ".TXT") if (text := path.with_suffix(suffix)).is_file()]
    if not texts:
        raise InputError(f"{path}: its text, {path.stem}.txt, is not beside it")
    entry, after_span = Entry(decode(read_bytes(texts[0]), str(texts[0])), id=path.stem), False
    for number, line in enumerate(re.split(r"\r\n?|\n", decode(read_bytes(path), str(path))), 1):
        if span := SPAN.fullmatch(line):
            pieces = [(int(start), int(end)) for start, end in map(str.split, span[2].split(";"))]
            entry.marks.append(Mark(f"{path}:{number}", span[1], pieces, span[3] or None))
            entry.annotator, after_span = author, True
        elif OTHER.match(line):
            entry.left_out["relation, attribute or note"] += 1
            after_span = False
        elif after_span and not re.match(r"T\d+\s", line):  # the stored text holds a line break
            entry.marks[-1] = replace(entry.marks[-1], stored=f"{entry.marks[-1].stored or ''}\n{line}".strip() or None)
        elif line.strip():
            raise InputError(f"{path}:{number}: not a line of brat's standoff format")
    yield entry
