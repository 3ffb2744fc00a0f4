"""Joins blocks that a file keeps apart only to lay them out, such as a marker and its text."""

import re
from dataclasses import replace

from lexspan.languages.data import words_for
from lexspan.readers.drafts import Draft, NoteMark
from lexspan.readers.flow import TAB
from lexspan.text.markers import Marker, marker_at, only_marker

LONGEST_MARKER = 30
OPENING_QUOTE = re.compile("[„«]")
CLOSING_PUNCTUATION = re.compile(r"[”»]\s?[,;.]?|[,;.]")
RUNNING_TEXT = (None, "paragraph", "list_item", "heading")


def joined(drafts: list[Draft], gap: str) -> Draft:
    """It is of the first one's kind."""
    if len(drafts) == 1:
        return drafts[0]
    marks, start = [], 0
    for draft in drafts:
        marks += [NoteMark(start + mark.start, start + mark.end, mark.note) for mark in draft.marks]
        start += len(draft.text) + len(gap)
    return replace(drafts[0], text=gap.join(draft.text for draft in drafts), marks=marks)


def lone_marker(draft: Draft) -> Marker | None:
    """The space lets a bullet count."""
    return only_marker(f"{draft.text} ") if len(draft.text) <= LONGEST_MARKER else None


def item_of(marker: Draft, text: Draft) -> Draft:
    item = joined([marker, text], TAB)
    item.number = marker.text
    if text.kind == "heading":
        item.kind, item.level, item.stated = text.kind, text.level, text.stated
    elif marker.kind not in ("list_item", "footnote"):
        item.kind, item.level, item.stated = "list_item", 0, marker.counted
    return item


def with_loose_pieces_joined(drafts: list[Draft]) -> list[Draft]:
    items: list[Draft] = []
    for draft in drafts:
        if items and is_marker_of(items[-1], draft):
            items[-1] = item_of(items[-1], draft)
        else:
            items.append(draft)
    groups: list[list[Draft]] = []
    for draft in items:
        if groups and is_punctuated_by(groups[-1][-1], draft):
            groups[-1].append(draft)
        else:
            groups.append([draft])
    return [joined(group, "") for group in groups]


def is_marker_of(draft: Draft, following: Draft) -> bool:
    """Not "Article 5" or a heading "II.", which stand over their text, nor a bare figure, which may be a page's."""
    if not (marker := lone_marker(draft)) or marker.division:
        return False
    if draft.kind == "footnote":
        return following.kind == "footnote" and following.note == draft.note
    if draft.kind not in RUNNING_TEXT or following.kind not in RUNNING_TEXT:
        return False
    if draft.kind != "list_item" and draft.text.lower() in words_for("versus"):
        return False
    if draft.kind == "heading" and marker.numeral[:1].isupper() and ")" not in marker.frame:
        return False
    if not marker.frame and marker.numeral and draft.kind != "list_item" and not is_clause_number(marker):
        return False
    own = marker_at(following.text)
    has_its_own = following.number or lone_marker(following) or (own and own.frame and not own.division)
    return not has_its_own


def is_clause_number(marker: Marker) -> bool:
    """As "4.2" is, and "4.200" and "4.2.2024" are not."""
    return bool(re.fullmatch(r"\d\d?(\.\d\d?)+", marker.numeral))


def is_punctuated_by(draft: Draft, following: Draft) -> bool:
    """Whether one of them is only the quotation mark or comma of the other."""
    is_loose = OPENING_QUOTE.fullmatch(draft.text) or CLOSING_PUNCTUATION.fullmatch(following.text)
    return bool(is_loose) and draft.kind in RUNNING_TEXT and following.kind in RUNNING_TEXT
