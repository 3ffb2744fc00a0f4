"""The default tagger on arrays. lexspan.neural.evidence.shared describes and trains it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from lexspan.evidence.arrays import Floats, gelu, sigmoid, softmax, unit
from lexspan.evidence.encoding.encoder import Encoder
from lexspan.evidence.encoding.subwords import Codes, Vocabulary, sizes
from lexspan.evidence.tagging.network import Output
from lexspan.text.windows import windows
from lexspan.text.words import Words

RARITY = -4  # the logit that a word's relevance starts from
WINDOWS_AT_ONCE = 16  # in the BiLSTM


class SharedNetwork:
    judges_labels = True

    def __init__(
        self, encoder: Encoder, vocabulary: Vocabulary, weights: Mapping[str, Floats], labels: list[str], length: int
    ) -> None:
        self.encoder, self.vocabulary, self.weights, self.labels = encoder, vocabulary, weights, labels
        self.room, self.transitions = vocabulary.room(min(length, encoder.longest)), weights["crf.transitions"]
        self._vectors: dict[str, Floats] = dict(zip(labels, weights["vectors.weight"], strict=True))

    def encode(self, windows: Sequence[Codes]) -> "States":
        rows, firsts = zip(*map(self.vocabulary.framed, windows), strict=True)
        return States(self, [own[places] for own, places in zip(self.encoder.states(rows), firsts, strict=True)])

    def vector(self, label: str) -> Floats:
        """An unknown label goes by the encoding of its name."""
        if label in self._vectors:
            return self._vectors[label]
        codes = self.vocabulary.encode(Words(label))
        (states,) = self.encode([codes[next(windows(sizes(codes), self.room)).tokens]]).windows
        mean: Floats = states.mean(0)
        return unit(mean)

    def linear(self, name: str, inputs: Floats) -> Floats:
        return inputs @ self.weights[f"{name}.weight"].T + self.weights.get(f"{name}.bias", 0)

    def relevance(self, states: Floats, vector: Floats) -> Floats:
        """Each word's logit."""
        logits: Floats = states @ vector + self.linear("biases", vector)[0] + RARITY
        return logits

    def features(self, states: Floats, relevance: Floats, vector: Floats) -> Floats:
        vector = vector * len(vector) ** 0.5
        both = np.column_stack([states * vector, relevance - RARITY, 4 * np.exp(relevance - relevance.max())])
        return gelu(self.linear("of_both", both) + self.linear("of_word", states) + self.linear("of_label", vector))

    def lstm(self, name: str, rows: Sequence[Floats]) -> list[Floats]:
        """One direction, through several windows side by side."""
        of_input, of_hidden = self.weights[f"{name}.weight_ih_l0"].T, self.weights[f"{name}.weight_hh_l0"].T
        bias, width = self.weights[f"{name}.bias_ih_l0"] + self.weights[f"{name}.bias_hh_l0"], len(of_hidden)
        inputs = np.zeros((max(map(len, rows)), len(rows), 4 * width), np.float32)
        for number, row in enumerate(rows):
            inputs[: len(row), number] = row @ of_input + bias
        outputs = np.zeros((len(inputs), len(rows), width), np.float32)
        hidden = cell = np.zeros_like(outputs[0])
        for word, given in enumerate(inputs):
            logits = (given + hidden @ of_hidden).reshape(len(rows), 4, width).swapaxes(0, 1)
            admit, keep, _, show = sigmoid(logits)
            cell = keep * cell + admit * np.tanh(logits[2])
            outputs[word] = hidden = show * np.tanh(cell)
        return [outputs[: len(row), number] for number, row in enumerate(rows)]

    def outputs(self, windows: Sequence[Floats], vector: Floats) -> list[Output]:
        relevance = [self.relevance(states, vector) for states in windows]
        features = [self.features(states, own, vector) for states, own in zip(windows, relevance, strict=True)]
        onward = self.lstm("lstm.onward", features)
        backward = [row[::-1] for row in self.lstm("lstm.backward", [row[::-1] for row in features])]
        emissions = (self.linear("output", np.hstack(parts)) for parts in zip(features, onward, backward, strict=True))
        return list(map(Output, emissions, map(sigmoid, relevance)))


@dataclass
class States:
    network: SharedNetwork
    windows: list[Floats]  # each as [word, width]

    def chances(self, label: str) -> Floats:
        vector = self.network.vector(label)
        choice, bias = self.network.linear("choice", vector), self.network.linear("biases", vector)[1]
        logits = []
        for states in self.windows:
            relevance = self.network.relevance(states, vector)
            logits.append(softmax(relevance) @ (relevance + states @ choice) + bias)
        return sigmoid(np.array(logits))

    def outputs(self, label: str) -> list[Output]:
        vector, starts = self.network.vector(label), range(0, len(self.windows), WINDOWS_AT_ONCE)
        groups = (self.windows[start : start + WINDOWS_AT_ONCE] for start in starts)
        return [output for group in groups for output in self.network.outputs(group, vector)]
