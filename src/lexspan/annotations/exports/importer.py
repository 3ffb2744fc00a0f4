"""Gathers one file's entries into annotated texts, and accounts for everything in it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from unicodedata import normalize

from lexspan.annotations.annotated import Annotated, is_name
from lexspan.annotations.exports.entries import Entry, Item, Mark, Note, Refusal, first_name
from lexspan.annotations.exports.placing import Placer, UnplacedError
from lexspan.annotations.joining import moved_to, text_key
from lexspan.text.offsets import Offsets


@dataclass
class Account:
    read: int = 0
    mended: int = 0
    choices: int = 0
    refusals: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    unchecked: int = 0  # spans with no stored text to check their offsets by
    after_crlf: int = 0  # those of them that follow a CRLF
    inside_words: int = 0  # those of them that start or end inside a word

    def __str__(self) -> str:
        line = f"{self.read} spans read, {self.mended} mended, {len(self.refusals)} refused"
        if self.choices:
            line += f"; {self.choices} × label of a whole text"
        if self.left_out:
            line += "; left out: " + "; ".join(f"{count} × {what}" for what, count in self.left_out.items())
        return line

    def warnings(self) -> list[str]:
        warnings = list(self.notes)
        if self.after_crlf:
            warnings.append(
                f"{self.after_crlf} spans follow a CRLF line end, which may have shifted them, and no marked text is "
                "stored to check them by. CRLF was counted as two characters; --offsets graphemes counts it as one"
            )
        if 2 * self.inside_words > self.unchecked:
            warnings.append(
                f"{self.inside_words} of {self.unchecked} spans start or end inside a word. "
                "Offsets must count from 0, and an end is the first character left out"
            )
        return warnings


class Importer:
    """Collects the entries of many files into annotated texts.

    `offsets` says what the offsets count, in place of the tool's usual unit. With `reviewed`, a model's suggestions
    that nobody changed count as the annotator's own marks.
    """

    def __init__(self, offsets: str | None, reviewed: bool) -> None:
        self._offsets, self._reviewed = offsets, reviewed
        self._documents: dict[str, Annotated] = {}  # by their exact text. An id may be empty
        self._partial: set[tuple[str, str]] = set()  # each text and annotator with a choice that was lost
        self._placer_of = cache(Placer)

    def documents(self) -> list[Annotated]:
        for text, name in self._partial:
            if not (document := self._documents[text]).by(name) and name in document.annotators:
                document.annotators.remove(name)
        joined: dict[str, Annotated] = {}
        for document in self._documents.values():
            if (first := joined.setdefault(text_key(document.text), document)) is not document:
                first.absorb(moved_to(first.text, document))
        return list(joined.values())

    def add(self, items: Iterable[Item]) -> Account:
        account = Account()
        for item in items:
            if isinstance(item, Note):
                account.notes.append(item.message)
            elif isinstance(item, Refusal):
                account.refusals.append(f"{item.place}: refused: {item.cause}")
            elif isinstance(item, Annotated):
                self._document_of(item.text, item.id).absorb(item)
                account.read += sum(len(spans) for marks in item.marks.values() for spans in marks.values())
            else:
                self._add_entry(item, account)
        return account

    def _document_of(self, text: str, name: str | None) -> Annotated:
        document = self._documents.setdefault(text, Annotated("", text))
        document.id = document.id or name or ""
        return document

    def _add_entry(self, entry: Entry, account: Account) -> None:
        document = self._document_of(entry.text, first_name(entry.id))
        document.group = document.group or first_name(entry.group)
        account.left_out += entry.left_out
        if entry.annotator is None:
            return
        if entry.suggested and not self._reviewed:
            account.left_out["text whose suggestions nobody changed (see --reviewed)"] += 1
            return
        document.seen_by(entry.annotator)
        if entry.partial or not all(is_name(mark.label) for mark in entry.marks):
            self._partial.add((document.text, entry.annotator))
        for mark in entry.marks:
            spans = self._spans_of(mark, entry, account)
            if is_name(mark.label):  # they chose the label, even if its span is refused
                document.add(entry.annotator, normalize("NFC", str(mark.label).strip()), spans)

    def _spans_of(self, mark: Mark, entry: Entry, account: Account) -> list[Offsets]:
        if is_name(mark.label) and not mark.pieces:
            account.choices += 1
            return []
        account.read += 1
        placer, unit = self._placer_of(entry.text), entry.offsets and (self._offsets or entry.offsets)
        try:
            if not is_name(mark.label):
                raise UnplacedError("it has no label")
            spans, mended = placer.place(mark, unit or "code-points")
        except UnplacedError as error:
            account.refusals.append(f"{mark.place}: refused: {error}")
            return []
        account.mended += mended
        if mark.stored is None and unit:
            account.unchecked += 1
            account.inside_words += placer.cuts_word(spans[0][0]) or placer.cuts_word(spans[-1][1])
            account.after_crlf += unit == "utf-16" and not self._offsets and 0 <= placer.first_crlf < spans[-1][1]
        return spans
