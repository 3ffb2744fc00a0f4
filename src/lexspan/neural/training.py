"""The training loop of every PyTorch model."""

import logging
import pickle
import time
from collections.abc import Callable, Mapping, Sequence, Sized
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, Generic, TypeVar

import torch
from torch import Tensor, nn
from tqdm import tqdm

from lexspan.files.outputs import open_output
from lexspan.neural.devices import mixed_precision
from lexspan.text.errors import ModelError

WARM_UP = 0.1  # of the steps; the rate then falls in a line to zero
POOL = 50  # batches whose examples are sorted by length together
CHECKPOINT_SECONDS = 300
RECENCY = 5  # the running average of the weights is mostly of the last fifth of the steps so far

Example = TypeVar("Example", bound=Sized)
log = logging.getLogger(__name__)


@dataclass
class Task(Generic[Example]):
    model: nn.Module
    optimizer: torch.optim.Optimizer
    examples: Callable[[Random], Sequence[Example]]  # for one epoch
    loss: Callable[[Sequence[Example]], Tensor]
    development_score: Callable[[], float] | None  # without one, the last epoch is kept
    averaged: bool = False  # whether a running average of the weights is scored and kept, in their place


@dataclass
class Progress:
    epoch: int = 0
    step: int = 0
    scores: list[float] = field(default_factory=list)
    best: dict[str, Tensor] = field(default_factory=dict)
    average: dict[str, Tensor] = field(default_factory=dict)


def fit(
    task: Task[Example], *, epochs: int, batch_size: int, seed: int, checkpoint: Path, batch_words: int = 0
) -> list[float]:
    """Leaves the model at its best epoch, and returns each epoch's development score.

    Every random choice follows from the seed and the step, so a run that resumes ends as an unbroken one does.
    """
    trained = {name: weight for name, weight in task.model.named_parameters() if weight.requires_grad}
    device = next(iter(trained.values())).device
    rates = [group["lr"] for group in task.optimizer.param_groups]
    progress = resume(task, checkpoint) if checkpoint.exists() else Progress()
    saved_at = time.monotonic()

    def save() -> None:
        nonlocal saved_at
        with open_output(checkpoint) as file:
            torch.save([vars(progress), trained, task.optimizer.state_dict()], file)  # type: ignore[arg-type]
        saved_at = time.monotonic()

    while progress.epoch < epochs:
        random = Random(f"{seed} {progress.epoch}")
        batches = batches_of(task.examples(random), batch_size, random, batch_words)
        title = f"epoch {progress.epoch + 1} of {epochs}"
        task.model.train()
        with tqdm(batches[progress.step :], title, len(batches), False, initial=progress.step, disable=None) as bar:
            for batch in bar:
                torch.manual_seed(Random(f"{seed} {progress.epoch} {progress.step}").getrandbits(63))
                done = (progress.epoch + (progress.step + 0.5) / len(batches)) / epochs
                for group, rate in zip(task.optimizer.param_groups, rates, strict=True):
                    group["lr"] = rate * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
                with mixed_precision(device):
                    loss = task.loss(batch)
                torch.autograd.backward(loss)
                nn.utils.clip_grad_norm_(trained.values(), 1)
                task.optimizer.step()
                task.optimizer.zero_grad()
                bar.set_postfix(loss=f"{loss.item():.4f}", refresh=False)
                if task.averaged:
                    steps = progress.epoch * len(batches) + progress.step
                    blend(progress.average, trained, RECENCY / (steps + RECENCY))
                progress.step += 1
                if time.monotonic() - saved_at > CHECKPOINT_SECONDS:
                    save()
        task.model.eval()
        if task.development_score:
            reached = copy_of(trained)
            task.model.load_state_dict(progress.average, strict=False)
            progress.scores.append(task.development_score())
            if progress.scores[-1] == max(progress.scores):
                progress.best = copy_of(trained)
            task.model.load_state_dict(reached, strict=False)
        progress.epoch, progress.step = progress.epoch + 1, 0
        save()
        log.info("%s%s", title, f": development score {progress.scores[-1]:.2f}" if progress.scores else "")
    task.model.load_state_dict(progress.best or progress.average, strict=False)
    task.model.eval()
    return progress.scores


def copy_of(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    return {name: weight.detach().to("cpu", copy=True) for name, weight in weights.items()}


@torch.no_grad()
def blend(average: dict[str, Tensor], weights: Mapping[str, Tensor], share: float) -> None:
    """Moves the average so far towards the weights."""
    for name, weight in weights.items():
        average[name] = average[name].to(weight).lerp_(weight, share) if name in average else weight.clone()


def batches_of(examples: Sequence[Example], size: int, random: Random, words: int = 0) -> list[list[Example]]:
    """In random order, each of examples of like length, so that little is padding.

    A batch takes more than `size` examples where those have fewer than `words` words in all.
    """
    shuffled = random.sample(examples, len(examples))
    pools = (sorted(shuffled[i : i + size * POOL], key=len) for i in range(0, len(shuffled), size * POOL))
    batches: list[list[Example]] = []
    for pool in pools:
        batches.append([])
        for example in pool:
            if len(batches[-1]) >= size and sum(map(len, batches[-1])) >= words:
                batches.append([])
            batches[-1].append(example)
    return random.sample(batches, len(batches))


def resume(task: Task[Any], checkpoint: Path) -> Progress:
    try:
        fields, weights, optimizer = torch.load(checkpoint, "cpu", weights_only=True)
        task.model.load_state_dict(weights, strict=False)
        task.optimizer.load_state_dict(optimizer)
        progress = Progress(**fields)
    except (RuntimeError, ValueError, TypeError, EOFError, pickle.UnpicklingError) as error:
        raise ModelError(f"{checkpoint}: damaged checkpoint; delete it to train from the start") from error
    log.info("resuming from %s, in epoch %d", checkpoint, progress.epoch + 1)
    return progress
