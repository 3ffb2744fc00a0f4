"""Imports annotation tools' exports, and reports on each."""

import logging
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from lexspan.annotations.annotated import Annotated
from lexspan.annotations.exports.files import exports_in
from lexspan.annotations.exports.importer import Importer
from lexspan.annotations.exports.table import ROLES
from lexspan.annotations.joining import SameName, Source, documents_of, give_distinct_ids, join
from lexspan.text.errors import InputError
from lexspan.text.escapes import printable

log = logging.getLogger(__name__)


def import_files(
    files: Sequence[Path], columns: Mapping[str, str], same_name: SameName, offsets: str | None, reviewed: bool
) -> tuple[list[Annotated], int]:
    """The documents, and how many spans or tasks were refused."""
    if unknown := [role for role in columns if role not in ROLES]:
        raise InputError(f"a column can hold {', '.join(ROLES)}, and not {unknown[0]!r}")
    importers: defaultdict[str, Importer] = defaultdict(lambda: Importer(offsets, reviewed))
    refusals = []
    for export in exports_in(files, columns, rounds=same_name == "replace"):
        account = importers[export.source].add(export.items)
        refusals += account.refusals
        for warning in [*account.refusals, *(f"{export.name}: {warning}" for warning in account.warnings())]:
            log.warning("%s", printable(warning))
        log.info("%s (%s): %s", printable(export.name), export.tool, account)
    sources = [Source(name, importer.documents()) for name, importer in importers.items()]
    if not (documents := documents_of(join(sources, same_name))):
        raise InputError(printable(refusals[0]) if refusals else f"{files[0]}: it holds no text")
    give_distinct_ids(documents)
    summarise(documents)
    return documents, len(refusals)


def summarise(documents: Sequence[Annotated]) -> None:
    labels = {label for document in documents for label in document.marks}
    people = {name for document in documents for name in document.annotators}
    log.info("texts: %d, annotators: %d, labels: %d", len(documents), len(people), len(labels))
    warn_of_lookalikes(labels)
    warn_of_lookalikes(people)
    placed = {label for document in documents for label, marks in document.marks.items() if any(marks.values())}
    if placed and placed != labels:
        log.warning("these labels were chosen, but have no span anywhere: %s", sorted(labels - placed)[:20])


def warn_of_lookalikes(names: Iterable[str]) -> None:
    firsts: dict[str, str] = {}
    for name in sorted(names):
        plain = unicodedata.normalize("NFKC", name).casefold()
        first = firsts.setdefault(re.sub(r"[\s_\u200b\ufeff-]|(?<!\d)[.,;:]|[.,;:](?!\d)", "", plain), name)
        if first != name:
            difference = "letter case" if first.casefold() == name.casefold() else "spaces, stops or letter case"
            log.warning("%r and %r differ only in %s, and are kept apart", first, name, difference)
