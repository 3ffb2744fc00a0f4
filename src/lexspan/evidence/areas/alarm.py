"""Finds danger and near deadlines in a request, whatever labels it is sorted by."""

from typing import Literal, NamedTuple

from lexspan.evidence.areas.tagger import APPLIES_FROM, NEAR_DEADLINE, POSSIBLE_DANGER, findings_in
from lexspan.text.document import Document
from lexspan.text.highlight import SAFETY, Highlight

Kind = Literal["danger", "possible_danger", "deadline"]
LABELS: dict[Kind, str] = {"danger": SAFETY, "possible_danger": POSSIBLE_DANGER, "deadline": NEAR_DEADLINE}


class Alarm(NamedTuple):
    """A reason for a person to read a request soon, with the words that give it."""

    kind: Kind
    highlights: list[Highlight]


def alarms(document: Document) -> list[Alarm]:
    """The alarms that the text raises, the gravest first. Danger and possible danger never come together."""
    found = findings_in(document)
    raised = [kind for kind, label in LABELS.items() if found[label].score >= APPLIES_FROM]
    if "danger" in raised and "possible_danger" in raised:
        raised.remove("possible_danger")
    return [Alarm(kind, found[LABELS[kind]].mark(None)) for kind in raised]
