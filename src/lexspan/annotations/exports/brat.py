"""brat's standoff files: an .ann beside each .txt, in a folder for each annotator."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from lexspan.annotations.exports.entries import Entry, Mark, stamp_of
from lexspan.files.decoding import decode
from lexspan.files.inputs import read_bytes
from lexspan.text.errors import InputError

SPAN = re.compile(r"T\S*\t(\S+) (\d+ \d+(?:;\d+ \d+)*)\t?(.*)")
OTHER = re.compile(r"(?:[REAMN#]\d\S*|[*#])\t")
CONFIGURATION = "annotation.conf"
STAMP = re.compile(r"\tSuggested by lexspan \((\w+)\)")
LABEL = re.compile(r"(?m)^# (\S+) stands for (\S+)")


def entries(path: Path, author: str) -> Iterator[Entry]:
    """Reads one .ann file. brat makes an empty one for every text, so an empty file does not count as seen."""
    texts = [text for suffix in (".txt", ".TXT") if (text := path.with_suffix(suffix)).is_file()]
    if not texts:
        raise InputError(f"{path}: its text, {path.stem}.txt, is not beside it")
    entry, after_span = Entry(decode(read_bytes(texts[0]), str(texts[0])), id=path.stem), False
    stamps: list[str] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", decode(read_bytes(path), str(path))), 1):
        if span := SPAN.fullmatch(line):
            pieces = [(int(start), int(end)) for start, end in map(str.split, span[2].split(";"))]
            entry.marks.append(Mark(f"{path}:{number}", span[1], pieces, span[3] or None))
            entry.annotator, after_span = author, True
        elif OTHER.match(line):
            entry.left_out["relation, attribute or note"] += not STAMP.search(line)
            stamps += STAMP.findall(line)
            after_span = False
        elif after_span and not re.match(r"T\d+\s", line):  # the stored text holds a line break
            entry.marks[-1] = replace(entry.marks[-1], stored=f"{entry.marks[-1].stored or ''}\n{line}".strip() or None)
        elif line.strip():
            raise InputError(f"{path}:{number}: not a line of brat's standoff format")
    entry.suggested = stamp_of((mark.label, mark.pieces) for mark in entry.marks) in stamps
    labels = labels_in(path.with_name(CONFIGURATION))
    entry.marks = [replace(mark, label=labels.get(mark.label, mark.label)) for mark in entry.marks]
    yield entry


def labels_in(path: Path) -> dict[str, str]:
    """Maps brat's type names, which cannot hold spaces, to the labels that our export noted in the configuration."""
    if not path.is_file():
        return {}
    return {kind: unquote(label) for kind, label in LABEL.findall(decode(read_bytes(path), str(path)))}
