"""Builds the lexicon: what the training text, labelled or not, shows about each word."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexspan.languages.data import training_words
from lexspan.sentences.corpus import Labelled
from lexspan.sentences.fast import kernel
from lexspan.sentences.fast.word_lists import Role, abbreviations_of

# As Entry in words.pxd.
ENTRY = np.dtype([("check", "<u2"), ("rank", "<u2"), ("roles", "<u2"), ("habits", "u1"), ("language", "u1")])
WORD = np.dtype([("key", "<u4"), ("entry", ENTRY)])
MOST_LANGUAGES = 7
FEWEST_DOCUMENTS = 3  # which also keeps a single case's names out of the model


def build_lexicon(documents: Sequence[Labelled], reading: bool) -> NDArray[np.void]:
    """An entry for each word that is listed or common enough, the most useful first."""
    languages = [lang for lang, _ in Counter(d.lang for d in documents if d.spans).most_common(MOST_LANGUAGES)]
    listed = [listed_roles(lang, reading) for lang in languages]
    texts = [words_of(document.text) for document in documents]
    seen, spread = np.unique(np.concatenate([np.unique(text[:, 0]) for text in texts]), return_counts=True)
    keys = np.union1d(seen[spread >= FEWEST_DOCUMENTS], np.array([k for roles in listed for k in roles], np.uint32))

    key, period, capital, inside = np.concatenate(texts).T
    numbers = [languages.index(d.lang) if d.lang in languages else -1 for d in documents]
    language = np.repeat(numbers, list(map(len, texts)))
    known, index = np.isin(key, keys), np.searchsorted(keys, key)

    def count(where: NDArray[np.generic]) -> NDArray[np.intp]:
        return np.bincount(index[known & where.astype(bool)], minlength=len(keys))

    total = count(known)
    by_language = np.array([count(language == number) for number in range(len(languages))])
    frequency = by_language / (by_language.sum(axis=1, keepdims=True) + 1)
    is_distinctive = (frequency.max(axis=0) > 0.8 * frequency.sum(axis=0)) & (total >= 10)
    # Frequency within a language counts too, so that a small corpus's common words rank high.
    usefulness = total + 5 * count(period) + 3e5 * frequency.max(axis=0)

    if reading:
        references = words_of(" ".join(training_words("references")))[:, 0]
        usefulness[np.isin(keys, references)] += np.quantile(usefulness, 0.99)

    words = np.zeros(len(keys), WORD)
    words["key"] = keys
    words["entry"]["check"] = keys & 0xFFFF
    words["entry"]["roles"] = [pack_roles([roles.get(key, 0) for roles in listed]) for key in keys.tolist()]
    words["entry"]["habits"] = grade(count(period), total) << 3 | grade(count(capital & inside), count(inside))
    words["entry"]["language"] = is_distinctive * (frequency.argmax(axis=0) + 1)
    words = words[np.argsort(-usefulness, kind="stable")]
    words["entry"]["rank"] = np.minimum(np.arange(len(words)) + 1, 0xFFFF)
    return words


def pack_lexicon(words: NDArray[np.void]) -> bytes:
    """The table that the kernel reads. A word whose two slots are taken by better ones is left out."""
    keys = words["key"].tolist()
    slots: dict[int, int] = {}
    for index in np.argsort(words["entry"]["roles"] == 0, kind="stable").tolist():  # abbreviations first
        slot = keys[index] >> 16
        slots.setdefault(slot ^ (slot in slots), index)
    table = np.zeros(kernel.SLOT_COUNT, ENTRY)
    table[list(slots)] = words["entry"][list(slots.values())]
    return table.tobytes()


def words_of(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(kernel.list_words(text), np.uint32).reshape(-1, 4)


def grade(part: NDArray[np.intp], whole: NDArray[np.intp]) -> NDArray[np.intp]:
    """A share as a grade from 1 to 7, or 0 where there is too little to tell."""
    share = (part + 0.2) / (whole + 0.5)
    return np.where(whole >= 2, 1 + np.digitize(share, [0.01, 0.05, 0.2, 0.5, 0.8, 0.95]), 0)


def listed_roles(lang: str | None, reading: bool) -> dict[int, int]:
    listed = abbreviations_of(lang, reading)
    return {key: role for role in Role for key in words_of(" ".join(listed[role]))[:, 0].tolist()}


def pack_roles(roles: list[int]) -> int:
    """Packs a word's roles, two bits each: first for a text of unknown language, then for each known language.

    In a language that does not list it, the word counts as ambiguous.
    """
    if not any(roles):
        return 0
    return sum((role or Role.AMBIGUOUS) << 2 * place for place, role in enumerate([max(roles), *roles]))
