"""Reads annotated texts, and divides them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

from lexspan.annotations.annotated import Annotated, annotated_of
from lexspan.annotations.conll import CONLL, read_conll
from lexspan.annotations.joining import Source, documents_of, join
from lexspan.annotations.votes import cases_of
from lexspan.files.fingerprints import fingerprint
from lexspan.files.inputs import JSON_LINES, find_files, read_records, suffix_of
from lexspan.files.outputs import write_text
from lexspan.text.errors import InputError

ANNOTATED = JSON_LINES + CONLL


def read_annotated(path: Path) -> list[Annotated]:
    return read_corpus([path])


def read_corpus(paths: Sequence[Path], needs_spans: bool = True) -> list[Annotated]:
    return documents_of(read_sources(paths, needs_spans))


def read_sources(paths: Sequence[Path], needs_spans: bool = True) -> list[Source]:
    """Reads one source from each file. A text that is in several files stays in the first, with all their marks."""
    sources = join([Source(file.name, documents_in(file)) for file in find_files(paths, ANNOTATED)])
    if paths and needs_spans and not any(cases_of(documents_of(sources))):
        raise InputError(f"{paths[0]}: nobody has marked a span in it")
    return sources


def documents_in(file: Path) -> list[Annotated]:
    documents = read_conll(file) if suffix_of(file) in CONLL else list(map(annotated_of, read_records(file)))
    if not documents:
        raise InputError(f"{file}: it holds no text")
    return documents


def write_annotated(documents: Iterable[Annotated], target: Path) -> None:
    write_text((json.dumps(document.fields(), ensure_ascii=False) + "\n" for document in documents), target)


def seen(documents: Iterable[Annotated]) -> list[Annotated]:
    """The texts that somebody saw. Only for those does a missing label mean that it does not apply."""
    return [document for document in documents if document.annotators]


def key_of(documents: Iterable[Annotated]) -> str:
    return fingerprint([d.text, d.group, d.annotators, d.marks] for d in documents)


def folds_of(documents: Sequence[Annotated], count: int, seed: int) -> list[list[Annotated]]:
    """Divides the texts into folds of similar size, keeping each group together. The last folds may be empty."""
    sources = defaultdict(list)
    for document in documents:
        sources[document.source].append(document)
    folds: list[list[Annotated]] = [[] for _ in range(count)]
    for source in Random(seed).sample(list(sources.values()), len(sources)):
        min(folds, key=len).extend(source)
    return folds


def apart_from(part: Iterable[Annotated], documents: Iterable[Annotated]) -> list[Annotated]:
    sources = {document.source for document in part}
    return [document for document in documents if document.source not in sources]
