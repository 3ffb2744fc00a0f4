"""CoNLL: a word a line with its tags, and an empty line after each text. As in Kurniawan et al., the label may follow
the text, after the word <sep>."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from pathlib import Path

from lexspan.annotations.annotated import Annotated
from lexspan.files.decoding import decode
from lexspan.files.inputs import read_bytes
from lexspan.text.errors import InputError
from lexspan.text.offsets import Offsets
from lexspan.text.words import Words

CONLL = (".conll",)
SEPARATOR = "<sep>"
TAG = re.compile(r"O|[BIES](-.+)?")


def conll_block(words: Words, label: str, columns: Iterable[list[range]]) -> str:
    """One text as CoNLL lines. The tags are IOB2, which the CoNLL-2000 scorer needs. Spans must be in order."""
    rows = [[words[number]] for number in range(len(words))] + [[word] for word in (SEPARATOR, *label.split())]
    for spans in columns:
        tags = {word: "I-SPAN" for span in spans for word in span} | {span.start: "B-SPAN" for span in spans}
        for number, row in enumerate(rows):
            row.append(tags.get(number, "O"))
    return "".join(" ".join(row) + "\n" for row in rows) + "\n"


def read_conll(path: Path) -> list[Annotated]:
    """Each column of tags is an annotator, and so is each repeat of a text and label."""
    documents: dict[str, Annotated] = {}
    text = decode(read_bytes(path), str(path))
    lines = enumerate(map(str.split, re.split(r"\r\n?|\n", text)), 1)
    for filled, group in groupby(lines, lambda line: bool(line[1]) and line[1][0] != "-DOCSTART-"):
        if not filled:
            continue
        numbers, rows = zip(*group, strict=True)
        words, columns = [row[0] for row in rows], tag_columns(rows, numbers, path)
        count = words.index(SEPARATOR) if SEPARATOR in words else len(words)
        text, given = " ".join(words[:count]), " ".join(words[count + 1 :])
        document = documents.setdefault(text, Annotated(f"{path.name}:{numbers[0]}", text))
        starts = list(accumulate((len(word) + 1 for word in words), initial=0))
        for column in columns:
            marks: dict[str, list[Offsets]] = defaultdict(list, {given: []} if given else {})
            for kind, span in spans_of(column[:count]):
                marks[given or kind].append((starts[span.start], starts[span.stop] - 1))
            if "" in marks:
                raise InputError(f"{path}:{numbers[0]}: no label: put it in the tags, or after the word {SEPARATOR}")
            for label, spans in marks.items():
                document.add(str(len(document.marks.get(label, {})) + 1), label, spans)
    return list(documents.values())


def tag_columns(rows: Sequence[list[str]], numbers: Sequence[int], path: Path) -> list[Sequence[str]]:
    """The last column, and any others that hold nothing but tags."""
    for number, row in zip(numbers, rows, strict=True):
        if len(row) < 2 or len(row) != len(rows[0]) or not TAG.fullmatch(row[-1]):
            raise InputError(f"{path}:{number}: expected a word and then tags such as B, I or O, in even columns")
    return [column for column in list(zip(*rows, strict=True))[1:] if all(map(TAG.fullmatch, column))]


def spans_of(tags: Iterable[str]) -> Iterator[tuple[str, range]]:
    """Each span with its tags' type, under IOB1, IOB2 or BIOES."""
    start, last = None, "O"
    for number, tag in enumerate([*tags, "O"]):
        if start is not None and not (tag[0] in "IE" and last[0] in "BI" and tag[2:] == last[2:]):
            yield last[2:], range(start, number)
            start = None
        if start is None and tag != "O":
            start = number
        last = tag
