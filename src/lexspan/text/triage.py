"""Why a request must go to a person first."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from lexspan.text.errors import InputError
from lexspan.text.highlight import SAFETY, SURE_FROM, URGENT_FROM, Highlight, Suggestion

ReasonCode = Literal["danger", "possible_danger", "deadline", "not_checked", "urgent_label", "unclear_area"]


class Reason(NamedTuple):
    """Why a request needs a person, with the words that show it. The message may change; the code stays."""

    code: ReasonCode
    message: str
    highlights: list[Highlight]

    def to_dict(self) -> dict[str, Any]:
        """As plain values, fit for JSON."""
        return {"code": self.code, "message": self.message, "highlights": [x.to_dict() for x in self.highlights]}


class Flagged(Suggestion):
    """One of a request that needs a person. So `needs_person` still knows once the list is copied, cut or sorted."""

    __slots__ = ()

    def __repr__(self) -> str:
        return repr(Suggestion(*self))


class Triage(list[Suggestion]):
    """A request's labels, and the `reasons` why it needs a person, the gravest first."""

    def __init__(self, suggestions: Iterable[Suggestion], reasons: list[Reason]) -> None:
        super().__init__(map(Flagged._make, suggestions) if reasons else suggestions)
        self.reasons = reasons


def reasons_of(found: Sequence[Suggestion]) -> list[Reason] | None:
    """None where no request was sorted, as when the user named the labels."""
    return found.reasons if isinstance(found, Triage) else None


def needs_person(suggestions: Iterable[Suggestion], urgent: Iterable[str] = ()) -> bool:
    """Whether a request must go to a person first: for danger, a near deadline, an urgent label or an unclear area.

    Personal safety is always urgent, and `urgent` names the others. False does not mean that nobody is in danger.
    """
    suggestions = list(suggestions)
    if not all(isinstance(one, Suggestion) for one in suggestions):
        raise InputError("needs_person takes the suggestions for one text; for many texts, call it on each one's")
    return any(isinstance(one, Flagged) for one in suggestions) or bool(reasons_for(suggestions, urgent))


def reasons_for(
    suggestions: Sequence[Suggestion], urgent: Iterable[str], alarms: Sequence[Reason] = ()
) -> list[Reason]:
    """The alarms, and then the reasons that lie in the labels."""
    watched = {label.casefold() for label in ([urgent] if isinstance(urgent, str) else urgent)} | {SAFETY.casefold()}
    if any(alarm.code == "danger" for alarm in alarms):
        watched.remove(SAFETY.casefold())  # it would say the same again
    reasons = list(alarms)
    for label, score, highlights in suggestions:
        if label.casefold() in watched and score >= URGENT_FROM:
            reasons.append(Reason("urgent_label", f"urgent: {label}", highlights))
    if not suggestions:
        reasons.append(Reason("unclear_area", "unclear area: no label applies", []))
    elif max(one.score for one in suggestions) < SURE_FROM:
        reasons.append(Reason("unclear_area", "unclear area: only doubtful labels", []))
    return reasons
