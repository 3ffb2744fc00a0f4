"""Finds danger and near deadlines in a request, whatever labels it is sorted by."""

from typing import Literal, NamedTuple

from lexspan.evidence.areas.highlighter import request_of
from lexspan.text.document import Document
from lexspan.text.highlight import SAFETY, Highlight

DANGER_FROM, POSSIBLE_DANGER_FROM = 0.58, 0.53


class Alarm(NamedTuple):
    """A reason for a person to read a request soon, with the words that give it."""

    kind: Literal["danger", "possible_danger", "deadline"]
    score: float
    highlights: list[Highlight]


def alarms(document: Document) -> list[Alarm]:
    """The alarms that the text raises, the gravest first. Danger and possible danger never come together."""
    if not document.text.strip():
        return []
    request = request_of(document.text)
    score = round(request.scores()[SAFETY], 4)
    if score < POSSIBLE_DANGER_FROM:
        return []
    return [Alarm("danger" if score >= DANGER_FROM else "possible_danger", score, request.mark(SAFETY, None))]
