from random import Random

import pytest
import torch

import lexspan
from lexspan.neural import training
from lexspan.neural.training import Task, batches_of, fit


def train(checkpoint, score=None, fail_at=None, averaged=False):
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
    task.averaged = averaged
    fit(task, epochs=3, batch_size=2, seed=0, checkpoint=checkpoint)
    return weight(), len(steps)


def test_the_best_epoch_is_kept(tmp_path):
    seen = []

    def score(weight):
        seen.append(weight)
        return [10, 30, 20][len(seen) - 1]

    assert train(tmp_path / "checkpoint", score)[0] == seen[1] != seen[2]


@pytest.mark.parametrize("averaged", [False, True])
def test_it_resumes_in_the_middle_of_an_epoch(tmp_path, monkeypatch, averaged):
    monkeypatch.setattr(training, "CHECKPOINT_SECONDS", -1)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "broken", fail_at=6, averaged=averaged)
    assert train(tmp_path / "broken", averaged=averaged) == (train(tmp_path / "whole", averaged=averaged)[0], 6)


def test_the_average_is_scored_but_does_not_steer_the_training(tmp_path):
    scores = iter(range(3))
    scored = train(tmp_path / "scored", lambda _: next(scores), averaged=True)
    assert scored == train(tmp_path / "unscored", averaged=True) != train(tmp_path / "last")


def test_a_damaged_checkpoint_is_named(tmp_path):
    (tmp_path / "checkpoint").write_text("damaged")
    with pytest.raises(lexspan.LexspanError, match="damaged checkpoint"):
        train(tmp_path / "checkpoint")


def test_batches_hold_examples_of_like_length():
    batches = batches_of(["a" * length for length in range(12)], 3, Random(0))
    assert sorted([len(example) for example in batch] for batch in batches) == [
        list(range(start, start + 3)) for start in range(0, 12, 3)
    ]


def test_a_batch_of_short_examples_is_filled_up():
    batches = batches_of(["a"] * 10 + ["a" * 9] * 4, 2, Random(0), words=5)
    assert sorted(map(len, batches)) == [2, 2, 5, 5]
