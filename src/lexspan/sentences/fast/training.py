"""Trains the fast splitter."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, chain
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import trange

from lexspan.files.model_folder import Workplace
from lexspan.sentences.corpus import Labelled
from lexspan.sentences.fast import kernel
from lexspan.sentences.fast.layouts import Passage, passage_of
from lexspan.sentences.fast.learner import Learner, Settings
from lexspan.sentences.fast.lexicon import build_lexicon, pack_filter, pack_lexicon
from lexspan.sentences.fast.model import FEATURES, FILES
from lexspan.sentences.fast.variants import in_reading_convention, variants
from lexspan.sentences.splitter import Convention
from lexspan.text.errors import InputError

FEWEST_STEPS = 100_000  # in an epoch, so that a small corpus is learnt too
# The reading convention's labels are more consistent than the corpora's, so it trains longer, with less regularisation.
FOR_READING: dict[str, Any] = {"dropout": 0.25, "smoothing": 0.01, "margin": 2.1}
# The glance learns the network's cuts, which are less noisy than the labels. It must be very sure before it answers.
FOR_GLANCE: dict[str, Any] = {"dropout": 0.0, "smoothing": 0.0005, "near_share": 0.0, "margin": 4.2}


class Gaps(NamedTuple):
    """An epoch's examples: what `kernel.describe_gaps` gives, and how much each counts."""

    rows: NDArray[np.int32]
    labels: NDArray[np.bool_]
    glances: NDArray[np.int32]
    cuts: NDArray[np.bool_]
    weights: NDArray[np.float64]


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
    entries = build_lexicon(documents, reading)
    lexicon, abbreviations = pack_lexicon(entries), pack_filter(entries)
    network = Learner(*kernel.BLOCKS[FEATURES[convention][-1]], settings, generator)
    glance = Learner(*kernel.GLANCE, replace(settings, **FOR_GLANCE), generator)

    for epoch in trange(settings.epochs, desc="training", unit="epoch", leave=False, disable=None):
        # Once the model is usable it makes its own cuts, and so learns to go on after a mistake.
        follow_model = epoch >= 2
        so_far = pack_networks(network, abbreviations, glance)
        forgetful = pack_lexicon(entries[generator.random(len(entries)) > settings.forgetting])
        varied = (
            (part, weight)
            for document, (passage, weight) in zip(labelled, passages, strict=True)
            for part in variants(passage, document.lang, reading, random)
        )
        gaps = stack(
            chain(
                describe(lexicon + so_far, passages, reading, follow_model),
                describe(forgetful + so_far, varied, reading, follow_model),
            )
        )
        steps = max(len(gaps.labels) * settings.passes, FEWEST_STEPS)
        draws = generator.multinomial(steps, gaps.weights / gaps.weights.sum())
        order = generator.permutation(np.repeat(np.arange(len(gaps.labels)), draws))
        network.learn(gaps.rows, gaps.labels, order)
        glance.learn(gaps.glances, gaps.cuts, order)
    network.finish()
    glance.finish()
    return lexicon + pack_networks(network, abbreviations, glance)


def weigh(documents: Sequence[Labelled], settings: Settings) -> list[float]:
    sizes = Counter(document.cell for document in documents for _ in document.spans)
    return [
        sizes[d.cell] ** -settings.balance
        * (1 if d.kind in (None, "law", "judgment", "contract") else settings.other_kinds)
        for d in documents
    ]


def describe(
    weights: bytes, passages: Iterable[tuple[Passage, float]], reading: bool, follow_model: bool
) -> Iterable[tuple[tuple[bytearray, ...], float]]:
    for passage, weight in passages:
        pieces = list(chain.from_iterable(passage))
        ends = list(accumulate(map(kernel.coded_length, pieces)))[::2]
        yield kernel.describe_gaps(weights, "".join(pieces), reading, ends, follow_model), weight


def stack(described: Iterable[tuple[tuple[bytearray, ...], float]]) -> Gaps:
    passages, weights = zip(*described, strict=True)
    rows, labels, glances, cuts = zip(*passages, strict=True)
    if not any(labels):
        raise InputError("the training data has no punctuation or line break at which a sentence might end")
    return Gaps(
        np.frombuffer(b"".join(rows), np.int32),
        np.frombuffer(b"".join(labels), np.bool_),
        np.frombuffer(b"".join(glances), np.int32),
        np.frombuffer(b"".join(cuts), np.bool_),
        np.repeat(weights, list(map(len, labels))),
    )


def pack_networks(network: Learner, abbreviations: bytes, glance: Learner) -> bytes:
    """As Weights in network.pxd."""
    return network.packed() + abbreviations + bytes(16) + glance.packed()
