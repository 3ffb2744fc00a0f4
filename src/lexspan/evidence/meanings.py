"""How near a passage lies to each label's description."""

from collections.abc import Iterable

import numpy as np

from lexspan.evidence.arrays import Floats, unit
from lexspan.evidence.encoding.embedder import Embedder
from lexspan.evidence.highlighter import bundled_splitter


def meaning_of(label: str, description: str, embedder: Embedder) -> Floats:
    """A vector of the name and the description together, and then one of each sentence of the description."""
    sentences = [sentence.text for sentence in bundled_splitter().split(description)] or [label]
    vectors = embedder.of_texts([label, " ".join(sentences), *sentences])
    return np.vstack([unit(vectors[0] + vectors[1]), vectors[2:]])


def nearness(vectors: Floats, meanings: Iterable[Floats]) -> Floats:
    """As [vector, label]: the mean of the cosines with a label's whole meaning and with its nearest sentence."""
    cosines = (vectors @ meaning.T for meaning in meanings)
    return np.stack([(own[:, 0] + own[:, 1:].max(1)) / 2 for own in cosines], 1)
