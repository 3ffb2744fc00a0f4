"""Reads an experiment's corpus into named parts, such as train and test."""

import logging
import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from lexspan.files.inputs import JSON_LINES, find_files, suffix_of
from lexspan.languages.data import languages
from lexspan.sentences.corpus import Labelled, read_labelled
from lexspan.text.errors import InputError

JUDGMENT = re.compile(r"judge?ment|decision|\b(cd|jug|bva|scotus|cyber crime|intellectual property)\b")
LAW = re.compile(r"code|constitution|criminal|civil|\b(laws?|cc|ges)\b")
HELD_OUT = 5  # one document in so many is for testing, where a corpus has no test files

log = logging.getLogger(__name__)


def read_parts(folder: Path, names: set[str]) -> dict[str, list[Labelled]]:
    """Reads the parts with these names, such as "train" and "test", as far as the folder has them."""
    own = {path.name.lower().partition(".")[0]: path for path in folder.iterdir() if suffix_of(path) in JSON_LINES}
    if "train" in own:
        return {name: read_labelled(own[name.lower()]) for name in names if name.lower() in own}
    return read_upstream(folder)


def read_upstream(folder: Path) -> dict[str, list[Labelled]]:
    """Reads MultiLegalSBD as it is published. A file's path gives its language, its kind and perhaps its part."""
    train: list[Labelled] = []
    test: list[Labelled] = []
    for path in find_files([folder], JSON_LINES):
        words = re.findall("[a-z]+", path.relative_to(folder).as_posix().lower())
        lang = next((word for word in words if word in languages()), None)
        kind = "judgment" if JUDGMENT.search(" ".join(words)) else "law" if LAW.search(" ".join(words)) else None
        documents = [replace(d, lang=d.lang or lang, kind=d.kind or kind) for d in read_labelled(path)]
        if not all(document.lang and document.kind for document in documents):
            raise InputError(f"{path}: its path needs a language and a kind, as in fr_laws.jsonl or fr/judgments.jsonl")
        (train if "train" in words else test).extend(documents)
    if train:
        return {"train": train, "test": test}
    log.info("%s has no training files: one document in %d is for testing, the rest for training", folder, HELD_OUT)
    cells = defaultdict(list)
    for document in test:
        cells[document.cell].append(document)
    return {
        "train": [d for cell in cells.values() for number, d in enumerate(cell, 1) if number % HELD_OUT],
        "test": [d for cell in cells.values() for d in cell[HELD_OUT - 1 :: HELD_OUT]],
    }
