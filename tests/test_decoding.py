"""Span probabilities and the choice of spans, against enumeration."""

from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest
import torch

from lexspan.evidence.tagging import chain
from lexspan.evidence.tagging.decoding import Marginals, choose_spans
from lexspan.neural.crf import Crf
from lexspan.text.bioes import Tag, may_follow, spans_of

LENGTH, WORTH = 6, 3
ENDS = [*Tag, Tag.OUTSIDE]
PATHS = [
    bytes(path)
    for path in product(Tag, repeat=LENGTH)
    if all(may_follow(*pair) for pair in pairwise([Tag.OUTSIDE, *path, Tag.OUTSIDE]))
]


@pytest.fixture(params=range(8))
def chances(request):
    """A random CRF's marginals, and each span's probability from all of its paths."""
    torch.manual_seed(request.param)
    crf = Crf(torch.tensor([[may_follow(before, after) for after in ENDS] for before in ENDS])).requires_grad_(False)
    crf.transitions.normal_()
    emissions, lengths = 2 * torch.randn(1, LENGTH, len(Tag)), torch.tensor([LENGTH])
    likelihoods = crf.log_likelihood(emissions, lengths, torch.tensor(list(map(list, PATHS)))[:, None])
    of_span = Counter()
    for path, chance in zip(PATHS, likelihoods.exp().flatten().tolist(), strict=True):
        of_span.update(dict.fromkeys(spans_of(path), chance))
    arrays = emissions[0].numpy(), crf.transitions.numpy()
    assert chain.viterbi(*arrays) == list(PATHS[likelihoods.argmax()])
    return Marginals(*chain.marginals(*arrays), np.ones(LENGTH)), of_span


def test_probabilities(chances):
    marginals, of_span = chances
    for last in range(LENGTH):
        expected = [of_span[range(first, last + 1)] for first in range(last + 1)]
        assert marginals.spans_ending(0, last) == pytest.approx(expected, abs=1e-5)
        assert marginals.words[last] == pytest.approx(sum(p for span, p in of_span.items() if last in span), abs=1e-5)


@pytest.mark.parametrize("threshold", [0.2, 0.5, 0.8])
def test_no_other_spans_gain_more(chances, threshold):
    marginals, of_span = chances

    def gain(span):
        words = marginals.words[span.start : span.stop]
        if words.mean() < threshold or words.min() < threshold / 2:
            return -np.inf
        return (words - threshold).sum() + WORTH * (of_span[span] - threshold / 2)

    best = max(sum(map(gain, spans_of(path))) for path in PATHS)
    assert sum(map(gain, choose_spans(marginals, threshold, WORTH))) == pytest.approx(best, abs=1e-4)
