from random import Random

import pytest
import torch

import lexspan
from lexspan.neural import training
from lexspan.neural.training import Task, batches_of, fit


def train(checkpoint, score=None, fail_at=None):
    """Fits one noisy layer for three epochs of four steps. Returns its weight and the steps taken."""
    torch.manual_seed(0)
    model = torch.nn.Sequential(torch.nn.Dropout(), torch.nn.Linear(8, 1))
    steps = []

    def loss(batch):
        if len(steps) == fail_at:
            raise KeyboardInterrupt
        steps.append(batch)
        return (model(torch.tensor(batch)) - 1).square().mean()

    def examples(random):
        return [[random.random() for _ in range(8)] for _ in range(8)]

    def weight():
        return model[1].weight.tolist()

    task = Task(model, torch.optim.AdamW(model.parameters(), 0.1), examples, loss, score and (lambda: score(weight())))
    fit(task, epochs=3, batch_size=2, seed=0, checkpoint=checkpoint)
    return weight(), len(steps)


def test_the_best_epoch_is_kept(tmp_path):
    seen = []

    def score(weight):
        seen.append(weight)
        return [10, 30, 20][len(seen) - 1]

    assert train(tmp_path / "checkpoint", score)[0] == seen[1] != seen[2]


def test_it_resumes_in_the_middle_of_an_epoch(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "CHECKPOINT_SECONDS", -1)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "broken", fail_at=6)
    assert train(tmp_path / "broken") == (train(tmp_path / "unbroken")[0], 6)


def test_a_damaged_checkpoint_is_named(tmp_path):
    (tmp_path / "checkpoint").write_text("damaged")
    with pytest.raises(lexspan.LexspanError, match="damaged checkpoint"):
        train(tmp_path / "checkpoint")


def test_batches_hold_examples_of_like_length():
    batches = batches_of(["a" * length for length in range(12)], 3, Random(0))
    assert sorted([len(example) for example in batch] for batch in batches) == [
        list(range(start, start + 3)) for start in range(0, 12, 3)
    ]
