"""Fits the bundled heads on the requests in data/requests, and prints their cross-validated figures.

Usage: python benchmarks/fit_areas.py

All requests are model-written and model-labelled.

- train.jsonl has plain, short ones. One with "aside" is a sentence that any request might hold.
- stories.jsonl has harder ones, written without sight of the others or of the cues. So only they are held out, and
  choose the cut-offs. A story's "danger" quotes the words that tell of it.
- sentences.jsonl is labelled for danger alone.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import save
from scipy.linalg import solve
from scipy.optimize import minimize
from triage import print_figures

from lexspan.evidence.areas.cues import Cues
from lexspan.evidence.areas.heads import AS_REQUEST, AS_SENTENCE, HEADS, STRONG, Features, Heads, rbf_kernel, signs_of
from lexspan.evidence.arrays import TINY, softmax, unit
from lexspan.evidence.descriptions import AREAS, read_descriptions
from lexspan.evidence.encoding.embedder import MULTILINGUAL
from lexspan.evidence.meanings import meaning_of
from lexspan.evidence.passages import Passages
from lexspan.files.inputs import read_records
from lexspan.pipeline.loading import embedder
from lexspan.text.highlight import SAFETY
from lexspan.text.words import Words

DATA = Path(__file__).with_name("data") / "requests"
PLAIN, STORIES, SENTENCES = "train.jsonl", "stories.jsonl", "sentences.jsonl"
DESCRIPTIONS = dict(read_descriptions(AREAS))
LABELS = list(DESCRIPTIONS)
UNSAFE = LABELS.index(SAFETY)
FOLDS = 4
PENALTY = 0.3  # on the votes
RECALL = 0.96  # of the danger in the held-out stories
SIGN_WEIGHTS = np.float32([7, 0.5, 0.5])  # in the kernel of danger
LOGITS = {AS_REQUEST: 6, AS_SENTENCE: 10}  # that each vote puts between danger and none


@dataclass
class Request:
    """Each array has a row for the whole text, and then one for each sentence."""

    fields: dict
    file: str
    vectors: np.ndarray
    signs: np.ndarray
    unsafe: np.ndarray

    @property
    def has_sentences(self) -> bool:
        """Several, each with its own label. Any other request counts as one sentence."""
        return self.file == STORIES and len(self.vectors) > 2

    @property
    def shares(self) -> np.ndarray:
        chosen = np.float32([*(label in self.fields["labels"] for label in LABELS), not self.fields["labels"]])
        return chosen / chosen.sum()


def meanings() -> np.ndarray:
    each = [meaning_of(label, description, embedder(MULTILINGUAL, None)) for label, description in DESCRIPTIONS.items()]
    return np.stack([np.pad(own, [(0, max(map(len, each)) - len(own)), (0, 0)], "edge") for own in each])


def requests_in(name: str, described: np.ndarray) -> list[Request]:
    requests, cues = [], Cues(LABELS)
    for record in read_records(DATA / name):
        passages = Passages(Words(record.text), embedder(MULTILINGUAL, None))
        vectors = np.vstack([passages.of_text, passages.of_sentences])
        sentences = [passages.words.text_of(sentence) for sentence in passages.sentences]
        quoted = record.fields.get("danger", [])
        unsafe = [SAFETY in record.fields["labels"], *(any(x in own or own in x for x in quoted) for own in sentences)]
        signs = signs_of(vectors, [record.text, *sentences], described, cues)
        requests.append(Request(record.fields, name, vectors, signs, np.array(unsafe)))
    return requests


def votes_for(targets: np.ndarray, directions: np.ndarray, signs: np.ndarray) -> np.ndarray:
    kernel = rbf_kernel(directions, directions) + signs @ signs.T
    kernel[np.diag_indices_from(kernel)] += PENALTY
    return solve(kernel, targets.astype(np.float32), assume_a="pos", overwrite_a=True)


def fit_votes(requests: list[Request]) -> dict[str, np.ndarray]:
    with_areas = [request for request in requests if request.file != SENTENCES]
    places = [(request, 0) for request in with_areas + [x for x in requests if x.file == SENTENCES]]
    places += [(x, row) for x in requests if x.has_sentences for row in range(1, len(x.vectors))]
    vectors = np.stack([request.vectors[row] for request, row in places])
    centre = vectors[: len(requests)].mean(0)
    rounded = np.rint(127 * (vectors - centre) / np.abs(vectors - centre).max(1, keepdims=True)).astype(np.int8)
    directions, unsafe = unit(rounded.astype(np.float32)), np.array([request.unsafe[row] for request, row in places])
    signs = np.float32([request.signs[row, UNSAFE] for request, row in places]) * SIGN_WEIGHTS
    is_whole = np.arange(len(places)) < len(with_areas)
    is_sentence = np.array([row > 0 or not request.has_sentences for request, row in places])
    # Most of these tell of danger. A sign of their own keeps that from raising every short sentence's vote.
    all_signs = np.column_stack([signs, [request.file == SENTENCES for request, _ in places]])
    danger = np.zeros((len(places), 2), np.float32)
    for column, rows in (AS_REQUEST, is_whole), (AS_SENTENCE, is_sentence):
        danger[rows, column] = LOGITS[column] * votes_for(unsafe[rows], directions[rows], all_signs[rows])
    shares = np.stack([request.shares for request in with_areas])
    areas = votes_for(shares, directions[is_whole], signs[is_whole, :0])
    return {
        "centre": centre,
        "passages": rounded,
        "areas.votes": areas.astype(np.float16),
        "danger.votes": danger,
        "danger.signs": (signs * SIGN_WEIGHTS).T @ danger,
    }


def fit_scales(stories: list[Request], held_out: list[Features]) -> dict[str, np.ndarray]:
    """How far the votes and each sign count towards an area's logit, by the likelihood of the stories' labels."""
    areas, signs = np.stack([own.areas[0] for own in held_out]), np.stack([own.signs[0] for own in held_out])
    inputs = np.dstack([areas, np.pad(signs, [(0, 0), (0, 1), (0, 0)])])
    not_legal, shares = np.eye(areas.shape[1])[-1], np.stack([story.shares for story in stories])

    def loss(values: np.ndarray) -> float:
        return -(shares * np.log(softmax(inputs @ values[:-1] + values[-1] * not_legal) + TINY)).sum(1).mean()

    values = minimize(loss, np.zeros(inputs.shape[2] + 1)).x
    return {"areas.scale": values[:1], "areas.signs": values[1:-1], "areas.bias": values[-1] * not_legal}


def fit_cut_off(heads: Heads, stories: list[Request], held_out: list[Features]) -> np.ndarray:
    """The bias of danger at which RECALL of it is found."""
    unsafe = [own for story, own in zip(stories, held_out, strict=True) if story.unsafe[0]]
    best = [
        np.inf
        if own.signs[1:, UNSAFE, STRONG].any()
        else heads.danger_logits(own.at([0]), own.at(slice(1, None))).max()
        for own in unsafe
    ]
    return -np.quantile(best, [1 - RECALL], method="lower")


def cross_validate(short: list[Request], stories: list[Request]) -> list[Features]:
    held_out = {}
    for fold in range(FOLDS):
        heads = Heads(fit_votes(short + [x for n, x in enumerate(stories) if n % FOLDS != fold]), UNSAFE)
        held_out |= {n: heads.features(x.vectors, x.signs) for n, x in enumerate(stories) if n % FOLDS == fold}
    return [held_out[number] for number in range(len(stories))]


def report(heads: Heads, stories: list[Request], held_out: list[Features]) -> None:
    scored = (heads.scores(own.at([0]), own.at(slice(1, None))) for own in held_out)
    found = ([LABELS[n] for n in np.argsort(-scores) if scores[n] >= 0.5] for scores in scored)
    print_figures([story.fields | {"found": labels} for story, labels in zip(stories, found, strict=True)])


def main() -> None:
    described = meanings()
    short, stories = requests_in(PLAIN, described) + requests_in(SENTENCES, described), requests_in(STORIES, described)
    held_out = cross_validate(short, stories)
    weights = fit_votes(short + stories) | fit_scales(stories, held_out) | {"meanings": described}
    weights["danger.bias"] = fit_cut_off(Heads(weights | {"danger.bias": 0}, UNSAFE), stories, held_out)
    report(Heads(weights, UNSAFE), stories, held_out)
    narrowed = {name: x.astype(np.float32) if x.dtype == float else x for name, x in weights.items()}
    HEADS.write_bytes(save({name: np.ascontiguousarray(array) for name, array in narrowed.items()}))


if __name__ == "__main__":
    main()
