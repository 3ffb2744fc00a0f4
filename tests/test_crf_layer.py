"""The CRF layer, against enumeration of every path."""

from itertools import pairwise, product

import pytest
import torch

from lexspan.neural.bilstm import BiLstm
from lexspan.neural.crf import Crf

TAGS, EDGE = 3, 3
LENGTHS = torch.tensor([5, 1, 2, 3, 4])


@pytest.fixture(params=range(4))
def case(request):
    """A layer with random constraints, its emissions, and each row's allowed paths with their log probabilities."""
    torch.manual_seed(request.param)
    allowed = torch.rand(TAGS + 1, TAGS + 1) > 0.15 * request.param
    allowed[0, 0] = allowed[EDGE, 0] = allowed[0, EDGE] = True
    crf = Crf(allowed)
    torch.nn.init.normal_(crf.transitions)
    emissions = (3 * torch.randn(len(LENGTHS), 5, TAGS)).requires_grad_()
    rows = []
    for scores, length in zip(emissions, LENGTHS, strict=True):
        totals = {}
        for path in product(range(TAGS), repeat=length):
            moves = list(pairwise([EDGE, *path, EDGE]))
            if all(allowed[move] for move in moves):
                totals[path] = sum(scores[at] for at in enumerate(path)) + sum(crf.transitions[at] for at in moves)
        rows.append(dict(zip(totals, torch.stack(list(totals.values())).log_softmax(0), strict=True)))
    return crf, emissions, rows


def test_likelihood_and_its_gradient(case):
    crf, emissions, rows = case
    paths = [max(row) for row in rows]
    found = crf.log_likelihood(emissions, LENGTHS, torch.tensor([(path + (1,) * 5)[:5] for path in paths]))
    expected = torch.stack([row[path] for row, path in zip(rows, paths, strict=True)])
    torch.testing.assert_close(found, expected, atol=1e-4, rtol=0)
    gradients = [torch.autograd.grad(total.sum(), [emissions, crf.transitions]) for total in (found, expected)]
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=0)


def test_viterbi(case):
    crf, emissions, rows = case
    assert crf.viterbi(emissions, LENGTHS) == [list(max(row, key=row.get)) for row in rows]


def test_padding_does_not_reach_the_bilstm():
    torch.manual_seed(0)
    lstm, inputs = BiLstm(4, 3), torch.randn(2, 6, 4)
    together = lstm(inputs, torch.tensor([6, 4]))
    torch.testing.assert_close(together[1, :4], lstm(inputs[1:, :4], torch.tensor([4]))[0])
    torch.testing.assert_close(together[1, :4, 3:], lstm.backward(inputs[1, :4].flip(0))[0].flip(0))
