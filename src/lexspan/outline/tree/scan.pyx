"""Finds the candidates in one pass over the words: at the start of a line, and within one that lost its breaks."""

from lexspan.outline.tree.candidates cimport After, Before, Candidate, CandidateC, Kind, Place
from lexspan.outline.tree.characters cimport (
    Characters, at, characters_of, is_break, is_capital, is_letter, is_space, past_gap, past_word
)
from lexspan.outline.tree.clues cimport after, before
from lexspan.outline.tree.openings cimport Opening, opening_at
from lexspan.outline.tree.references cimport is_reference, refers
from lexspan.outline.tree.wrapping cimport wrap_width

from lexspan.languages.data import words_for
from lexspan.text.letters import folded

cdef frozenset CLOSING_WORDS = frozenset(folded(phrase.split()[0]) for phrase in words_for("closings"))

cdef enum:
    LONGEST_TITLE_LINE = 90  # characters
    LONGEST_CAPTION = 80


cdef class Scan:
    """`counted` has the openings that the file itself counts, by their offsets.

    Attributes:
        candidates: In reading order.
        width: At which the lines were wrapped, or 0.
        title_lines: The offsets of the short lines that have no marker and no closing punctuation.
        closings: The offsets of the words that could open the signatures.
    """

    cdef readonly list candidates, title_lines, closings
    cdef readonly int width
    cdef str source, language
    cdef Characters text
    cdef dict counted
    cdef Py_ssize_t word_start, word_end  # of the word before
    cdef Py_ssize_t earlier_start  # of the word before that
    cdef Py_ssize_t margin, line_start  # of that word's line, with and without its indent
    cdef Py_ssize_t marker_end  # where the text after the last candidate starts
    cdef Py_ssize_t paragraphs
    cdef bint is_plain_line  # it has no marker, and goes on from no line before

    def __init__(self, str source not None, dict counted not None, str language):
        self.language = language
        self.source, self.text, self.counted, self.marker_end = source, characters_of(source), counted, -1
        self.candidates, self.title_lines, self.closings, self.width = [], [], [], wrap_width(source)
        self.run()
        note_run_on(self.candidates)

    cdef void run(self):
        cdef Characters text = self.text
        cdef Py_ssize_t i = 0, margin = 0, end
        cdef int breaks = 2
        while True:
            while i < text.length and is_space(at(text, i)):
                if is_break(at(text, i)):
                    breaks += not (at(text, i) == "\r" and at(text, i + 1) == "\n")
                    margin = i + 1
                i += 1
            if i >= text.length:
                break
            end = past_word(text, i)
            if is_capital(at(text, i)) and (breaks or is_capital(at(text, i + 1)) and self.is_after_stop(i)):
                if folded(self.source[i:end]) in CLOSING_WORDS:
                    self.closings.append(i)
            if breaks:
                self.try_line(i, end, breaks)
                self.margin, self.line_start = margin, i
            elif i > self.marker_end and could_open(text, i, end):
                self.try_within_line(i)
            self.earlier_start = self.word_start
            self.word_start, self.word_end, i, breaks = i, end, end, 0

    cdef inline bint is_after_stop(self, Py_ssize_t start) noexcept:
        return start - self.word_end > 1 or not is_letter(at(self.text, self.word_end - 1))

    cdef void try_line(self, Py_ssize_t start, Py_ssize_t end, int breaks):
        cdef Place place = Place.AFTER_BLANK_LINE if breaks > 1 else Place.LINE_START
        cdef Py_ssize_t length = self.word_end - self.margin, width = self.width
        if breaks == 1 and width and 10 * (length + 1 + end - start) > 9 * width:
            place = Place.AFTER_FULL_LINE
        cdef Before ending = self.ending()
        if place != Place.AFTER_FULL_LINE and self.is_title_line():
            self.title_lines.append((self.line_start, self.word_end))
            ending = Before.TITLE_LINE
        cdef Opening opening = self.counted.get(start) if self.counted else None
        if opening is None:
            start = past_markup(self.text, start)
            opening = opening_at(self.source, self.text, start, self.language)
        self.is_plain_line = opening is None and (place != Place.AFTER_FULL_LINE or ending == Before.STOP)
        if ending in (Before.STOP, Before.SEMICOLON, Before.COMMA, Before.CONJUNCTION):
            self.paragraphs += self.is_plain_line
        if opening is not None and not (opening.is_named and ending == Before.MARKER):  # which makes it a heading
            self.add(opening, start, place, ending)

    cdef bint is_title_line(self):
        cdef Py_UCS4 last = at(self.text, self.word_end - 1)
        if not self.is_plain_line or self.word_end - self.line_start > LONGEST_TITLE_LINE:
            return False
        return at(self.text, self.line_start).isupper() and (is_letter(last) or last.isdigit() or last in "):")

    cdef void try_within_line(self, Py_ssize_t start):
        """Only what looks like the start of a paragraph counts: a list within a sentence makes no units."""
        cdef Before ending = before(self.text, self.word_start, self.word_end)
        cdef bint is_wide = start - self.word_end > 1
        if not is_wide and ending == Before.COMMA:
            return
        if not is_wide and ending in (Before.SMALL_WORD, Before.CONJUNCTION, Before.SEMICOLON):
            if not (at(self.text, start).isdigit() or at(self.text, start + 2).isupper()):
                return
        ending = self.ending()
        cdef Opening opening = None if ending == Before.REFERRING_WORD else opening_at(self.source, self.text, start, self.language)
        if opening is None or opening.is_named or opening.is_lone:
            return
        if at(self.text, start + opening.c.number_end) == "(" and opening.c.readings[0].count > 1:
            return  # "Section 8.7(c)" is a reference, as in an index of defined terms
        if self.could_start_paragraph(opening, start, ending, is_wide):
            self.is_plain_line = False
            self.add(opening, start, Place.AFTER_WIDE_GAP if is_wide else Place.WITHIN_LINE, ending)

    cdef bint could_start_paragraph(self, Opening opening, Py_ssize_t start, Before ending, bint is_wide):
        cdef Py_ssize_t text_start = self.text_start(opening, start)
        cdef After following = after(self.text, text_start)
        cdef Opening earlier
        cdef int kind = opening.c.readings[0].kind
        cdef bint is_set_off = is_wide or ending == Before.STOP or start - self.marker_end < LONGEST_CAPTION
        if kind == Kind.ANNEX and not is_wide and ending in (Before.CAPITALISED_WORD, Before.SMALL_WORD):
            return is_capital(at(self.text, start + 1))  # "Price List Schedule A" only mentions it
        if opening.c.is_title_last and opening.c.has_frame and not is_wide and ending == Before.SMALL_WORD:
            return False  # the period ends a sentence: "finns i 4 kap. Lagen"
        if opening.c.readings[0].rank:
            earlier = opening_at(self.source, self.text, self.word_start, self.language)
            if earlier is not None and self.word_start + earlier.c.number_end > start:
                return False  # its word belongs to the number before it: "II. Rész II. Cím"
            is_cited = ending == Before.FIGURES and refers(self.source, self.text, self.earlier_start)  # "Anlage 3 Teil A"
            return not is_cited and following not in (After.SMALL_LETTER, After.OTHER_START)
        if kind == Kind.BARE_FIGURE:  # it is often a page number
            if ending == Before.FIGURES or following == After.SMALL_LETTER:
                return False
            if opening_at(self.source, self.text, text_start, self.language) is not None:
                return False
            first_child = f" {self.source[start : start + opening.c.number_end]}.1"
            return following == After.ALL_CAPITALS or first_child in self.source[text_start : text_start + LONGEST_CAPTION]
        if following in (After.SMALL_LETTER, After.NUMBER, After.OTHER_START):
            if kind == Kind.DECIMAL:
                return is_set_off or ending in (Before.COLON, Before.SEMICOLON, Before.CONJUNCTION)
            return is_wide and ending != Before.SMALL_WORD and following == After.SMALL_LETTER
        if opening.c.is_like_initial and ending in (Before.CAPITALISED_WORD, Before.CAPITALS):
            return is_set_off
        return is_set_off or following != After.ALL_CAPITALS or at(self.text, start) != "("

    cdef Before ending(self):
        if self.word_start < self.marker_end:
            return Before.MARKER
        if refers(self.source, self.text, self.word_start):
            return Before.REFERRING_WORD
        return before(self.text, self.word_start, self.word_end)

    cdef Py_ssize_t text_start(self, Opening opening, Py_ssize_t start):
        cdef Py_ssize_t i = start + opening.c.number_end
        while i < start + opening.c.text_start and at(self.text, i) in " \t\xa0\u202f:–—-.⁰¹²³⁴⁵⁶⁷⁸⁹*[]0123456789":
            i += 1
        return past_gap(self.text, i)

    cdef void add(self, Opening opening, Py_ssize_t start, Place place, Before ending):
        """With the markers that follow it at once, as in "(a)(1)"."""
        cdef Candidate candidate
        if not opening.c.is_counted and is_reference(self.source, self.text, start, &opening.c):
            return
        if place == Place.AFTER_FULL_LINE and opening.c.readings[0].rank and at(self.text, start).islower():
            return  # a reference that a wrap put at the start of a line
        while True:
            self.marker_end = self.text_start(opening, start)
            candidate = Candidate.__new__(Candidate)
            candidate.opening, candidate.readings, candidate.c = opening, opening.readings, opening.c
            candidate.reading = opening.readings[0]
            candidate.c.start, candidate.c.number_end = start, start + opening.c.number_end
            candidate.c.text_start, candidate.c.place, candidate.c.before = self.marker_end, place, ending
            candidate.c.after, candidate.c.paragraphs = after(self.text, self.marker_end), self.paragraphs
            self.candidates.append(candidate)
            start, place, ending = self.marker_end, Place.AFTER_MARKER, Before.MARKER
            opening = opening_at(self.source, self.text, start, self.language)
            if opening is None or not can_follow(opening, &candidate.c):
                break


