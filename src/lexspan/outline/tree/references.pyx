"""Tells a number that refers to a unit from one that opens a unit, where the words beside it leave no doubt."""

from lexspan.outline.tree.characters cimport at, is_break, is_space, past_gap, past_letters, past_word, shape_of, shapes_of

from lexspan.languages.data import words_for
from lexspan.text.letters import folded
from lexspan.text.vocabulary import titles, titles_after_figure

cdef frozenset REFERRING = frozenset([*titles(), *map(str.lower, words_for("referring"))])
cdef bytes REFERRING_SHAPES = shapes_of(REFERRING)
cdef frozenset SUBDIVISIONS = frozenset(words_for("subdivisions")), MONTHS = frozenset(words_for("months"))


cdef bint refers(str source, Characters text, Py_ssize_t start):
    """Whether the word here is one such as "section" or "Abs."."""
    cdef Py_ssize_t end = past_letters(text, start)
    cdef bint is_abbreviation = end - start <= 3 and at(text, end) == "." and at(text, end - 1).islower()
    if at(text, end) == "." and end - start <= 5 and source[start : end + 1] in REFERRING:  # listed with its period
        return True
    if is_abbreviation or is_space(at(text, end)):
        return <char>REFERRING_SHAPES[shape_of(text, start, end)] != 0 and source[start:end].lower() in REFERRING
    return at(text, start) == "§" and at(text, past_word(text, start) - 1) == "§"


cdef bint is_reference(str source, Characters text, Py_ssize_t start, const CandidateC* own):
    """By what follows the marker. `own` has offsets from `start`."""
    cdef Py_ssize_t end = start + own.number_end, word = past_gap(text, end), word_end = past_letters(text, word)
    cdef Py_ssize_t letters = word_end - word
    if at(text, end) == "(" and at(text, end - 1).isalnum():  # "6(1) and"
        end = past_word(text, end)
        return at(text, end - 1) != ")" or not at(text, past_gap(text, end)).isupper()
    if own.is_like_initial:  # "U. S. 12"
        return at(text, word).isdigit() and at(text, word + 1) != "." or letters == 1 and at(text, word_end) == "."
    if at(text, end - 1) == "." and at(text, start).isdigit() and source[word:word_end] in MONTHS:  # "1. Mai 2020"
        return True
    if own.is_title_last and at(text, word) == "(" and at(text, word + 1).isdigit():  # "5. § (1) bekezdése"
        return at(text, past_gap(text, past_word(text, word))).islower()
    if own.is_title_last and own.has_frame:  # "2 kap. 3 §"
        return at(text, word).islower() or at(text, word).isdigit() and at(text, word + 1) != "."
    if not (own.readings[0].rank or own.has_frame) and at(text, word).islower():  # "16 luku on kumottu"
        return folded(source[word:word_end]) in titles_after_figure()
    if not own.readings[0].rank or own.has_frame or is_break(at(text, word)):
        return False
    if at(text, start).islower() or at(text, word) in ",;":  # "art. 466 CO", "Titlul II , Capitolul I"
        return True
    if at(text, word).islower():  # "Title II of the", but not "§ 5 weggefallen"
        return at(text, word_end) == " " or letters < 5
    cdef bint is_cited_form = at(text, start) == "§" or at(text, start + 3) == "."
    if is_cited_form and 2 <= letters <= 6 and at(text, word_end - 1).isupper():  # "§ 358 StPO", "Art. 3 GG"
        return not source[word:word_end].isupper() or letters <= 3 and not at(text, past_gap(text, word_end)).isupper()
    return source[word:word_end] in SUBDIVISIONS  # "§ 75 Abs. 3"
