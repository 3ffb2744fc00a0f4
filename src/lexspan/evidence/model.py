"""A trained tagger at work: windows in, highlights out."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from typing import get_type_hints

import torch

from lexspan.annotations.words import Words
from lexspan.core.bioes import spans_of
from lexspan.core.errors import ModelError
from lexspan.core.highlight import Suggestion
from lexspan.core.model_folder import read_part
from lexspan.core.windows import windows
from lexspan.evidence.decoding import Marginals, choose_spans
from lexspan.evidence.highlighter import Highlighter, highlight_of
from lexspan.evidence.joined import JoinedTagger
from lexspan.evidence.shared import SharedTagger
from lexspan.evidence.tagger import Tagger
from lexspan.neural.devices import choose_device, mixed_precision
from lexspan.neural.encoder import Encoder
from lexspan.neural.weights import load_weights, save_weights

DESCRIPTION = "tagger.json"
TAGGERS: dict[str, type[Tagger]] = {"default": SharedTagger, "paper": JoinedTagger}  # by preset
SUBWORDS_AT_ONCE, WORDS_AT_ONCE = 4096, 16384  # in the encoder, and in the CRF
OVERLAP = 96  # subwords
UNLIKELY = 0.02  # below this chance of applying, a label's evidence fades even in its best window


@dataclass
class Decoding:
    viterbi: bool  # unless a threshold is asked for
    span_worth: float
    threshold: float = 0.3
    label_threshold: float = 0.5


@dataclass
class Reading:
    """What a tagger makes of one text and label."""

    emissions: torch.Tensor
    marginals: Marginals
    chance: float  # that the label applies, in its likeliest window


class TaggingHighlighter(Highlighter):
    def __init__(self, tagger: Tagger, decoding: Decoding) -> None:
        super().__init__(tagger.labels, decoding.threshold, decoding.label_threshold if tagger.judges_labels else None)
        self._tagger, self._decoding = tagger, decoding

    def _find(self, words: Words, labels: Sequence[str], threshold: float | None) -> list[Suggestion]:
        found = []
        for label, reading in zip(labels, read(self._tagger, words, labels), strict=True):
            spans = decode(self._tagger, reading, self._decoding, threshold)
            highlights = [highlight_of(words, span, label, reading.marginals.mean(span)) for span in spans]
            found.append(Suggestion(label, round(reading.chance, 4), highlights))
        return found


def read(tagger: Tagger, words: Words, labels: Sequence[str]) -> Iterator[Reading]:
    """Each word takes its emissions from the window that it is most central in. The CRF then sees the whole text."""
    codes = tagger.encoder.encode(words)
    remaining = windows(map(len, codes), tagger.room, min(tagger.room // 4, OVERLAP))
    kept, chances, relevances = [], [], []
    while group := list(islice(remaining, max(SUBWORDS_AT_ONCE // tagger.room, 1))):
        with torch.inference_mode(), mixed_precision(tagger.device):
            scores, chance, relevance = tagger.read([codes[window.tokens] for window in group], labels)
        for row, window in enumerate(group):
            kept.append(scores[:, row, window.kept].float())
            chances.append(chance[:, row, None].float().expand(-1, kept[-1].shape[1]))
            relevances += [] if relevance is None else [relevance[:, row, window.kept].cpu()]
    emissions, chance = torch.cat(kept, 1).log_softmax(2), torch.cat(chances, 1).cpu()
    # The label is given, so its likeliest window counts in full, and the others by their chance beside that one's.
    greatest = chance.amax(1, keepdim=True)
    weights = chance / greatest.clamp(min=UNLIKELY)
    shares = iter(torch.cat(relevances, 1).double().numpy() if relevances else ())
    size = max(WORDS_AT_ONCE // len(words), 1)
    for some, their_weights, bests in zip(*(part.split(size) for part in (emissions, weights, greatest)), strict=True):
        tags, pairs = tagger.crf.marginals(some, tagger.lengths([codes] * len(some)))
        for own, best, *parts in zip(some, bests, tags, pairs, their_weights, strict=True):
            marginals = Marginals(*(part.cpu().double().numpy() for part in parts))
            if (share := next(shares, None)) is not None:
                marginals.blend(share / max(share.max(), UNLIKELY))
            yield Reading(own, marginals, float(best))


def decode(tagger: Tagger, reading: Reading, decoding: Decoding, threshold: float | None) -> list[range]:
    if decoding.viterbi and threshold is None:
        length = torch.tensor([len(reading.emissions)], device=tagger.device)
        return spans_of(tagger.crf.viterbi(reading.emissions[None], length)[0])
    return choose_spans(reading.marginals, decoding.threshold if threshold is None else threshold, decoding.span_worth)


def save(folder: Path, preset: str, tagger: Tagger, decoding: Decoding) -> None:
    description = {"preset": preset, "labels": tagger.labels, "length": tagger.length, **asdict(decoding)}
    (folder / DESCRIPTION).write_text(json.dumps(description, indent=2) + "\n", encoding="utf-8")
    tagger.encoder.save(folder)
    save_weights(tagger.head, folder)


def load(folder: Path, device: str | None) -> TaggingHighlighter:
    path = folder / DESCRIPTION
    saved = read_part(path, preset=str, labels=list, length=int, **(decoding := get_type_hints(Decoding)))
    if saved["preset"] not in TAGGERS:
        raise ModelError(f"{path}: unknown tagger {saved['preset']!r}; a newer lexspan may open it")
    tagger = TAGGERS[saved["preset"]](Encoder.saved(folder), list(map(str, saved["labels"])), max(saved["length"], 16))
    load_weights(tagger.head, folder)
    return TaggingHighlighter(tagger.to(choose_device(device)).eval(), Decoding(*(saved[key] for key in decoding)))