cdef Py_ssize_t past_markup(Characters text, Py_ssize_t start) noexcept:
    """Past Markdown's marks, and the bracket before a repealed section."""
    while at(text, start) in "#*_" or at(text, start) == "[" and at(text, start + 1) == "§":
        start = past_gap(text, start + 1)
    return start


cdef bint can_follow(Opening opening, const CandidateC* first) noexcept:
    """Whether a marker right after another opens a unit too. After a judgment's paragraph number, "a)" does not."""
    cdef const CandidateC* own = &opening.c
    if opening.is_lone:
        return False
    if first.readings[0].rank:  # "Article 1 Section 1.1", "Art. 1. § 1", but not "§ 9 Teil 1 der Prüfung"
        return not own.readings[0].rank or own.readings[0].rank > first.readings[0].rank or own.readings[0].count > 1
    if own.readings[0].rank or own.readings[0].kind == Kind.BARE_FIGURE:
        return False
    return first.readings[0].kind != Kind.BARE_FIGURE or opening.is_bracketed


cdef inline bint could_open(Characters text, Py_ssize_t start, Py_ssize_t end) noexcept:
    """A quick test of a word within a line, which most words fail."""
    cdef Py_UCS4 first = at(text, start), last = at(text, end - 1)
    if first in "0123456789§":
        return last not in ",;%"
    if first == "(" or last in ".)":
        return end - start <= 6 or at(text, start + 2) == ")" or at(text, start + 1).isupper()
    if not is_capital(first):
        return False
    cdef Py_ssize_t following = past_gap(text, end)
    if "0" <= at(text, following) <= "9" or last == "-":
        return True
    return is_capital(at(text, following)) and not at(text, following + 1).islower()


cdef void note_run_on(list candidates):
    """Judges by the share of the likely markers that stand within a line: over a tenth, or over half."""
    cdef Candidate own
    cdef Py_ssize_t likely = 0, within = 0
    for own in candidates:
        if own.c.before == Before.STOP and own.c.after != After.SMALL_LETTER:
            likely += 1
            within += own.c.place in (Place.AFTER_WIDE_GAP, Place.WITHIN_LINE)
    for own in candidates:
        own.c.run_on = (10 * within > likely + 10) + (2 * within > likely + 2)
