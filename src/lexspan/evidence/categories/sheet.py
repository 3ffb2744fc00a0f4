"""Reads past requests with their categories, from sheets as services keep them."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path

from lexspan.annotations.exports.table import written
from lexspan.files.grids.grid import key_of
from lexspan.files.inputs import read_bytes
from lexspan.files.sheets import sheet_rows
from lexspan.text.errors import InputError
from lexspan.text.warnings import short_list

LEAST_TEXTS = 3  # of a category that is learned
MISSPELT_SHARE = 0.2  # a misspelling has fewer than LEAST_TEXTS rows, or this share of its category's at most
FAR_MORE_OFTEN = 10  # times
MOST_NAMED = 10  # in a warning
SEPARATORS = re.compile(r"[;|\n]")
JOINERS = re.compile(r"[,/&+]|\sand\s", re.IGNORECASE)  # which also stand in names, as in "Wills, estates and probate"
NO_CATEGORY = ("", "na")  # the keys of "-", "?" and "N/A"

log = logging.getLogger(__name__)


def read_examples(paths: Sequence[Path], text_column: str, label_column: str) -> dict[str, list[str]]:
    """Each distinct text with its categories. Warnings say what was mended or left out."""
    rows = [row for path in paths for row in rows_in(path, text_column, label_column)]
    filled = [(text, names) for text, cell in rows if text and (names := parts_of(cell, SEPARATORS))]
    if len(filled) < len(rows):
        log.warning("left out %d of %d rows, which have no text or no category", len(rows) - len(filled), len(rows))
    alone = Counter(key_of(name) for _, names in filled for name in names)
    filled = [(text, [part for name in names for part in categories_in(name, alone)]) for text, names in filled]
    spellings = usual_spellings(name for _, names in filled for name in names)
    examples: defaultdict[str, set[str]] = defaultdict(set)
    for text, names in filled:
        examples[text] |= {spellings[key_of(name)] for name in names}
    return without_rare(examples)


def rows_in(path: Path, text_column: str, label_column: str) -> Iterator[tuple[str, str]]:
    sheet = sheet_rows(read_bytes(path), str(path), text_column)
    for row in sheet.rows:
        if isinstance(row, InputError):
            raise row
        columns = [name for name in row.fields if key_of(name) == key_of(label_column) and name != sheet.text_key]
        if not columns:
            others = [name[:30] for name in row.fields if name != sheet.text_key][:20]
            raise row.error(f"no column {label_column!r} among {others}; --label-column names another")
        yield row.fields[sheet.text_key].strip(), written(row.fields[columns[0]])


def parts_of(cell: str, separators: re.Pattern[str]) -> list[str]:
    if key_of(cell) in NO_CATEGORY:
        return []
    return [" ".join(part.split()) for part in separators.split(cell) if key_of(part) not in NO_CATEGORY]


def categories_in(name: str, alone: Mapping[str, int]) -> list[str]:
    """A name such as "Debt/Housing" is two if each also stands alone in the sheet, or one does far more often."""
    parts = parts_of(name, JOINERS)
    counts = [alone[key_of(part)] for part in parts]
    is_list = parts and (all(counts) or max(counts) >= FAR_MORE_OFTEN * alone[key_of(name)])
    return parts if is_list else [name]


def usual_spellings(names: Iterable[str]) -> dict[str, str]:
    """By each name's key. Letter case and punctuation make no difference, and a rare near miss is a misspelling."""
    forms: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name in names:
        forms[key_of(name)][name] += 1
    counts = {key: own.total() for key, own in forms.items()}
    spellings = {key: own.most_common(1)[0][0] for key, own in forms.items()}
    common, mended = list[str](), list[str]()
    for key in sorted(counts, key=lambda key: -counts[key]):
        rivals = [
            other
            for other in common
            if other[0] == key[0]  # "Unemployment" is no slip for "Employment"
            and (counts[key] < LEAST_TEXTS or counts[key] <= MISSPELT_SHARE * counts[other])
            and code_in(spellings[other]) == code_in(spellings[key])
        ]
        if nearest := get_close_matches(key, rivals, 1, cutoff=0.8 if len(key) > 4 else 0.75):
            mended.append(f"{spellings[key]!r} as {spellings[nearest[0]]!r}")
            spellings[key] = spellings[nearest[0]]
        elif counts[key] >= LEAST_TEXTS:
            common.append(key)
    if mended:
        log.warning("read %s", short_list(mended, MOST_NAMED))
    return spellings


def code_in(name: str) -> list[str]:
    """Its numbers and lone letters, which tell "Tier B" from "Tier A"."""
    return re.findall(r"\d+|(?<![\w'’])\w\b", name.casefold())


def without_rare(examples: Mapping[str, set[str]]) -> dict[str, list[str]]:
    counts = Counter(name for names in examples.values() for name in names)
    rare = {name for name, count in counts.items() if count < LEAST_TEXTS}
    if len(counts) - len(rare) < 2:
        raise InputError(f"training needs two categories or more, with at least {LEAST_TEXTS} different texts each")
    if rare:
        names = short_list([f"{name!r:.60}" for name in sorted(rare)], MOST_NAMED)
        log.warning("left out the categories with fewer than %d texts: %s", LEAST_TEXTS, names)
    return {text: sorted(names - rare) for text, names in examples.items() if names - rare}
