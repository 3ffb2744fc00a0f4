"""Asks the grammar of markers about the words at a place, and remembers its answers."""

from lexspan.outline.tree.candidates cimport MOST_READINGS, Reading
from lexspan.outline.tree.characters cimport at, is_break, past_gap, past_letters, past_word

from lexspan.outline.tree.styles import marker_words, readings_of
from lexspan.text.letters import folded
from lexspan.text.markers import lone_letter, marker_at, named_division

cdef enum:
    MOST_WORDS = 5
    LONGEST_OPENING = 60  # characters
    MOST_REMEMBERED = 50_000

cdef frozenset WORDS = marker_words()
cdef dict remembered = {}


cdef class Opening:
    """A marker, as the search reads it."""

    def __init__(self, marker, str printed):
        cdef Reading* own
        readings = readings_of(marker, printed)[:MOST_READINGS]
        self.found.number_end, self.found.text_start, self.found.count = marker.end, marker.text_start, len(readings)
        self.found.look = hash((printed.partition(marker.numeral)[0].strip(), marker.frame))
        self.is_named = marker.numeral not in printed
        self.is_bracketed = marker.frame == "()"
        self.is_lone = printed.isalpha() and not (marker.division or marker.frame)
        self.found.is_like_initial = len(printed) == 2 and printed[0].isalpha() and marker.frame == "."
        self.found.has_frame = bool(marker.frame)
        for index, reading in enumerate(readings):
            own = &self.found.readings[index]
            own.style, own.kind, own.series, own.rank, parts = reading
            own.count = len(parts)
            for place, part in enumerate(parts):
                own.parts[place] = part


cdef Opening opening_at(str source, Characters text, Py_ssize_t start):
    """Or None. The grammar sees only the words that could be a marker's, and a stand-in for what follows them."""
    cdef Py_ssize_t end = start, following = start
    for _ in range(MOST_WORDS):
        if is_break(at(text, following)) or not could_be_in_marker(source, text, following):
            break
        end = past_word(text, following)
        following = past_gap(text, end)
        if at(text, end - 1) in ")—":
            break
    if end == start:
        return None
    stand_in = "\n" if is_break(at(text, following)) else " Xy" if at(text, following).isupper() else " xy"
    words = source[start : min(end, start + LONGEST_OPENING)] + stand_in
    opening = remembered.get(words, False)
    if opening is False:
        if len(remembered) >= MOST_REMEMBERED:
            remembered.clear()
        marker = marker_at(words) or named_division(words) or lone_letter(words)
        is_number = marker and marker.numeral and marker.end <= len(words) - len(stand_in)
        opening = remembered[words] = Opening(marker, words[: marker.end]) if is_number else None
    return opening if opening is not None and (<Opening>opening).found.count else None


cdef bint could_be_in_marker(str source, Characters text, Py_ssize_t start):
    start += at(text, start) in "(["
    cdef Py_ssize_t i, end = past_letters(text, start)
    if end - start <= 1 or at(text, end).isdigit() or end - start <= 3 and at(text, end) in ".)":
        return True
    for i in range(start, end):
        if at(text, i) not in "ivxlcIVXLC" and not (end - start <= 4 and at(text, i) in "ABOR"):
            return folded(source[start:end]) in WORDS
    return True
