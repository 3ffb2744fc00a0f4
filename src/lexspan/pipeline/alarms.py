"""Looks for danger and near deadlines in every request, whichever model sorts it."""

from functools import cache

from lexspan.outline.tree.units import outline_of
from lexspan.pipeline.loading import clause_finder
from lexspan.text.document import Document
from lexspan.text.errors import LexspanError
from lexspan.text.extras import needs_extra
from lexspan.text.triage import Reason

ALARM_LANGUAGES = "de", "en", "es", "fr", "it", "pt"  # those that the bundled model was trained on
MESSAGES = {"danger": "danger", "possible_danger": "possible danger", "deadline": "near deadline"}
NOT_CHECKED = "not checked for danger or deadlines"
# The model of clauses takes about one real request in a hundred for a contract, but none that is as formal as this.
CONTRACT_UNITS, CONTRACT_LENGTH = 3, 10_000  # either one will do
LEAST_WORDS = 4  # in lower case, which tell a paragraph of prose from a title or an address


def alarms_in(document: Document) -> list[Reason]:
    request = request_in(document)
    if not request.text.strip():
        return []
    if alarm_failure():
        return [Reason("not_checked", NOT_CHECKED, [])]
    from lexspan.evidence.areas.alarm import alarms

    return [Reason(alarm.kind, MESSAGES[alarm.kind], alarm.highlights) for alarm in alarms(request)]


@cache
def alarm_failure() -> str | None:
    """Why the alarm cannot run, as when its encoder cannot be downloaded. A process tries just once."""
    try:
        with needs_extra("evidence", "the alarm"):
            from lexspan.evidence.areas.alarm import alarms
        alarms(Document("Hello."))
    except LexspanError as error:
        return str(error)
    return None


def request_in(document: Document) -> Document:
    """The whole text or, of a contract, only a note that somebody wrote above it."""
    is_formal = len(document.text) >= CONTRACT_LENGTH or len(outline_of(document)) >= CONTRACT_UNITS
    if not (is_formal and clause_finder().can_judge(document)):
        return document
    end = 0
    for block in document.blocks:
        paragraph = document.text[block.start : block.end]
        if sum(word.islower() for word in paragraph.split()) >= LEAST_WORDS:
            if clause_finder().can_judge(Document(paragraph)):
                break
            end = block.end
    return Document(document.text[:end])
