"""Word embeddings, a BiLSTM and a CRF, all learnt from the corpus."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

import regex
import torch
from torch import Tensor, nn

from lexspan.files.model_folder import Workplace
from lexspan.files.validation import read_saved
from lexspan.neural.bilstm import BiLstm
from lexspan.neural.devices import choose_device, padded
from lexspan.neural.sentences.fitting import NeuralSettings, fit_tagger
from lexspan.neural.sentences.tagger import Codes, NeuralSplitter, Tagger
from lexspan.neural.weights import load_weights, save_weights
from lexspan.sentences.corpus import Labelled
from lexspan.sentences.tagging import WITH_BREAKS, Tokens
from lexspan.text.bioes import Tag

VOCABULARY = "vocabulary.json"
EMBEDDING, HIDDEN = 128, 256  # both directions together
RAREST = 5  # uses of a word that has its own embedding
DROPOUT = 0.25


@dataclass(frozen=True, kw_only=True)
class Settings(NeuralSettings):
    """The paper's."""

    epochs: int = 8
    batch_size: int = 16
    learning_rate: float = 0.01
    weight_decay: float = 0.0001


class SavedVocabulary(TypedDict):
    room: int
    words: list[str]


def shape_of(word: str) -> str:
    """What stands for a rare word: its classes of character, and whether it is short."""
    classes = "".join("A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c for c in word[:20])
    return "<{}:{}>".format(regex.sub(r"(?s)(.)\1+", r"\1", classes), min(len(word), 5))


class BiLstmCrf(Tagger):
    pattern = WITH_BREAKS

    def __init__(self, words: list[str], room: int) -> None:
        super().__init__()
        self.ids, self.room = {word: number for number, word in enumerate(words, 1)}, room
        self.embedding = nn.Embedding(len(words) + 1, EMBEDDING)
        nn.init.normal_(self.embedding.weight, std=0.1)
        self.dropout = nn.Dropout(DROPOUT)
        self.lstm = BiLstm(EMBEDDING, HIDDEN // 2)
        self.head = nn.Linear(HIDDEN, len(Tag))

    def encode(self, text: str, tokens: Tokens) -> Codes:
        """A token's embedding is the sum of its word's and its shape's."""
        known = {word: (self.ids.get(word, 0), self.ids.get(shape_of(word), 0)) for word in set(tokens.words)}
        return [known[word] for word in tokens.words]

    def forward(self, batch: Sequence[Codes]) -> Tensor:
        inputs = self.dropout(self.embedding(padded(batch, self.device)).sum(2))
        scores: Tensor = self.head(self.lstm(inputs, self.lengths(batch)))
        return scores

    def loss(self, batch: Sequence[Codes], tags: Tensor) -> Tensor:
        lengths = self.lengths(batch)
        return -self.crf.log_likelihood(self(batch), lengths, tags).sum() / (len(batch) * self.room)

    def save(self, folder: Path) -> None:
        (folder / VOCABULARY).write_text(json.dumps({"room": self.room, "words": list(self.ids)}), encoding="utf-8")
        save_weights(self, folder)


def train_into(workplace: Workplace, documents: Sequence[Labelled], settings: Settings) -> dict[str, Any]:
    counts = Counter(word for document in documents for word in Tokens(document.text, WITH_BREAKS).words)
    words = [word for word, count in counts.items() if count >= RAREST] + sorted(set(map(shape_of, counts)))
    torch.manual_seed(settings.seed)
    tagger = BiLstmCrf(words, settings.length).to(choose_device(workplace.device))
    return fit_tagger(tagger, [{"params": tagger.parameters()}], documents, settings, workplace)


def load(folder: Path, version: int, device: str | None) -> NeuralSplitter:
    vocabulary = read_saved(folder / VOCABULARY, SavedVocabulary)
    tagger = BiLstmCrf(vocabulary["words"], max(vocabulary["room"], 1))
    load_weights(tagger, folder)
    return NeuralSplitter(tagger.to(choose_device(device)).eval())
