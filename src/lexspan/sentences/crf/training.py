"""Trains the CRF."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat
from random import Random
from typing import Any

from pycrfsuite import Trainer
from tqdm import tqdm

from lexspan.files.model_folder import Workplace
from lexspan.sentences.corpus import Labelled
from lexspan.sentences.crf.model import FEATURES, WEIGHTS, WINDOW, CrfSplitter, describe
from lexspan.sentences.examples import Example, draw
from lexspan.sentences.tagging import Tokens
from lexspan.text.bioes import Tag
from lexspan.text.windows import windows


@dataclass(frozen=True)
class Settings:
    """The paper's. L-BFGS draws no random numbers, so there is no seed."""

    epochs: int = 100  # iterations
    c1: float = 1.0
    c2: float = 0.001
    tokens_per_cell: int | None = None
    ngrams: bool = False


class ShownTrainer(Trainer):  # type: ignore[misc]
    bar: "tqdm[Any]"

    def message(self, message: str) -> None:
        self.bar.update(message.startswith("***** Iteration"))


def train_into(workplace: Workplace, documents: Sequence[Labelled], settings: Settings) -> dict[str, Any]:
    parameters = {"c1": settings.c1, "c2": settings.c2, "max_iterations": settings.epochs}
    trainer = ShownTrainer("lbfgs", parameters | {"feature.possible_transitions": True})
    cells: dict[str, list[Example]] = defaultdict(list)
    for document in documents:
        tokens = Tokens(document.text, CrfSplitter.pattern)
        tags = tokens.tags(document.spans)
        places = windows(repeat(1, len(tags)), WINDOW)
        cells[document.cell] += [Example(tokens.words, at, tags[at]) for at, _ in places]
    for example in tqdm(
        draw(cells.values(), settings.tokens_per_cell, Random(0)), "features", leave=False, disable=None
    ):
        rows = describe(example.codes, example.place, settings.ngrams)
        trainer.append(rows, [Tag(tag).name for tag in example.tags])
    with tqdm(desc="training", total=settings.epochs, leave=False, disable=None) as trainer.bar:
        trainer.train(str(workplace.folder / WEIGHTS))
    (workplace.folder / FEATURES).write_text(json.dumps({"ngrams": settings.ngrams}), encoding="utf-8")
    return {}
