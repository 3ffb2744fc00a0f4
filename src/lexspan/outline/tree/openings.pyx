"""Asks the grammar of markers about the words at a place, and remembers its answers."""

from lexspan.outline.tree.candidates cimport MOST_PARTS
from lexspan.outline.tree.characters cimport at, is_break, past_gap, past_letters, past_word, shape_of, shapes_of

from lexspan.outline.tree.styles import readings_of
from lexspan.text.letters import folded
from lexspan.text.markers import lone_letter, marker_at, marker_words, named_division

cdef enum:
    MOST_WORDS = 5
    LONGEST_OPENING = 60  # characters
    MOST_REMEMBERED = 50_000

cdef frozenset WORDS = marker_words()
cdef bytes WORD_SHAPES = shapes_of(WORDS)
cdef dict remembered = {}


cdef class Opening:
    """A marker, as the search reads it."""

    def __init__(self, marker, str printed, list readings):
        cdef ReadingC* own
        self.readings = readings[:MOST_READINGS]
        self.is_named = marker.numeral not in printed
        self.is_bracketed = marker.frame == "()"
        self.is_lone = printed.isalpha() and not (marker.division or marker.frame)
        self.c.number_end, self.c.text_start, self.c.stated_parent = marker.end, marker.text_start, -1
        self.c.readings, self.c.count = self.c_readings, len(self.readings)
        self.c.look = hash((printed.partition(marker.numeral)[0].strip(), marker.frame))
        self.c.is_like_initial = len(printed) == 2 and printed[0].isalpha() and marker.frame == "."
        self.c.is_title_last = bool(marker.division) and printed.startswith(marker.numeral)
        self.c.has_frame = bool(marker.frame)
        for index, reading in enumerate(self.readings):
            own = &self.c_readings[index]
            own.style, own.kind, own.series, own.rank, parts = reading
            own.starts_list, own.count = reading.starts_list, min(len(parts), MOST_PARTS)
            for place in range(own.count):
                own.parts[place] = parts[place]

    def mark_counted(self, Py_ssize_t stated_parent, bint is_child):
        self.c.is_counted, self.c.stated_parent, self.c.is_child = True, stated_parent, is_child


cdef Opening opening_at(str source, Characters text, Py_ssize_t start, str language):
    """Or None. So that answers can be reused, the grammar sees only the words that could be a marker's, and a stand-in
    for what follows them.
    """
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
    cdef str stand_in = "\n" if is_break(at(text, following)) else " Xy" if at(text, following).isupper() else " xy"
    if at(text, following) in "([":
        stand_in = " (x"
    cdef str words = source[start : min(end, start + LONGEST_OPENING)] + stand_in
    opening = remembered.get((words, language), False)
    if opening is False:
        if len(remembered) >= MOST_REMEMBERED:
            remembered.clear()
        opening = remembered[words, language] = parsed(words, len(words) - len(stand_in), language)
    return opening


cdef Opening parsed(str words, Py_ssize_t limit, str language):
    marker = marker_at(words, 0, language) or named_division(words, language) or lone_letter(words)
    if not (marker and marker.numeral and marker.end <= limit):
        return None
    readings = readings_of(marker, words[: marker.end], language)
    return Opening(marker, words[: marker.end], readings) if readings else None


cdef bint could_be_in_marker(str source, Characters text, Py_ssize_t start):
    """Whether the word here is no word of letters, a short one as in "aa)" and "LO", a Roman numeral, or one of WORDS."""
    start += at(text, start) in "(["
    cdef Py_ssize_t i, end = past_letters(text, start)
    if end - start <= 1 or at(text, end).isdigit() or end - start <= 3 and at(text, end) in ".)\u0384\xb4":
        return True
    for i in range(start, end - (at(text, start) in "IVX" and at(text, end - 1) in "abAB")):  # "IIa"
        if at(text, i) not in "ivxlcIVXLC\u0399\u0406\u03a7\u0425" and not (end - start <= 4 and at(text, i) in "ABOR"):
            return <char>WORD_SHAPES[shape_of(text, start, end)] != 0 and folded(source[start:end]) in WORDS
    return True
