"""Removes the characters of a page that are hidden, struck out or drawn twice, and joins accents to their letters."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.math cimport fabs
from libc.string cimport memmove

from lexspan.readers.pdf.drawings cimport Drawings
from lexspan.readers.pdf.glyphs cimport HIDDEN, REMOVED, STRUCK, VISIBLE, Glyph, Glyphs
from lexspan.readers.pdf.pdfium cimport Box, levelled

from bisect import bisect
from unicodedata import normalize

cdef enum:
    STRIPS = 16384  # one point wide, by which characters are found from their place
    MOST_IN_STRIP = 300  # that are searched
    MOST_SEARCHED = 20_000  # characters after a hidden word, for the word that replaces it

cdef float MARGIN = 0.05  # of a page's height

# In sizes of type:
cdef float OVERPRINT = 0.1  # the offset at which a character is drawn again to look bold
cdef float SHADOW = 0.2  # the same for a shadow, which is also raised or lowered
cdef float LOWEST_STRIKE = 0.15, HIGHEST_STRIKE = 0.52  # above the baseline
cdef float OVERHANG = 1.5  # of a rule past the text that it strikes

COMBINING = {"`": "\u0300", "ˆ": "\u0302", "^": "\u0302", "~": "\u0303", "ˇ": "\u030c"}  # Unicode knows the others


def remove_hidden(Glyphs glyphs):
    """Removes the characters that are marked as hidden, and returns those that a reader might miss.

    Printers' marks in the margins are not among these, nor is a character that has a visible copy.
    """
    cdef Strips visible = None
    cdef Glyph* glyph
    cdef int at, start = 0
    cdef list lost = []
    for at in range(glyphs.count):
        glyph = &glyphs.items[at]
        if glyph.ink == HIDDEN and not is_in_margin(glyph, levelled(glyphs.sheet, glyphs.sheet, glyph.turn)):
            visible = visible or visible_strips(glyphs)
            if not visible.find(glyph, OVERPRINT * glyph.size, is_copy):
                lost.append(glyph.code)
    for at in range(glyphs.count):
        if glyphs.items[at].ink == HIDDEN:
            glyphs.items[at].ink = REMOVED
        elif glyphs.items[at].ink == VISIBLE:
            if 0 < start < at:
                fill_hole(glyphs, start - 1, at)
            start = at + 1
    return "".join(lost)


cdef bint is_in_margin(Glyph* glyph, Box sheet) noexcept:
    return 0 < glyph.y < MARGIN * sheet.bottom or (1 - MARGIN) * sheet.bottom < glyph.y < sheet.bottom


cdef Strips visible_strips(Glyphs glyphs):
    cdef Strips strips = Strips(glyphs, by_code=True)
    cdef int at
    for at in range(glyphs.count):
        if glyphs.items[at].ink == VISIBLE:
            strips.add(at)
    return strips


cdef void fill_hole(Glyphs glyphs, int before, int after) noexcept:
    """Moves what was typed over the hidden characters between two visible ones into their place in the line."""
    cdef Glyph* items = glyphs.items
    cdef Glyph first = items[before], last = items[after], moved
    cdef int at, place = after
    if fabs(first.y - last.y) > first.size / 2:
        return
    for at in range(after + 1, min(glyphs.count, after + MOST_SEARCHED)):
        moved = items[at]
        if moved.ink == VISIBLE and first.right < middle(&moved) < last.left and fabs(moved.y - last.y) < last.size / 2:
            memmove(&items[place + 1], &items[place], (at - place) * sizeof(Glyph))
            items[place] = moved
            place += 1


def remove_struck(Glyphs glyphs, Drawings drawings):
    """Returns whether there were any. A rule that runs on far past the text belongs to a table or a form."""
    cdef int at, number
    cdef float left, right
    cdef bint found = False
    cdef Glyph* glyph
    for number, crossed in crossed_by_rules(glyphs, drawings).items():
        left, right = drawings.across.items[number].right, drawings.across.items[number].left
        for at in crossed:
            glyph = &glyphs.items[at]
            left = min(left, glyph.left - OVERHANG * glyph.size)
            right = max(right, glyph.right + OVERHANG * glyph.size)
        if left <= drawings.across.items[number].left and right >= drawings.across.items[number].right:
            found = True
            for at in crossed:
                glyphs.items[at].ink = STRUCK
    return found


cdef dict crossed_by_rules(Glyphs glyphs, Drawings drawings):
    """For each level rule that passes through characters, its index and theirs."""
    cdef list heights = [(top + bottom) / 2 for _, top, _, bottom in drawings.across.listed()]
    cdef list rules = sorted(range(len(heights)), key=heights.__getitem__), near = []
    cdef dict crossed = {}
    cdef Glyph* glyph
    cdef int at, number
    heights.sort()
    for at in range(glyphs.count if rules else 0):
        glyph = &glyphs.items[at]
        if at == 0 or glyph.y != (glyph - 1).y or glyph.size != (glyph - 1).size:
            near = rules[bisect(heights, glyph.y - HIGHEST_STRIKE * glyph.size) : bisect(heights, glyph.y)]
        for number in near:
            if glyph.turn == glyphs.turn and strikes(drawings.across.items[number], glyph):
                crossed.setdefault(number, []).append(at)
    return crossed


cdef inline bint strikes(Box rule, Glyph* glyph) noexcept:
    cdef float height = glyph.y - (rule.top + rule.bottom) / 2
    if glyph.ink == REMOVED or glyph.code == "_":
        return False
    return LOWEST_STRIKE * glyph.size < height < HIGHEST_STRIKE * glyph.size and rule.left < middle(glyph) < rule.right


cdef inline float middle(Glyph* glyph) noexcept:
    return (glyph.left + glyph.right) / 2


def merge_overlaid(Glyphs glyphs):
    """A character that is drawn twice becomes one in bold, and an accent that is drawn apart joins its letter."""
    cdef Strips strips = Strips(glyphs, by_code=True)
    cdef Glyph* glyph
    cdef Glyph* other
    cdef int at
    cdef bint has_accents = False
    for at in range(glyphs.count):
        glyph = &glyphs.items[at]
        if glyph.ink == REMOVED:
            continue
        has_accents = has_accents or is_accent(glyph)
        other = strips.find(glyph, SHADOW * glyph.size, is_copy)
        if other:
            other.bold, glyph.ink = True, REMOVED
        else:
            strips.add(at)
    if has_accents:
        join_accents(glyphs)


cdef join_accents(Glyphs glyphs):
    cdef Strips strips = Strips(glyphs, by_code=False)
    cdef Glyph* accent
    cdef Glyph* letter
    cdef int at
    for at in range(glyphs.count):
        if glyphs.items[at].ink != REMOVED:
            strips.add(at)
    for at in range(glyphs.count):
        accent = &glyphs.items[at]
        letter = strips.find(accent, accent.size / 3, bears) if accent.ink != REMOVED and is_accent(accent) else NULL
        if not letter:
            continue
        letter.accent, accent.ink = combining(accent.code), REMOVED
        if letter.code == "ı":
            letter.code = "i"
        if letter == accent + 1:
            letter.after_space, letter.after_gap = letter.after_space or accent.after_space, False
        elif at + 1 < glyphs.count:
            (accent + 1).after_gap = False


cdef inline bint is_accent(Glyph* glyph) noexcept:
    return glyph.code in "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛"


cdef Py_UCS4 combining(str accent):
    return ord(COMBINING.get(accent) or normalize("NFKD", accent)[-1])


cdef bint is_copy(Glyph* glyph, Glyph* other) noexcept:
    """The letters of a ligature such as "ff" also share a place, but they are in one text object."""
    if glyph.code != other.code or (glyph.drawn == other.drawn and glyph.left == other.left):
        return False
    cdef float across = fabs(middle(glyph) - middle(other)) / glyph.size, down = fabs(glyph.y - other.y) / glyph.size
    if down < OVERPRINT and across <= OVERPRINT:
        return fabs(glyph.size - other.size) < 0.2 * glyph.size
    return OVERPRINT / 2 < down < SHADOW and fabs(glyph.size - other.size) < 0.01


cdef bint bears(Glyph* accent, Glyph* letter) noexcept:
    if is_accent(letter) or not letter.code.isalpha():
        return False
    return letter.left < middle(accent) < letter.right and fabs(accent.y - letter.y) < 0.6 * letter.size


cdef class Strips:
    """A hash table that finds the characters near a place. Each bucket is a linked list for a strip of the page."""

    cdef Glyph* glyphs
    cdef int[STRIPS] last
    cdef int* before
    cdef int shift  # for each step of a character's code, which spreads a column of them over the strips

    def __cinit__(self, Glyphs glyphs, bint by_code):
        self.shift = 613 if by_code else 0
        self.glyphs, self.before = glyphs.items, <int*>PyMem_Malloc((glyphs.count + 1) * sizeof(int))
        if not self.before:
            raise MemoryError
        for strip in range(STRIPS):
            self.last[strip] = -1

    def __dealloc__(self):
        PyMem_Free(self.before)

    cdef void add(self, int at) noexcept:
        cdef int strip = (<int>middle(&self.glyphs[at]) + self.shift * <int>self.glyphs[at].code) & (STRIPS - 1)
        self.before[at], self.last[strip] = self.last[strip], at

    cdef Glyph* find(self, Glyph* glyph, float reach, bint (*fits)(Glyph*, Glyph*) noexcept) noexcept:
        cdef int strip, at, _, first = <int>(middle(glyph) - reach) + self.shift * <int>glyph.code
        cdef Glyph* other
        for strip in range(first, first + <int>min(2 * reach + 2, 1024)):
            at = self.last[strip & (STRIPS - 1)]
            for _ in range(MOST_IN_STRIP):
                if at < 0:
                    break
                other, at = &self.glyphs[at], self.before[at]
                if fabs(middle(other) - middle(glyph)) <= reach and other.turn == glyph.turn and fits(glyph, other):
                    return other
        return NULL
