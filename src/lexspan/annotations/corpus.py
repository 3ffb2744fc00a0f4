"""Reads annotated texts, and divides them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

from lexspan.annotations.annotated import Annotated, annotated_of
from lexspan.annotations.conll import CONLL, read_conll
from lexspan.annotations.votes import cases_of
from lexspan.core.errors import InputError
from lexspan.core.fingerprints import fingerprint
from lexspan.core.inputs import JSON_LINES, find_files, read_records, suffix_of

ANNOTATED = JSON_LINES + CONLL


def read_annotated(path: Path) -> list[Annotated]:
    documents = read_conll(path) if suffix_of(path) in CONLL else list(map(annotated_of, read_records(path)))
    if not any(cases_of(documents)):
        raise InputError(f"{path}: nobody has marked a span in it")
    return documents


def read_corpus(paths: Iterable[Path]) -> list[Annotated]:
    return [document for file in find_files(paths, ANNOTATED) for document in read_annotated(file)]


def seen(documents: Iterable[Annotated]) -> list[Annotated]:
    """That a text has no label says nothing unless somebody saw it."""
    return [document for document in documents if document.annotators]


def key_of(documents: Iterable[Annotated]) -> str:
    return fingerprint([d.text, d.group, d.annotators, d.marks] for d in documents)


def folds_of(documents: Sequence[Annotated], count: int, seed: int) -> list[list[Annotated]]:
    """Parts of like size that share no group or text. With too few sources, the last are empty."""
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
