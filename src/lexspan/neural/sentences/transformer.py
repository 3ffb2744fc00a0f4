"""A pretrained encoder, fine-tuned for token classification."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

import torch
from torch import Tensor, nn

from lexspan.evidence.encoding.subwords import Subwords
from lexspan.files.model_folder import Workplace
from lexspan.files.validation import read_saved
from lexspan.neural.devices import choose_device, padded
from lexspan.neural.encoder import Encoder
from lexspan.neural.sentences.fitting import NeuralSettings, fit_tagger
from lexspan.neural.sentences.tagger import Codes, NeuralSplitter, Tagger
from lexspan.neural.weights import load_weights, save_weights
from lexspan.sentences.corpus import Labelled
from lexspan.sentences.tagging import LINE_END, VISIBLE, Tokens
from lexspan.text.bioes import Tag

WINDOW = "window.json"
SPACE, NO_GAP, WIDE_GAP, LINE_BREAK, BLANK_LINE, TEXT_EDGE = GAPS = range(6)
NEW_WEIGHTS_SPEED = 10  # times the learning rate, for the weights that were not pretrained


@dataclass(frozen=True, kw_only=True)
class Settings(NeuralSettings):
    """The paper's."""

    encoder: str = "distilbert-base-multilingual-cased"
    epochs: int = 5
    batch_size: int = 8
    learning_rate: float = 2e-5
    weight_decay: float = 0.0
    freeze_embeddings: bool = False


class SavedWindow(TypedDict):
    length: int


class Code(NamedTuple):
    subwords: Subwords
    gaps: tuple[int, int]  # rows of the gap embedding, for the white space before and after


@lru_cache(maxsize=1000)
def gap_of(blank: str) -> int:
    if breaks := len(LINE_END.findall(blank)):
        return LINE_BREAK if breaks == 1 else BLANK_LINE
    return NO_GAP if not blank else SPACE if len(blank) == 1 and blank not in "\t\f" else WIDE_GAP


class Transformer(Tagger):
    """Tokenizers drop white space, so the gaps around a word get embeddings of their own, added to the word's."""

    pattern = VISIBLE

    def __init__(self, encoder: Encoder, length: int) -> None:
        super().__init__()
        self.encoder, self.length, self.room = encoder, length, encoder.room(length)
        words = encoder.model.get_input_embeddings().weight
        self.gaps = nn.Embedding(2 * len(GAPS), words.shape[1], padding_idx=SPACE)
        self.gaps.weight.data *= words.detach()[:1000].std() / 2
        self.head = nn.Linear(encoder.model.config.hidden_size, len(Tag))
        self.added = nn.ModuleList([self.gaps, self.head])
        self.crf.requires_grad_(False)  # it only keeps the tags in a possible order

    def size(self, code: Code) -> int:
        return len(code.subwords)

    def encode(self, text: str, tokens: Tokens) -> Codes:
        between = (gap_of(text[end:start]) for end, start in zip(tokens.ends, tokens.starts[1:], strict=False))
        gaps = bytes([TEXT_EDGE, *between, TEXT_EDGE])
        keys = zip(tokens.words, gaps, gaps[1:], strict=False)
        known = {
            (word, before, after): Code(
                self.encoder.vocabulary.of_word(word if before == NO_GAP else " " + word),
                (before, after and after + len(GAPS)),
            )
            for word, before, after in set(keys)
        }
        return [known[key] for key in zip(tokens.words, gaps, gaps[1:], strict=False)]

    def forward(self, batch: Sequence[Codes]) -> Tensor:
        gaps = self.gaps(padded(([code.gaps for code in codes] for codes in batch), self.device)).sum(2)
        scores: Tensor = self.head(self.encoder([[code.subwords for code in codes] for codes in batch], gaps))
        return scores

    def loss(self, batch: Sequence[Codes], tags: Tensor) -> Tensor:
        real = torch.arange(tags.shape[1], device=self.device) < self.lengths(batch)[:, None]
        return nn.functional.cross_entropy(self(batch)[real], tags[real], reduction="sum") / (len(batch) * self.room)

    def save(self, folder: Path) -> None:
        (folder / WINDOW).write_text(json.dumps({"length": self.length}), encoding="utf-8")
        self.encoder.save(folder)
        save_weights(self.added, folder)


def train_into(workplace: Workplace, documents: Sequence[Labelled], settings: Settings) -> dict[str, Any]:
    device = choose_device(workplace.device)
    torch.manual_seed(settings.seed)
    tagger = Transformer(Encoder.pretrained(settings.encoder), settings.length).to(device)
    tagger.encoder.model.get_input_embeddings().requires_grad_(not settings.freeze_embeddings)
    weights: list[dict[str, Any]] = [
        {"params": tagger.encoder.parameters()},
        {"params": tagger.added.parameters(), "lr": settings.learning_rate * NEW_WEIGHTS_SPEED},
    ]
    return fit_tagger(tagger, weights, documents, settings, workplace)


def load(folder: Path, version: int, device: str | None) -> NeuralSplitter:
    tagger = Transformer(Encoder.saved(folder), max(read_saved(folder / WINDOW, SavedWindow)["length"], 16))
    load_weights(tagger.added, folder)
    return NeuralSplitter(tagger.to(choose_device(device)).eval())
