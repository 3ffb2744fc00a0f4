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
GROUP_COUNT = 7  # of languages that an entry can tell apart
MOSTLY = 5  # the grade of a share above a half
SHARED_USEFULNESS = 0.3
FEWEST_TIMES = 10  # that a word must be seen, to tell how a language uses it
FEWEST_DOCUMENTS = 3  # which also keeps a single case's names out of the model


def build_lexicon(documents: Sequence[Labelled], reading: bool) -> NDArray[np.void]:
    """An entry for each word that is listed or common enough, the most useful first."""
    groups = language_groups(documents)
    listed = [listed_roles(group, reading) for group in groups]
    texts = [words_of(document.text) for document in documents]
    seen, spread = np.unique(np.concatenate([np.unique(text[:, 0]) for text in texts]), return_counts=True)
    keys = np.union1d(seen[spread >= FEWEST_DOCUMENTS], np.array([k for roles in listed for k in roles], np.uint32))

    key, period, capital, inside = np.concatenate(texts).T
    numbers = {lang: number for number, group in enumerate(groups) for lang in group}
    language = np.repeat([numbers.get(d.lang, -1) for d in documents], list(map(len, texts)))
    known, index = np.isin(key, keys), np.searchsorted(keys, key)

    def count(where: NDArray[np.generic]) -> NDArray[np.intp]:
        return np.bincount(index[known & where.astype(bool)], minlength=len(keys))

    by_language = np.array([count(language == number) for number in range(len(groups))])
    bare = np.array([count((language == number) & (period == 0)) for number in range(len(groups))])
    is_plain_word = (bare >= FEWEST_TIMES) & (2 * bare > by_language)
    frequency = by_language / (by_language.sum(axis=1, keepdims=True) + 1)
    is_distinctive = (frequency.max(axis=0) > 0.8 * frequency.sum(axis=0)) & (count(known) >= FEWEST_TIMES)

    # The languages that share a group give way to the others, so that adding one costs those nothing. They do not
    # change the habits of a word that the others know, and their own words rank lower.
    is_shared = np.isin(language, [number for number, group in enumerate(groups) if len(group) > 1])
    is_taken = count(~is_shared) >= FEWEST_TIMES
    known &= ~(is_shared & is_taken.take(index, mode="clip"))
    total = count(known)
    # Frequency within a language counts too, so that a small corpus's common words rank high.
    usefulness = total + 5 * count(period) + 3e5 * frequency.max(axis=0)
    usefulness[2 * count(is_shared) > total] *= SHARED_USEFULNESS

    if reading:
        references = words_of(" ".join(training_words("references")))[:, 0]
        usefulness[np.isin(keys, references)] += np.quantile(usefulness, 0.99)

    words = np.zeros(len(keys), WORD)
    words["key"] = keys
    words["entry"]["check"] = keys & 0xFFFF
    words["entry"]["roles"] = [
        pack_roles([roles.get(key, 0) for roles in listed], is_plain)
        for key, is_plain in zip(keys.tolist(), is_plain_word.T.tolist(), strict=True)
    ]
    words["entry"]["habits"] = grade(count(period), total) << 3 | grade(count(capital & inside), count(inside))
    words["entry"]["language"] = is_distinctive * (frequency.argmax(axis=0) + 1)
    words = words[np.argsort(-usefulness, kind="stable")]
    words["entry"]["rank"] = np.minimum(np.arange(len(words)) + 1, 0xFFFF)
    return words


def language_groups(documents: Sequence[Labelled]) -> list[list[str | None]]:
    """The languages with the most sentences are each a group. All the others share the last."""
    languages = [lang for lang, _ in Counter(d.lang for d in documents for _ in d.spans).most_common()]
    own, shared = languages[: GROUP_COUNT - 1], languages[GROUP_COUNT - 1 :]
    return [[lang] for lang in own] + ([shared] if shared else [])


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


def pack_filter(words: NDArray[np.void]) -> bytes:
    """A bit for each slot, set if a word that belongs there is listed or mostly has a period."""
    entries = words["entry"]
    is_set = np.zeros(kernel.SLOT_COUNT, np.bool_)
    is_set[words["key"][(entries["roles"] > 0) | (entries["habits"] >> 3 >= MOSTLY)] >> 16] = True
    return np.packbits(is_set, bitorder="little").tobytes()


def words_of(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(kernel.list_words(text), np.uint32).reshape(-1, 4)


def grade(part: NDArray[np.intp], whole: NDArray[np.intp]) -> NDArray[np.intp]:
    """A share as a grade from 1 to 7, or 0 where there is too little to tell."""
    share = (part + 0.2) / (whole + 0.5)
    return np.where(whole >= 2, 1 + np.digitize(share, [0.01, 0.05, 0.2, 0.5, 0.8, 0.95]), 0)


def listed_roles(group: list[str | None], reading: bool) -> dict[int, int]:
    return {
        key: role
        for role in Role
        for lang in group
        for key in words_of(" ".join(abbreviations_of(lang, reading)[role]))[:, 0].tolist()
    }


def pack_roles(roles: list[int], is_plain: list[bool]) -> int:
    """Packs a word's roles, two bits each: first for a text of unknown language, then for each group of languages.

    In a group that does not list it, the word counts as ambiguous, unless that group's text has it as an ordinary word.
    """
    if not any(roles):
        return 0
    by_group = [role or (0 if plain else Role.AMBIGUOUS) for role, plain in zip(roles, is_plain, strict=True)]
    return sum(role << 2 * place for place, role in enumerate([max(roles), *by_group]))
