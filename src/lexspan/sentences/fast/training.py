"""Trains the fast splitter."""

import struct
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import trange

from lexspan.files.model_folder import Workplace
from lexspan.sentences.corpus import Labelled
from lexspan.sentences.fast import kernel
from lexspan.sentences.fast.descent import descend
from lexspan.sentences.fast.layouts import Passage, passage_of
from lexspan.sentences.fast.lexicon import build_lexicon, pack_lexicon
from lexspan.sentences.fast.model import FEATURES, FILES
from lexspan.sentences.fast.variants import in_reading_convention, variants
from lexspan.sentences.splitter import Convention
from lexspan.text.errors import InputError

FEWEST_STEPS = 50_000  # in an epoch, so that a small corpus is learnt too
NEAR_COUNT, _ = kernel.BLOCKS["near"]


@dataclass(frozen=True)
class Settings:
    """The defaults were chosen with benchmarks/cross_validate.py."""

    seed: int = 0
    epochs: int = 10
    passes: int = 2  # over each epoch's examples
    rate: float = 0.2
    damping: float = 5.0  # Adagrad's starting sum, which slows the rows of rare features
    decay: float = 0.3  # of all weights, each epoch
    dropout: float = 0.35  # of features
    forgetting: float = 0.2  # the share of the lexicon that is hidden, to practise on unknown words
    smoothing: float = 0.02  # of labels
    balance: float = 0.55  # 0 weighs all sentences alike; 1 weighs each language and kind alike
    other_kinds: float = 0.1  # the weight of documents whose kind is given, and is not law, judgment or contract
    near_share: float = 0.3  # of the steps, which see only the near features
    margin: float = 2.4  # log-odds at which the near features decide alone


# The reading convention's labels are more consistent than the corpora's, so it trains longer, with less regularisation.
FOR_READING: dict[str, Any] = {"passes": 3, "dropout": 0.25, "smoothing": 0.01, "margin": 3.0}
READING_MARGIN_SHARE = 0.7  # of the margin is saved: a tenth faster, and as good on the development data


def train_into(workplace: Workplace, documents: Sequence[Labelled], settings: Settings) -> dict[str, Any]:
    has_reading = any(document.spans and document.convention == "reading" for document in documents)
    conventions: list[Convention] = ["corpus", "reading"] if has_reading else ["corpus"]
    for convention in conventions:
        (workplace.folder / FILES[convention]).write_bytes(zlib.compress(train(documents, settings, convention)))
    return {"features": {convention: FEATURES[convention] for convention in conventions}}


def documents_for(convention: Convention, documents: Sequence[Labelled]) -> Sequence[Labelled]:
    """The documents to train a convention on.

    Corpus cuts can be converted to the reading convention, but not back. So the corpus convention learns from reading
    cuts only if there are no others.
    """
    if convention == "reading":
        return [in_reading_convention(d) for d in documents if d.spans or d.convention != "corpus"]
    others = [document for document in documents if document.convention != "reading"]
    return others if any(document.spans for document in others) else documents


def train(documents: Sequence[Labelled], settings: Settings, convention: Convention = "corpus") -> bytes:
    """Returns the packed weights for the kernel. Documents without spans are used only for the lexicon."""
    documents, reading = documents_for(convention, documents), convention == "reading"
    if reading:
        settings = replace(settings, epochs=2 * settings.epochs, **FOR_READING)
    random, generator = Random(settings.seed), np.random.default_rng(settings.seed)
    labelled = [document for document in documents if document.spans]
    passages = list(zip(map(passage_of, labelled), weigh(labelled, settings), strict=True))
    feature_count, row_count = kernel.BLOCKS[FEATURES[convention][-1]]
    entries = build_lexicon(documents, reading)
    lexicon = pack_lexicon(entries)

    rows = np.zeros((row_count, kernel.UNIT_COUNT), np.float32)
    squares = np.full(row_count, settings.damping, np.float32)
    average = rows.copy()
    for epoch in trange(settings.epochs, desc="training", unit="epoch", leave=False, disable=None):
        # Once the model is usable it makes its own cuts, and so learns to go on after a mistake.
        follow_model = epoch >= 2
        network = pack_network(rows, settings)
        forgetful = pack_lexicon(entries[generator.random(len(entries)) > settings.forgetting])
        varied = (
            (part, weight)
            for document, (passage, weight) in zip(labelled, passages, strict=True)
            for part in variants(passage, document.lang, reading, random)
        )
        indexes, labels, weights = stack(
            chain(
                describe(lexicon + network, passages, reading, follow_model),
                describe(forgetful + network, varied, reading, follow_model),
            )
        )
        examples = indexes.reshape(-1, feature_count)
        if epoch == 0:  # rare rows start at zero, so that what was never seen has no say
            common = np.bincount(examples.ravel(), minlength=len(rows)) > len(examples) // 3000
            rows[common] = generator.normal(0, 0.03, (common.sum(), kernel.UNIT_COUNT))
        draws = generator.multinomial(max(len(examples), FEWEST_STEPS) * settings.passes, weights / weights.sum())
        order = generator.permutation(np.repeat(np.arange(len(examples)), draws))
        targets = np.where(labels, 1 - settings.smoothing, settings.smoothing).astype(np.float32)
        rows *= 1 - settings.decay
        descend(
            rows,
            squares,
            examples,
            targets,
            order,
            settings.rate,
            settings.dropout,
            NEAR_COUNT,
            settings.near_share,
            random.getrandbits(64),
        )
        if epoch >= settings.epochs // 2:
            average += (rows - average) / (epoch - settings.epochs // 2 + 1)
    return lexicon + pack_network(average, settings, READING_MARGIN_SHARE if reading else 1)


def weigh(documents: Sequence[Labelled], settings: Settings) -> list[float]:
    sizes = Counter(document.cell for document in documents for _ in document.spans)
    return [
        sizes[d.cell] ** -settings.balance
        * (1 if d.kind in (None, "law", "judgment", "contract") else settings.other_kinds)
        for d in documents
    ]


def describe(
    weights: bytes, passages: Iterable[tuple[Passage, float]], reading: bool, follow_model: bool
) -> Iterable[tuple[bytearray, bytearray, float]]:
    for passage, weight in passages:
        pieces = list(chain.from_iterable(passage))
        ends = list(accumulate(map(kernel.coded_length, pieces)))[::2]
        yield *kernel.describe_gaps(weights, "".join(pieces), reading, ends, follow_model), weight


def stack(
    described: Iterable[tuple[bytearray, bytearray, float]],
) -> tuple[NDArray[np.int32], NDArray[np.bool_], NDArray[np.float64]]:
    rows, labels, weights = zip(*described, strict=True)
    if not any(labels):
        raise InputError("the training data has no punctuation or line break at which a sentence might end")
    return (
        np.frombuffer(b"".join(rows), np.int32),
        np.frombuffer(b"".join(labels), np.bool_),
        np.repeat(weights, list(map(len, labels))),
    )


def pack_network(rows: NDArray[np.float32], settings: Settings, margin_share: float = 1) -> bytes:
    """Rounds the rows to the signed bytes that the kernel adds up, laid out as in Weights of network.pxd."""
    scale = 127 / max(float(np.abs(rows).max()), 1)
    margin = int(settings.margin * scale / (1 - settings.dropout))
    return struct.pack("<q8x", int(margin * margin_share)) + np.round(rows * scale).astype(np.int8).tobytes()
