"""Reads the languages' files. en.toml explains their keys."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

FOLDER = Path(__file__).parent
WordLists = dict[str, tuple[str, ...]]
LONG_TABLES = ("clauses]", "references]", "training]", "values]")  # each is parsed only when it is asked for


class CitationRule(NamedTuple):
    """How a number is added to the citation of its article, and to which numbers that applies."""

    write: str
    series: list[str] | None = None
    frame: str | None = None
    division: str = ""
    under: str = ""
    depth: int | None = None


class Language(NamedTuple):
    name: str
    tesseract: str
    common: tuple[str, ...]
    citations: list[CitationRule]
    paragraph_citations: list[CitationRule]
    divisions: WordLists
    numbers: WordLists
    words: WordLists


@cache
def languages() -> dict[str, Language]:
    """By their ISO 639 codes, which are the names of their files."""
    return {file.stem: read_language(file) for file in sorted(FOLDER.glob("*.toml"))}


@cache
def words_for(role: str) -> tuple[str, ...]:
    """The words that have this role in any language. Texts mix languages, so most rules take them all."""
    words = [word for language in languages().values() for word in language.words.get(role, ())]
    if not words:
        raise KeyError(f"no language has words for the role {role!r}")
    return tuple(dict.fromkeys(words))


def language_words(role: str, code: str | None) -> tuple[str, ...]:
    """The words that have this role in one language. An unknown language has none."""
    return languages()[code].words.get(role, ()) if code else ()


def training_words(role: str, code: str | None = None) -> list[str]:
    """Those of one language, or of all if none is given. A word comes as often as it is listed."""
    return [word for own in languages() if code in (None, own) for word in long_table(own, "training").get(role, ())]


@cache
def long_table(code: str, name: str) -> WordLists:
    tables = (FOLDER / f"{code}.toml").read_text(encoding="utf-8").split("\n[")
    return word_lists(parsed("".join(f"[{table}" for table in tables if table.startswith(f"{name}]"))), name)


@cache
def dictionary_of(code: str) -> list[str]:
    """A language's words in small letters and in alphabetical order, if a file such as en.txt.gz lists them."""
    import gzip  # only PDFs need it

    file = FOLDER / f"{code}.txt.gz"
    return gzip.decompress(file.read_bytes()).decode().split() if file.exists() else []


def read_language(file: Path) -> Language:
    tables = file.read_text(encoding="utf-8").split("\n[")
    data = parsed("\n[".join(table for table in tables if not table.startswith(LONG_TABLES)))
    divisions, numbers, words = (word_lists(data, table) for table in ("divisions", "numbers", "words"))
    items, paragraphs = (
        [CitationRule(**rule) for rule in data.get(key, ())] for key in ("citations", "paragraph_citations")
    )
    common = listed(data["common"])
    return Language(data["name"], data["tesseract"], common, items, paragraphs, divisions, numbers, words)


def parsed(toml: str) -> dict[str, Any]:
    import tomllib  # slow to import, and a split may not need it

    return tomllib.loads(toml)


def word_lists(data: dict[str, Any], table: str) -> WordLists:
    return {key: listed(text) for key, text in data.get(table, {}).items()}


def listed(text: str) -> tuple[str, ...]:
    return tuple(" ".join(entry.split()) for entry in text.split(","))
