"""What a trained network must say of a text, whatever runs it."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from lexspan.evidence.arrays import Floats
from lexspan.evidence.encoding.subwords import Codes, Vocabulary


class Output(NamedTuple):
    """For one window and label, with a row for each word."""

    emissions: Floats  # of each tag
    relevance: Floats | None = None  # the share of annotators who would mark the word


class Encoded(Protocol):
    """The windows of one text."""

    def chances(self, label: str) -> Floats:
        """That each window supports the label."""

    def outputs(self, label: str) -> list[Output]: ...


class Network(Protocol):
    labels: list[str]
    judges_labels: bool  # or takes them as given
    vocabulary: Vocabulary
    room: int  # subwords in a window
    transitions: Floats  # of the CRF

    def encode(self, windows: Sequence[Codes]) -> Encoded: ...
