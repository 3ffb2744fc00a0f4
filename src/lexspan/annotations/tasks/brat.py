"""brat's standoff files, in a folder for each author, with the configuration that it needs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import PurePath
from urllib.parse import quote

from lexspan.annotations.exports.brat import CONFIGURATION
from lexspan.annotations.exports.entries import stamp_of
from lexspan.annotations.tasks.task import LabelledSpan, Task, labels_of
from lexspan.text.offsets import Offsets

SUGGESTIONS = "_suggestions"  # the folder for what nobody marked
LONGEST_NAME = 60


def files_of(tasks: Sequence[Task]) -> Iterator[tuple[PurePath, str]]:
    types = plain_names(labels_of(tasks))
    stems = plain_names(task.document.id for task in tasks)
    folders = set()
    for task in tasks:
        for author in task.authors():
            folders.add(folder := PurePath(SUGGESTIONS if author is None else folder_name(author)))
            stem, text = stems[task.document.id], task.document.text
            yield folder / f"{stem}.txt", text
            yield folder / f"{stem}.ann", standoff(text, task.marks(author).spans, types, author is None)
    for folder in folders:  # in each, so that one can be copied for another person
        yield folder / CONFIGURATION, configuration(types)
        shown = (f"{kind} | {' '.join(label.replace('|', '/').split())}\n" for label, kind in types.items())
        yield folder / "visual.conf", f"[labels]\n{''.join(shown)}[drawing]\n"


def plain_names(names: Iterable[str]) -> dict[str, str]:
    """Maps each name to one of ASCII letters, digits, hyphens and underscores that is unique whatever the case."""
    plain, taken = {}, set()
    for number, name in enumerate(names, 1):
        short = re.sub(r"[^A-Za-z0-9_-]+", "_", name)[-LONGEST_NAME:]
        while short.lower() in taken:
            short += f"-{number}"
        plain[name] = short
        taken.add(short.lower())
    return plain


def folder_name(annotator: str) -> str:
    """The annotator's name, with unsafe characters percent-encoded so that an import can restore it."""
    return re.sub(r"[^\w @.+()-]|^[._ ]|[. ]$", lambda x: "".join(f"%{byte:02X}" for byte in x[0].encode()), annotator)


def configuration(types: dict[str, str]) -> str:
    notes = (f"# {kind} stands for {quote(label)}" for label, kind in types.items() if kind != label)
    overlaps = "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>"
    return "\n".join([*notes, "[entities]", *types.values(), "[relations]", overlaps, "[events]", "[attributes]", ""])


def standoff(text: str, spans: Sequence[LabelledSpan], types: dict[str, str], suggested: bool) -> str:
    marks = [(types[label], fragments(text, start, end)) for start, end, label in spans]
    lines, stamp = [], stamp_of(marks)
    for number, (kind, pieces) in enumerate(marks, 1):
        offsets, marked = ";".join(f"{a} {b}" for a, b in pieces), " ".join(text[a:b] for a, b in pieces)
        lines.append(f"T{number}\t{kind} {offsets}\t{marked}\n")
        if suggested:
            lines.append(f"#{number}\tAnnotatorNotes T{number}\tSuggested by lexspan ({stamp})\n")
    return "".join(lines)


def fragments(text: str, start: int, end: int) -> list[Offsets]:
    """Cuts a span at each line break, as brat requires.

    An empty first or last piece is kept, to keep the span's edges.
    """
    lines = (text[start:end] + ".").splitlines(keepends=True)  # the stop keeps an empty last line
    starts = accumulate(map(len, lines), initial=start)
    pieces = [(at, min(at + len(line.splitlines()[0]), end)) for at, line in zip(starts, lines, strict=False)]
    return [(a, b) for a, b in pieces if a < b or a == start or b == end]
