"""Joins the marks that several files hold for the same text. Texts that differ only in white space are the same."""

import logging
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from lexspan.annotations.annotated import Annotated
from lexspan.files.fingerprints import fingerprint
from lexspan.text.offsets import Offsets

SameName = Literal["merge", "replace", "separate"]  # what becomes of an annotator's name that is in several files

log = logging.getLogger(__name__)


class Source(NamedTuple):
    name: str
    documents: list[Annotated]


def join(sources: Sequence[Source], same_name: SameName = "merge") -> list[Source]:
    """Merges each text's marks into the first source that has the text. The given documents are not changed."""
    if same_name == "separate":
        sources = with_separate_names(sources)
    results = [Source(source.name, []) for source in sources]
    firsts: dict[str, tuple[Annotated, Source]] = {}
    for source, result in zip(sources, results, strict=True):
        clashes: Counter[str] = Counter()
        for document in source.documents:
            first, home = firsts.get(key := text_key(document.text), (None, None))
            if first is None or (home is result and is_repeat(first, document)):
                result.documents.append(copy := renamed(document, {}))
                firsts.setdefault(key, (copy, result))
                continue
            later = moved_to(first.text, document)
            differing = [x for x in later.annotators if x in first.annotators and first.by(x) != later.by(x)]
            clashes.update(differing)
            if same_name == "replace":
                for name in differing:
                    first.forget(name)
            first.absorb(later)
        report_clashes(source.name, clashes, same_name)
    return results


def documents_of(sources: Iterable[Source]) -> list[Annotated]:
    return [document for source in sources for document in source.documents]


def give_distinct_ids(documents: Iterable[Annotated]) -> None:
    taken = {""}
    for document in documents:
        while document.id in taken:
            document.id = f"{document.id}-{fingerprint([document.text])}".removeprefix("-")
        taken.add(document.id)


def text_key(text: str) -> str:
    return " ".join(text.split())


def is_repeat(first: Annotated, later: Annotated) -> bool:
    """Whether a file holds the text twice on purpose, such as a stock clause of two contracts."""
    seen_twice = not set(first.annotators).isdisjoint(later.annotators)
    return first.id != later.id and (seen_twice or first.group != later.group)


def report_clashes(source: str, clashes: Counter[str], same_name: SameName) -> None:
    for name, count in clashes.items():
        if same_name == "replace":
            log.info("%s: replaced the earlier marks of %r on %d of its texts", source, name, count)
        else:
            log.warning(
                "%s: %r marked %d of its texts otherwise before, and both sets of marks are kept. Import with "
                "--same-name replace if this is a later round, or --same-name separate if these are two people",
                *(source, name, count),
            )


def with_separate_names(sources: Sequence[Source]) -> list[Source]:
    people = [{name for document in source.documents for name in document.annotators} for source in sources]
    counts = Counter(name for names in people for name in names)
    results = []
    for source, names in zip(sources, people, strict=True):
        new_names = {name: f"{name} ({source.name})" for name in names if counts[name] > 1}
        results.append(Source(source.name, [renamed(document, new_names) for document in source.documents]))
    return results


def renamed(document: Annotated, names: dict[str, str]) -> Annotated:
    copy = replace(document, annotators=[names.get(name, name) for name in document.annotators], marks={})
    for label, marks in document.marks.items():
        copy.marks[label] = {names.get(name, name): list(spans) for name, spans in marks.items()}
    return copy


def moved_to(text: str, document: Annotated) -> Annotated:
    """Moves a document's marks to a text that differs from its own only in white space."""
    if text == document.text:
        return document
    starts, new_starts = ([word.start() for word in re.finditer(r"\S+", x)] for x in (document.text, text))
    ends = [word.end() for word in re.finditer(r"\S+", document.text)]
    marks: defaultdict[str, dict[str, list[Offsets]]] = defaultdict(dict)
    for label, by_name in document.marks.items():
        for name, spans in by_name.items():
            moved = marks[label][name] = []
            for start, end in spans:
                first, last = bisect_right(ends, start), bisect_left(starts, end) - 1
                if first <= last:
                    new_start = new_starts[first] + max(start - starts[first], 0)
                    moved.append((new_start, new_starts[last] + min(end, ends[last]) - starts[last]))
    return replace(document, text=text, marks=dict(marks))
