"""Builds the lexicon: what the training text, labelled or not, shows about each word."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexspan.sentences.corpus import Document
from lexspan.sentences.fast import kernel
from lexspan.sentences.fast.word_lists import Role, abbreviations_of

# As Entry in words.pxd.
ENTRY = np.dtype([("key", "<u4"), ("rank", "<u2"), ("habits", "u1"), ("language", "u1")])
MOST_LANGUAGES = 7
FEWEST_DOCUMENTS = 3


def build_lexicon(documents: Sequence[Document]) -> NDArray[np.void]:
    """The entries, most useful first."""
    languages = [lang for lang, _ in Counter(document.lang for document in documents).most_common()]
    listed = listed_abbreviations(languages)
    words = [words_of(document.text) for document in documents]
    spread_keys, spread = np.unique(np.concatenate([np.unique(w[:, 0]) for w in words]), return_counts=True)
    keys = np.union1d(spread_keys[spread >= FEWEST_DOCUMENTS], np.array(list(listed), dtype=np.uint32))

    key, period, capital, inside = np.concatenate(words).T
    language = np.repeat([languages.index(d.lang) for d in documents], [len(w) for w in words])
    known, index = np.isin(key, keys), np.searchsorted(keys, key)

    def count(where: NDArray[np.generic]) -> NDArray[np.intp]:
        return np.bincount(index[known & where.astype(bool)], minlength=len(keys))

    total = count(known)
    by_language = np.array([count(language == i) for i in range(min(len(languages), MOST_LANGUAGES))])
    frequency = by_language / (by_language.sum(axis=1, keepdims=True) + 1)
    is_distinctive = (frequency.max(axis=0) > 0.8 * frequency.sum(axis=0)) & (total >= 10)
    role = np.array([listed.get(key, 0) for key in keys.tolist()], dtype=int)

    entries = np.zeros(len(keys), ENTRY)
    entries["key"] = keys
    entries["habits"] = role << 6 | grade(count(period), total) << 3 | grade(count(capital & inside), count(inside))
    entries["language"] = is_distinctive * (frequency.argmax(axis=0) + 1)
    entries = entries[np.argsort(-(total + 5 * count(period)) * 1.0 - 3e5 * frequency.max(axis=0), kind="stable")]
    ranked = entries[: kernel.RANK_COUNT - 2]
    entries["rank"] = kernel.RANK_COUNT - 1
    ranked["rank"] = np.arange(len(ranked)) + 1
    return entries


def pack_lexicon(entries: NDArray[np.void]) -> bytes:
    """The table that the kernel reads. An entry whose two slots are taken by better ones is left out."""
    keys = entries["key"].tolist()
    slots: dict[int, int] = {}
    for index in np.argsort(entries["habits"] < 1 << 6, kind="stable").tolist():  # listed abbreviations first
        key = keys[index]
        slots.setdefault(key & 0xFFFF if key >> 16 in slots else key >> 16, index)
    table = np.zeros(kernel.SLOT_COUNT, ENTRY)
    table[list(slots)] = entries[list(slots.values())]
    return table.tobytes()


def words_of(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(kernel.list_words(text), np.uint32).reshape(-1, 4)


def grade(part: NDArray[np.intp], whole: NDArray[np.intp]) -> NDArray[np.intp]:
    """A share as a grade from 1 to 7, or 0 where there is too little to tell."""
    share = (part + 0.2) / (whole + 0.5)
    return (whole >= 2) * (1 + np.digitize(share, [0.01, 0.05, 0.2, 0.5, 0.8, 0.95]))


def listed_abbreviations(languages: Sequence[str | None]) -> dict[int, Role]:
    """Each one's role, by its key."""
    return {
        key: role
        for role in Role
        for lang in languages
        for key in words_of(" ".join(abbreviations_of(lang)[role]))[:, 0].tolist()
    }
