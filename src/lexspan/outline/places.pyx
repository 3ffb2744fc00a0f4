# cython: boundscheck=True, wraparound=False, infer_types=True
"""Says where in an outline a span lies, and cites it. A unit is its index in the outline, and -1 is none."""

cdef Py_ssize_t LONGEST_GAP = 8  # characters between a heading and the number on the line below it


cdef class Place:
    def __init__(self, Py_ssize_t unit, citation):
        self.unit, self.citation = unit, citation


cdef class Places:
    def __init__(self, outline):
        self.outline, self.text = outline, outline.text
        self.ends, self.parents, self.body_starts = outline.ends, outline.parents, outline.body_starts
        self.openings, self.citations = openings_of(outline), {-1: None}

    cpdef Py_ssize_t unit_at(self, Py_ssize_t offset):
        """The innermost unit that holds this character."""
        cdef Py_ssize_t unit = self.last_opened(offset)
        while unit >= 0 and self.end(unit) <= offset:
            unit = self.parents[unit]
        return unit

    cpdef Place of(self, Py_ssize_t start, Py_ssize_t end):
        """The innermost unit that holds a span, and its citation. A span over several units is cited as a range."""
        cdef Py_ssize_t unit = self.unit_at(start), first = -1, last = self.last_opened(end - 1)
        while unit >= 0 and end < self.end(unit) and self.only_heading_precedes_child(unit, start, end):
            unit += 1  # a chapter's heading with its first article is cited as that article
        while unit >= 0 and self.end(unit) < end:
            unit, first = self.parents[unit], unit
        whole = self.citation(unit)
        if first < 0 and not whole:  # a preamble has no citation, but the units that follow it may
            first = max(self.last_opened(start), unit) + 1
        if not 0 <= first <= last or (whole and self.end(last) < end):
            return Place(unit, whole)
        while first <= last and not self.can_cite(first, start):
            first += 1
        while first <= last and not self.can_cite(last, start):
            last -= 1
        if first > last:
            return Place(unit, whole)
        while self.parents[last] > unit and self.citation(self.parents[last]):  # a parent comes before its children
            last = self.parents[last]
        return Place(unit, range_of(self.citation(first), self.citation(last), whole))

    cdef Py_ssize_t furthest_end(self, Py_ssize_t start):
        """A chunk that starts in the middle of a unit must end with that unit, and a preamble before the next unit."""
        cdef Py_ssize_t unit = self.unit_at(start)
        if unit < 0:
            following = self.last_opened(start) + 1
            return self.opening(following) if following < len(self.openings) else len(self.text)
        while unit >= 0 and self.opening(unit) == start:
            unit = self.parents[unit]
        return self.end(unit) if unit >= 0 else len(self.text)

    cdef Py_ssize_t last_opened(self, Py_ssize_t offset):
        """The last unit that opens at or before the offset, by binary search."""
        cdef Py_ssize_t low = -1, high = len(self.openings)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self.opening(middle) <= offset else (low, middle)
        return low

    cdef bint only_heading_precedes_child(self, Py_ssize_t unit, Py_ssize_t start, Py_ssize_t end):
        """Whether the span runs into the unit's first child, with nothing but the unit's heading before that."""
        if unit + 1 == len(self.parents) or self.parents[unit + 1] != unit:
            return False
        return start <= self.opening(unit + 1) <= <Py_ssize_t>self.body_starts[unit] < end

    cdef bint can_cite(self, Py_ssize_t unit, Py_ssize_t start):
        """Whether the unit has a citation, as a judgment's headings do not, and has not ended before the span."""
        return self.end(unit) > start and bool(self.citation(unit))

    cdef citation(self, Py_ssize_t unit):
        if unit not in self.citations:
            self.citations[unit] = self.outline.citation(unit)
        return self.citations[unit]


cdef list openings_of(outline):
    """Where each unit opens: at its number, or at its heading if that stands on the line above."""
    cdef str text = outline.text
    cdef list openings = []
    cdef Py_ssize_t start, head_end, found, previous_head_end = 0
    for start, head_end, heading in zip(outline.starts, outline.head_ends, outline.headings):
        found = -1
        if heading and text.find(heading, start, head_end) < 0:
            found = text.rfind(heading, max(start - len(heading) - LONGEST_GAP, previous_head_end), start)
        openings.append(start if found < 0 else found)
        previous_head_end = head_end
    return openings


cdef range_of(str first, str last, str whole):
    """Joins two citations, as in "Article 6(1)(a)–(c)" and "§ 5 – § 7". `whole` cites the unit above both."""
    if not first or not last or first == last:
        return first or last
    if whole in (first, last):
        return whole
    if whole and first.startswith(f"{whole}(") and last.startswith(f"{whole}("):
        return f"{first}–{last.removeprefix(whole)}"
    return f"{first} – {last}"
