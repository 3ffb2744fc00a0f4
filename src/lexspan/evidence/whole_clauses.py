"""With no training, in a text that has an outline: a highlight is a whole clause, and the best one judges a label."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from lexspan.evidence.arrays import Floats, sigmoid
from lexspan.evidence.highlighter import Finding, bundled_splitter
from lexspan.evidence.passages import THRESHOLD, Passages
from lexspan.evidence.pieces import Pieces, clauses_of, pieces_of
from lexspan.outline.places import Places
from lexspan.outline.tree.outline import Outline
from lexspan.outline.tree.units import outline_of
from lexspan.text.document import Document
from lexspan.text.highlight import Highlight

LEAST_UNITS, LEAST_COVERED = 3, 0.5  # so that a short list in a letter makes no outline
LEAST_WORDS = 3  # of a clause: anything shorter is a title or a page's furniture
EVEN_ODDS, LOGIT = 0.25, 0.045  # a label scores sigmoid((nearness - EVEN_ODDS) / LOGIT)
REACH = 0.15  # a clause scores 0 where its nearness is this far below the best clause's


@dataclass
class WholeClauses:
    text: str
    pieces: Pieces
    sentences: dict[int, slice]  # of the passages, for each piece that may be marked

    @classmethod
    def of(cls, document: Document, passages: Passages) -> "WholeClauses | None":
        outline = outline_of(document)
        if not is_outlined(outline):
            return None
        pieces = pieces_of(bundled_splitter().split(document), Places(outline))
        starts, ends = np.array([passages.words.offsets(sentence) for sentence in passages.sentences]).T
        firsts, stops = np.searchsorted(ends, pieces.starts, "right"), np.searchsorted(starts, pieces.ends)
        sentences = {}
        for piece, (start, end, unit, _) in enumerate(zip(*pieces, strict=True)):
            is_heading = unit >= 0 and end <= outline.body_starts[unit]
            if not is_heading and len(document.text[start:end].split()) >= LEAST_WORDS:
                sentences[piece] = slice(firsts[piece], stops[piece])
        return cls(document.text, pieces, sentences) if sentences else None

    def finding(self, label: str, of_sentences: Floats) -> Finding:
        """From each sentence's nearness to the label. A clause is as near as its nearest sentence."""
        near = of_sentences.tolist()
        of_pieces = {piece: max(near[own]) for piece, own in self.sentences.items()}
        best = max(of_pieces.values())
        standings = [(piece, max(1 - (best - own) / REACH, 0)) for piece, own in of_pieces.items()]
        return Finding(float(sigmoid(np.array((best - EVEN_ODDS) / LOGIT))), partial(self._mark, label, standings))

    def _mark(self, label: str, standings: list[tuple[int, float]], threshold: float | None) -> list[Highlight]:
        clauses = clauses_of(standings, self.pieces, THRESHOLD if threshold is None else threshold)
        return [Highlight(start, end, self.text[start:end], label, round(score, 4)) for start, end, score in clauses]


def is_outlined(outline: Outline) -> bool:
    covered = sum(outline.ends[unit] - outline.starts[unit] for unit in outline.children(-1))
    return len(outline) >= LEAST_UNITS and covered >= LEAST_COVERED * len(outline.text)
