"""The default tagger, which encodes a text once for all labels.

A label is a vector, which starts as the encoding of its name. Its product with a word's state gives the word's
relevance. A small BiLSTM over those products gives the tags, and pooling them gives the label's chance of applying.
"""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from lexspan.evidence.encoding.subwords import Codes, sizes
from lexspan.evidence.tagging.shared import RARITY, SharedNetwork
from lexspan.neural.bilstm import BiLstm
from lexspan.neural.encoder import Encoder
from lexspan.neural.evidence.examples import Example
from lexspan.neural.evidence.tagger import Tagger
from lexspan.text.bioes import Tag
from lexspan.text.windows import windows
from lexspan.text.words import Words

HIDDEN = 128  # each way
DROPOUT, WORD_DROPOUT = 0.2, 0.1
RELEVANCE_WEIGHT = 0.2  # in the loss, beside 1 for the tags and 1 for the choice of labels


class SharedTagger(Tagger):
    head_speed, averaged = 10, True

    def __init__(self, encoder: Encoder, labels: Sequence[str], length: int) -> None:
        super().__init__(encoder, labels, length)
        width = encoder.model.config.hidden_size
        self.numbers = {label: number for number, label in enumerate(labels)}
        self.vectors = nn.Embedding(len(labels), width)
        self.dropout = nn.Dropout(DROPOUT)
        self.biases = nn.Linear(width, 2)
        self.choice = nn.Linear(width, width, bias=False)
        self.of_word = nn.Linear(width, HIDDEN)
        self.of_label = nn.Linear(width, HIDDEN, bias=False)
        self.of_both = nn.Linear(width + 2, HIDDEN, bias=False)
        self.lstm = BiLstm(HIDDEN, HIDDEN)
        self.output = nn.Linear(3 * HIDDEN, len(Tag))

    @torch.no_grad()
    def prepare(self) -> None:
        self.vectors.weight.copy_(torch.stack(list(map(self.name_vector, self.labels))))

    def name_vector(self, label: str) -> Tensor:
        codes = self.encoder.vocabulary.encode(Words(label))
        name = codes[next(windows(sizes(codes), self.room)).tokens]
        return nn.functional.normalize(self.encoder([name])[0].mean(0).float(), dim=0)

    def forward(self, batch: Sequence[Codes], vectors: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The words' states, their relevance as [window, word, label], and the labels' logits as [window, label]."""
        states = self.dropout(self.encoder(batch, word_dropout=WORD_DROPOUT * self.training))
        word_bias, label_bias = self.biases(vectors).T
        padding = torch.arange(states.shape[1], device=self.device) >= self.lengths(batch)[:, None]
        relevance = (states @ vectors.T + word_bias + RARITY).float().masked_fill(padding[..., None], -30)
        votes = relevance + states @ self.choice(vectors).T
        return states, relevance, (relevance.softmax(1) * votes).sum(1) + label_bias

    def emissions(self, states: Tensor, relevance: Tensor, vectors: Tensor, lengths: Tensor) -> Tensor:
        """With one row, a window and a label, in each argument."""
        vectors = vectors[:, None] * vectors.shape[1] ** 0.5
        below_best = relevance - relevance.amax(1, keepdim=True)
        both = torch.cat([states * vectors, relevance[..., None] - RARITY, 4 * below_best.exp()[..., None]], 2)
        features = nn.functional.gelu(self.of_both(both) + self.of_word(states) + self.of_label(vectors))
        scores: Tensor = self.output(self.dropout(torch.cat([features, self.lstm(features, lengths)], 2)))
        return scores

    def steps(self, example: Example, method: str) -> list[Example]:
        """Tags are learnt only where somebody marked the label: its logit answers for the other windows."""
        targets = [target for target in example.targets if target.label in example.word_shares]
        groups = [[target] for target in targets] if method == "rel" and targets else [targets]
        return [replace(example, targets=group) for group in groups]

    def loss(self, batch: Sequence[Example]) -> Tensor:
        words = [example.words for example in batch]
        states, relevance, logits = self(words, self.vectors.weight)
        word_shares, label_shares = torch.zeros(relevance.shape), torch.zeros(logits.shape)
        label_known, words_known = torch.ones(logits.shape), torch.ones(logits.shape)
        for row, example in enumerate(batch):
            if example.asked is not None:
                label_known[row] = words_known[row] = torch.tensor([label in example.asked for label in self.labels])
            for label, share in example.label_shares.items():
                label_shares[row, self.numbers[label]] = share
                words_known[row, self.numbers[label]] = label in example.word_shares  # or any word may be its evidence
            for label, shares in example.word_shares.items():
                word_shares[row, list(shares), self.numbers[label]] = torch.tensor(list(shares.values()))
        loss = cross_entropy(logits, label_shares.to(logits), label_known.to(logits), reduction="sum")
        word_weights = RELEVANCE_WEIGHT * words_known[:, None].to(relevance)
        loss += cross_entropy(relevance, word_shares.to(relevance), word_weights, reduction="sum")
        if tagged := [(row, self.numbers[t.label]) for row, example in enumerate(batch) for t in example.targets]:
            rows, labels = torch.tensor(tagged, device=self.device).T
            lengths = self.lengths(words)[rows]
            emissions = self.emissions(states[rows], relevance[rows, :, labels], self.vectors(labels), lengths)
            loss += self.tagging_loss(emissions, [target for example in batch for target in example.targets])
        return loss / len(batch)

    def network(self) -> SharedNetwork:
        weights = {name: weight.cpu().numpy() for name, weight in self.head.state_dict().items()}
        return SharedNetwork(self.encoder, self.encoder.vocabulary, weights, self.labels, self.length)
