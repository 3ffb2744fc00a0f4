"""The fast model's numbers, and their file."""

import zlib
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from lexspan.evidence.fast.surroundings import input_counts
from lexspan.text.errors import ModelError

WEIGHTS = "weights.zlib"
LARGEST = 2**30  # bytes, unpacked
LABEL_INPUTS = 3
Share = Annotated[float, Meta(ge=0, le=1)]


class Linear(Struct):
    """It has a column for each label, and a last one for whether a text is like those of the training."""

    features: bytes  # uint32
    weights: bytes  # int8, as [row, column]; row 0 is for unknown features
    step: float
    biases: bytes  # float32


class Network(Struct):
    """Each is float32, in the shape that `chances_of` takes."""

    hidden: bytes
    label_hidden: bytes
    output: bytes
    label_bias: bytes

    def fits(self, inputs: int, labels: int) -> bool:
        units = len(self.output) // (4 * labels)
        counts = [inputs * units, labels * units, labels * units, labels]
        return units > 0 and [len(part) for part in msgspec.structs.astuple(self)] == [4 * count for count in counts]


class Weights(Struct):
    labels: Annotated[list[str], Meta(min_length=1)]
    linear: Linear
    pieces: Network
    texts: Network  # whether a label applies to a whole text
    threshold: Share
    label_threshold: Share
    knows_unlike: bool  # whether it was shown texts of other kinds
    moods: list[list[str]] = []  # see [clauses] in en.toml. The model keeps the lists that it was trained with
    groups: list[list[str]] = []
    boilerplate: str | None = None  # the label, never shown, of clauses that only look like those of other labels

    def __post_init__(self) -> None:
        """The compiled code checks no index, so the sizes must be right."""
        labels, linear = len(self.labels), self.linear
        rows, spare = divmod(len(linear.features), 4)
        if spare or len(linear.weights) != (rows + 1) * (labels + 1) or len(linear.biases) != 4 * (labels + 1):
            raise ValueError("the sizes of its first stage do not agree")
        if self.boilerplate not in (None, *self.labels):
            raise ValueError("its boilerplate is none of its labels")
        pieces_fit = any(self.pieces.fits(inputs, labels) for inputs in input_counts(labels))
        if not pieces_fit or not self.texts.fits(LABEL_INPUTS, labels):
            raise ValueError("the sizes of its networks do not agree")


def write_weights(folder: Path, weights: Weights) -> None:
    (folder / WEIGHTS).write_bytes(zlib.compress(msgspec.msgpack.encode(weights)))


def read_weights(folder: Path) -> Weights:
    path = folder / WEIGHTS
    try:
        return msgspec.msgpack.decode(zlib.decompressobj().decompress(path.read_bytes(), LARGEST), type=Weights)
    except (zlib.error, ValueError) as error:
        raise ModelError(f"{path}: damaged: {error}") from error
