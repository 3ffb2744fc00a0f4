"""Tells page numbers from the numbers in a judgment's margin. Each is a figure on a line of its own."""

import re

from lexspan.outline.tree.candidates cimport After, Before, Candidate, Candidates, Place
from lexspan.outline.tree.characters cimport Characters, characters_of, past_space
from lexspan.outline.tree.steps cimport Step, step_between

from lexspan.outline.tree import styles

cdef enum:
    FEWEST = 3
    WIDEST_GAP = 12  # spaces after a unit's number
    SHORTEST_PAGE = 1200  # characters

NO_TEXT = re.compile(r"\d+[ \t]*[\r\n]|(?<=  )\d+\s|(?:\d+ )?\*{3}")
cdef int BARE = styles.BARE, FIGURE = styles.FIGURE


def sort_lone_figures(str source not None, Candidates found not None):
    """Page numbers are dropped. A margin's numbers stay, and as they are what is cited, a marker after one goes."""
    cdef Characters text = characters_of(source)
    cdef Candidate* own
    lone = [index for index in range(found.count) if is_lone(&found.items[index])]
    in_margin, dropped = are_in_margin(found, lone), []
    for index in lone:
        own = &found.items[<Py_ssize_t>index]
        if in_margin and (own.after != After.LINE_END_THEN_SMALL or own.before == Before.STOP):
            following = past_space(text, own.text_start)
            own.after = After.SENTENCE
            dropped.append((following, following + 12))
        else:
            dropped.append((own.start, own.number_end))
    found.drop(dropped + running_heads(source, text, found))


cdef list running_heads(str source, Characters text, Candidates found):
    """The page numbers that stand before the same header or footer, page after page, or before no text."""
    cdef Py_ssize_t index
    cdef const Candidate* own
    numbers, dropped = {}, []
    for index in range(found.count):
        own = &found.items[index]
        kind = own.readings[0].kind
        if kind == BARE and (own.text_start - own.number_end > WIDEST_GAP or NO_TEXT.match(source, own.text_start)):
            dropped.append((own.start, own.number_end))
        if kind == BARE and own.after == After.ALL_CAPITALS or kind == FIGURE and own.after == After.PARAGRAPH_END:
            following = past_space(text, own.text_start)
            numbers.setdefault(source[following : following + 30], []).append((own.start, own.number_end))
    return dropped + [number for same in numbers.values() if len(same) >= FEWEST for number in same]


cdef bint is_lone(const Candidate* own) noexcept:
    ends_line = own.after in (After.LINE_END, After.PARAGRAPH_END, After.LINE_END_THEN_SMALL)
    return ends_line and own.readings[0].kind == BARE


cdef bint are_in_margin(Candidates found, list lone):
    """They count up, closer than pages do, and few stand within a sentence."""
    cdef Py_ssize_t close = 0, between_sentences = 0
    cdef const Candidate* previous = NULL
    cdef const Candidate* own
    for index in lone:
        own = &found.items[<Py_ssize_t>index]
        if previous and step_between(previous.readings, own.readings) == Step.NEXT:
            close += 40 < own.start - previous.start < SHORTEST_PAGE
        is_after_end = own.before in (Before.STOP, Before.COLON, Before.TITLE_LINE, Before.MARKER)
        between_sentences += is_after_end and own.place <= Place.AFTER_FULL_LINE
        previous = own
    return len(lone) >= FEWEST and 3 * close >= len(lone) and 5 * between_sentences >= 4 * len(lone)
