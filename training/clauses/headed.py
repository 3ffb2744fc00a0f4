"""Marks the kinds of clause that CUAD lacks, by what its contracts' own headings teach.

A linear model learns from the sections so headed, without seeing any heading, and then marks every contract.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexspan.annotations.annotated import Annotated
from lexspan.evidence.fast import stages
from lexspan.evidence.fast.examples import examples_of, targets_of
from lexspan.evidence.fast.features import Lexicon
from lexspan.evidence.fast.fitting import Array, fit_linear
from lexspan.evidence.fast.reading import Reading, read
from lexspan.evidence.fast.training import word_lists
from lexspan.outline.tree.outline import Outline
from lexspan.text.document import Document

EPOCHS = 8
LAST_OWN_FEATURE = 4  # the kinds of feature above it come from headings and from the text before a piece
UNKNOWN = -1
LEAST_LOGIT, LEAST_OF_STATEMENT = -0.8, -2.5  # below 0, since the unknown statements were left out of its training
CUES = ("confiden", "secre", "disclos", "divulg", "indemn", "harmless", "defend", "terminate", "cancel")  # to save time


class Kind(NamedTuple):
    heading: str
    statement: str  # tells the duty or right itself from the section's definitions, exceptions and procedure


GROUNDS = r"breach|default|insolven|bankrupt|\bfail|violat|for cause|receiver\b|creditors"
KINDS = {
    "Confidentiality": Kind(
        r"confiden|non-?disclos|secre|proprietary information",
        r"^(?!.{0,150}(\bmeans?\b|not (apply|include)|may disclose))"
        r".*?(\b(shall|will|must|agrees?|undertakes?)\b.{0,120}?"
        r"(\b(keep|kept|hold|held|maintain|treat|protect|safeguard)\w*\b.{0,120}?(confiden|secre)"
        r"|\bnot\b.{0,100}?\b(disclosed?|divulge|reveal)\b)"
        r"|\b(neither|no party)\b.{0,120}?\b(disclose|divulge|reveal)\b)",
    ),
    "Indemnity": Kind(
        r"indemn|harmless",
        r"\b(shall|will|must|agrees?|undertakes?|hereby)\b((?!\bnot\b|obligat).){0,80}?"
        r"(\bindemnif(y|ies)\b|\bhold\b.{0,200}?harmless|\bdefend\b.{0,200}?\b(against|from)\b.{0,200}?(infring|third))",
    ),
    "Termination For Cause": Kind(
        r"terminat|default|breach|insolven|bankrupt|cancel",
        rf"^(?=.*({GROUNDS}))(?!.{{0,200}}(without cause|for convenience|any reason))"
        r".*?\b(may|right|entitled|option|automatically|agreement (shall|will))\b"
        r"((?!\bnot\b(?! the obligation)).){0,120}?\b(terminate|be terminated|cancel)\b",
    ),
}


def mark_headed_kinds(contracts: Sequence[Annotated], marked: Sequence[Annotated]) -> None:
    """Adds the marks to `contracts`. Those of `marked` have them already, and are learnt from too."""
    lexicon = Lexicon(*word_lists())
    readings = [without_headings(read(Document(each.text), lexicon)) for each in [*contracts, *marked]]
    targets = [*map(told_by_headings, readings[: len(contracts)]), *map(given, marked, readings[len(contracts) :])]
    told = np.concatenate(targets)
    examples = examples_of(readings, [own.clip(0) for own in targets])
    teacher = fit_linear(examples, np.flatnonzero((told != UNKNOWN).all(1)), EPOCHS, np.random.default_rng(0))
    logits = np.reshape(stages.logits_of(teacher, examples.rows, examples.bounds), examples.targets.shape)
    is_chosen, first = (told > 0) | (logits > np.where(told == UNKNOWN, LEAST_OF_STATEMENT, LEAST_LOGIT)), 0
    for contract, reading in zip(contracts, readings, strict=False):
        stop = first + len(reading.pieces.starts)
        for piece, column in np.argwhere(is_chosen[first:stop, :-1]):
            contract.add(contract.annotators[0], list(KINDS)[column], [reading.pieces.clause(piece)])
        first = stop


def without_headings(reading: Reading) -> Reading:
    features = np.asarray(reading.features)
    is_own = features & 7 <= LAST_OWN_FEATURE
    return reading._replace(features=features[is_own], bounds=np.r_[0, np.cumsum(is_own)][reading.bounds])


def told_by_headings(reading: Reading) -> Array:
    """As [piece, column]. A statement under its kind's heading is one. Under another heading, or none, it may be."""
    outline, pieces = reading.places.outline, reading.pieces
    targets = np.zeros((len(pieces.starts), len(KINDS) + 1), np.float32)
    for piece, unit in enumerate(pieces.units):
        start, end = pieces.clause(piece)
        words = " ".join(outline.text[start:end].lower().split())
        if not any(cue in words for cue in CUES):
            continue
        for column, kind in enumerate(KINDS.values()):
            if (match := re.search(kind.statement, words)) and match.end() <= pieces.ends[piece] - start:
                targets[piece, column] = 1 if re.search(kind.heading, headings_above(unit, outline)) else UNKNOWN
    targets[:, -1] = 1
    return targets


def headings_above(unit: int, outline: Outline) -> str:
    if unit < 0:
        return ""
    return f"{headings_above(outline.parents[unit], outline)} {outline.headings[unit] or ''}".lower()


def given(contract: Annotated, reading: Reading) -> Array:
    labels = list(dict.fromkeys([*KINDS, *contract.marks]))
    return targets_of(contract, reading.pieces, labels)[:, [*range(len(KINDS)), -1]]
