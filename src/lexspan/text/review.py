"""The result type of a contract's clauses."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from lexspan.text.highlight import Highlight, Suggestion

ValueType = Literal["name", "date", "period", "amount"]

PARTIES, AGREEMENT_DATE, EFFECTIVE_DATE, EXPIRY = "Parties", "Agreement Date", "Effective Date", "Expiration Date"
RENEWAL, NOTICE = "Renewal Term", "Notice Period To Terminate Renewal"
GOVERNING_LAW, CAP = "Governing Law", "Cap On Liability"
VALUE_TYPES: dict[str, ValueType] = {  # in the grid's order
    PARTIES: "name",
    AGREEMENT_DATE: "date",
    EFFECTIVE_DATE: "date",
    EXPIRY: "date",
    RENEWAL: "period",
    NOTICE: "period",
    GOVERNING_LAW: "name",
    CAP: "amount",
}
OFTEN_MISSED = 0.8  # a kind with a lower recall


class NotFound(NamedTuple):
    """A kind of clause that was not found in a contract.

    Attributes:
        recall: The share of the contracts with such a clause in which the model finds it, or None if that is unknown.
        likeliest: Of a kind that is often missed, the passage that came nearest.
    """

    label: str
    recall: float | None = None
    likeliest: Highlight | None = None

    @property
    def is_often_missed(self) -> bool:
        return self.recall is not None and self.recall < OFTEN_MISSED


class Review(list[Suggestion]):
    """The kinds of clause that a contract has. `not_found` has the others, and is empty if it was not checked."""

    def __init__(self, found: Iterable[Suggestion] = (), not_found: Iterable[NotFound] = ()) -> None:
        super().__init__(found)
        self.not_found = list(not_found)
