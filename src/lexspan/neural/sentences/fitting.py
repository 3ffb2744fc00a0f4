"""Fits a tagger to labelled documents."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import torch
from torch import Tensor

from lexspan.files.model_folder import Workplace
from lexspan.neural.devices import padded
from lexspan.neural.sentences.tagger import Codes, NeuralSplitter, Tagger
from lexspan.neural.training import Task, fit
from lexspan.sentences.corpus import Labelled
from lexspan.sentences.examples import Example, draw
from lexspan.sentences.scoring import predict, score
from lexspan.sentences.tagging import Tokens
from lexspan.text.windows import windows

HELD_OUT = 20  # one document in so many is kept for choosing the best epoch


@dataclass(frozen=True, kw_only=True)
class NeuralSettings:
    seed: int = 0
    epochs: int
    batch_size: int
    learning_rate: float
    weight_decay: float
    length: int = 512
    tokens_per_cell: int | None = None  # in an epoch, drawn anew for each


def hold_out(documents: Sequence[Labelled], seed: int) -> tuple[list[Labelled], list[Labelled]]:
    """The documents to train on, and the development documents, drawn evenly from the cells."""
    kept = sorted(Random(seed).sample(documents, len(documents)), key=lambda document: document.cell)
    development = kept[HELD_OUT // 2 :: HELD_OUT]
    del kept[HELD_OUT // 2 :: HELD_OUT]
    return kept, development


def fit_tagger(
    tagger: Tagger,
    weights: list[dict[str, Any]],
    documents: Sequence[Labelled],
    settings: NeuralSettings,
    workplace: Workplace,
) -> dict[str, Any]:
    """Trains these groups of the tagger's weights and saves it. Returns facts for the manifest."""
    kept, development = hold_out(documents, settings.seed)
    cells = defaultdict(list)
    for document in kept:
        tokens = Tokens(document.text, tagger.pattern)
        cells[document.cell].append((tagger.encode(document.text, tokens), tokens.tags(document.spans)))

    def cut_up(codes: Codes, tags: bytes, random: Random) -> list[Example]:
        """Into windows that start at other places in each epoch."""
        sizes = list(map(tagger.size, codes))
        first_room = random.randint(1, tagger.room) if sum(sizes) > tagger.room else None
        return [Example(codes, at, tags[at]) for at, _ in windows(sizes, tagger.room, 0, first_room)]

    def examples(random: Random) -> list[Example]:
        parts = [[part for whole in wholes for part in cut_up(*whole, random)] for wholes in cells.values()]
        return draw(parts, settings.tokens_per_cell, random)

    def loss(batch: Sequence[Example]) -> Tensor:
        return tagger.loss([e.codes[e.place] for e in batch], padded((e.tags for e in batch), tagger.device))

    def development_score() -> float:
        return score(development, predict(NeuralSplitter(tagger), development))["macro"]["f1"]

    optimizer = torch.optim.AdamW(weights, settings.learning_rate, weight_decay=settings.weight_decay, fused=True)
    scores = fit(
        Task(tagger, optimizer, examples, loss, development_score if development else None),
        epochs=settings.epochs,
        batch_size=settings.batch_size,
        seed=settings.seed,
        checkpoint=workplace.checkpoint,
    )
    tagger.save(workplace.folder)
    return {"development": {"documents": len(development), "f1_by_epoch": scores}}
