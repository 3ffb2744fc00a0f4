"""Gathers exports into annotated texts, and accounts for everything in them."""

from collections import Counter
from dataclasses import dataclass, field

from lexspan.annotations.annotated import Annotated, is_name
from lexspan.annotations.exports.entries import Entry, first_name
from lexspan.annotations.exports.files import Export
from lexspan.annotations.exports.placing import Placer, UnplacedError
from lexspan.core.fingerprints import fingerprint


@dataclass
class Account:
    read: int = 0
    mended: int = 0
    refusals: list[str] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)

    def __str__(self) -> str:
        others = "; ".join(f"{count} × {what}" for what, count in self.left_out.items())
        counts = f"{self.read} spans read, {self.mended} mended, {len(self.refusals)} refused"
        return f"{counts}; left out: {others}" if others else counts


class Importer:
    """Entries on the same text join, whichever files they are in."""

    def __init__(self, offsets: str | None) -> None:
        self._offsets = offsets
        self._documents: dict[str, Annotated] = {}  # by text
        self._ids: set[str] = set()
        self._placer = Placer("")

    def documents(self) -> list[Annotated]:
        return list(self._documents.values())

    def add(self, export: Export) -> Account:
        account = Account()
        for entry in export.entries:
            document = self._document_of(entry)
            account.left_out += entry.left_out
            if entry.annotator is not None:
                self._add_marks(document, entry, entry.annotator, account)
        return account

    def _document_of(self, entry: Entry) -> Annotated:
        if entry.text not in self._documents:
            name = first_name(entry.id)
            if name is None or name in self._ids:
                name = "-".join(filter(None, [name, fingerprint([entry.text])]))
            self._ids.add(name)
            self._documents[entry.text] = Annotated(name, entry.text)
        document = self._documents[entry.text]
        document.group = document.group or first_name(entry.group)
        return document

    def _add_marks(self, document: Annotated, entry: Entry, annotator: str, account: Account) -> None:
        document.seen_by(annotator)
        if self._placer.text != entry.text:
            self._placer = Placer(entry.text)
        for mark in entry.marks:
            account.read += 1
            try:
                if not is_name(mark.label):
                    raise UnplacedError("it has no label")
                spans, mended = self._placer.place(mark, self._offsets or entry.offsets)
            except UnplacedError as error:
                account.refusals.append(f"{mark.place}: refused: {error}")
            else:
                account.mended += mended
                document.add(annotator, str(mark.label).strip(), spans)
