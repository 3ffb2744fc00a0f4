"""Joins a page's characters into words, and these into pieces of lines that have no wide gap."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.unicode cimport PyUnicode_4BYTE_KIND, PyUnicode_FromKindAndData
from libc.math cimport fabs
from libc.stdlib cimport qsort

from lexspan.readers.pdf.drawings cimport Boxes, Drawings
from lexspan.readers.pdf.glyphs cimport REMOVED, STRUCK, Glyph, Glyphs
from lexspan.readers.pdf.pdfium cimport Box

from unicodedata import normalize

from lexspan.readers.drafts import RAISED
from lexspan.readers.pdf.line import Line

# In sizes of type:
cdef float SPACE = 0.14, LEAST_SPACE = 0.04  # the second where PDFium too sees one
cdef float TRACKED = 0.07  # between letters that are spaced out
cdef float WIDE = 0.8, WIDE_IN_OBJECT = 1.5  # a gap that may part columns or cells
cdef float RAISE = 0.15  # of a smaller character; one in the same size needs twice that

cdef float LEAST_SKEW = 0.002  # the slope of the lines
cdef float SHORTEST_SKEWED = 500  # points of text, from which its slope can be measured

LIGATURES = {code: normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


def pieces_of(Glyphs glyphs, Drawings drawings, int page):
    """The page's pieces in the order of drawing: a list of those that lie level, and one of those that lie sideways."""
    cdef list level = [], sideways = []
    cdef int at, start = 0, count = without_removed(glyphs)
    cdef Glyph* items = glyphs.items
    cdef Py_UCS4* letters = <Py_UCS4*>PyMem_Malloc((3 * count + 1) * sizeof(Py_UCS4))
    if not letters:
        raise MemoryError
    try:
        qsort(drawings.down.items, drawings.down.count, sizeof(Box), by_left_end)
        straighten(items, count, glyphs.turn)
        for at in range(1, count + 1):
            if at == count or is_parted(&items[at - 1], &items[at], at - start, drawings.down):
                piece = piece_of(&items[start], at - start, letters, page, len(level) + len(sideways))
                (level if items[start].turn == glyphs.turn else sideways).append(piece)
                start = at
    finally:
        PyMem_Free(letters)
    return level, sideways


cdef int without_removed(Glyphs glyphs) noexcept:
    """Drop the removed characters, and return how many are left. A struck word leaves no gap in its line."""
    cdef int at, count = 0
    cdef bint owes_space = False
    cdef Glyph* glyph
    cdef Glyph* last = NULL
    for at in range(glyphs.count):
        glyph = &glyphs.items[at]
        if glyph.ink == STRUCK:
            if last and fabs(glyph.y - last.y) < last.size / 2 and -WIDE < gap(last, glyph) < WIDE:
                owes_space = owes_space or gap(last, glyph) > SPACE
                last.right = glyph.right
        elif glyph.ink != REMOVED:
            last = &glyphs.items[count]
            last[0] = glyph[0]
            if owes_space and last.code not in ".,;:)]":
                last.after_space = True
            count, owes_space = count + 1, False
    glyphs.count = count
    return count


cdef void straighten(Glyph* glyphs, int count, int turn) noexcept:
    """Turn the text of a skewed scan until its lines are level."""
    cdef float rise = 0, run = 0, slope
    cdef Glyph* glyph
    cdef int at
    for at in range(1, count):
        glyph = &glyphs[at - 1]
        if glyph.size == glyphs[at].size and fabs(glyphs[at].y - glyph.y) < RAISE * glyph.size:
            if glyph.turn == turn and -WIDE < gap(glyph, &glyphs[at]) < WIDE_IN_OBJECT:
                rise, run = rise + glyphs[at].y - glyph.y, run + glyphs[at].left - glyph.left
    if run < SHORTEST_SKEWED or fabs(rise) < LEAST_SKEW * run:
        return
    slope = rise / run
    for at in range(count):
        glyph = &glyphs[at]
        if glyph.turn == turn:
            glyph.y -= slope * glyph.left
            glyph.left, glyph.right = glyph.left + slope * glyph.y, glyph.right + slope * glyph.y


cdef inline float gap(Glyph* glyph, Glyph* following) noexcept:
    return (following.left - glyph.right) / max(glyph.size, following.size)


cdef bint is_parted(Glyph* glyph, Glyph* following, int length, Boxes rules) noexcept:
    """Whether a new piece starts at `following`. `length` is that of the piece so far."""
    cdef float size = max(glyph.size, following.size), width = gap(glyph, following)
    if width > WIDE and length > 1:  # spaced letters have wider spaces too
        width -= 2 * max(min(gap(glyph - 2, glyph - 1) if length > 2 else WIDE, gap(glyph - 1, glyph)), 0)
    if glyph.turn != following.turn or fabs(glyph.y - following.y) > 0.6 * size:
        return True
    if following.left < glyph.left - 0.3 * size or width > (WIDE_IN_OBJECT if glyph.drawn == following.drawn else WIDE):
        return True
    return width > SPACE and has_rule(rules, glyph.right - 1, following.left, glyph.y - size / 3)


cdef bint has_rule(Boxes rules, float left, float right, float y) noexcept:
    """Whether an upright rule passes between two places at a height. The rules are sorted from left to right."""
    cdef int middle, low = 0, high = rules.count
    while low < high:
        middle = (low + high) // 2
        if rules.items[middle].left <= left:
            low = middle + 1
        else:
            high = middle
    for rule in rules.items[low : rules.count]:
        if rule.left >= right:
            break
        if rule.top < y < rule.bottom:
            return True
    return False


cdef int by_left_end(const void* one, const void* other) noexcept nogil:
    cdef float difference = (<Box*>one).left - (<Box*>other).left
    return (difference > 0) - (difference < 0)


cdef object piece_of(Glyph* glyphs, int count, Py_UCS4* letters, int page, int order):
    cdef Glyph* main = main_glyph(glyphs, count)
    cdef Glyph* glyph
    cdef int at, length = 0, bold = 0
    cdef bint is_plain = True
    set_spaces(glyphs, count)
    for at in range(count):
        glyph = &glyphs[at]
        if at and glyph.after_gap:
            letters[length] = " "
            length += 1
        letters[length] = glyph.code
        if "0" <= glyph.code <= "9" and is_raised(glyph, main):
            letters[length] = RAISED[<int>glyph.code]
        length += 1
        if glyph.accent:
            letters[length] = glyph.accent
            length += 1
        bold += glyph.bold
        is_plain = is_plain and not (glyph.accent or "\u0300" <= glyph.code < "\u0370" or glyph.code >= "\ud800")
    text = PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, letters, length)
    if not is_plain:  # PDFium gives a character past U+FFFF as two surrogates
        text = normalize("NFC", text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")).translate(LIGATURES)
    return Line(text, page, glyphs[0].left, glyphs[count - 1].right, main.y, main.size, bold > 0.9 * count, order)


cdef Glyph* main_glyph(Glyph* glyphs, int count) noexcept:
    """A character that shows the piece's baseline and size of type. Among small capitals, it is a full capital."""
    cdef Glyph* main = glyphs
    cdef int at, votes = 0
    for at in range(count):  # the majority vote of Boyer and Moore
        if votes == 0:
            main = &glyphs[at]
        votes += 1 if glyphs[at].size == main.size and fabs(glyphs[at].y - main.y) < RAISE * main.size else -1
    for at in range(count):
        if glyphs[at].size > main.size and (glyphs[at].code.isalnum() or glyphs[at].code in "…."):
            if is_raised(main, &glyphs[at]) or (main.code.isupper() and glyphs[at].size < 1.5 * main.size):
                main = &glyphs[at]
    return main


cdef inline bint is_raised(Glyph* glyph, Glyph* main) noexcept:
    cdef float height = (main.y - glyph.y) / main.size
    return height > RAISE if glyph.size < 0.9 * main.size else height > 2 * RAISE and glyph.drawn != main.drawn


cdef void set_spaces(Glyph* glyphs, int count) noexcept:
    """Set `after_gap` on each character that a space goes before."""
    cdef int at, end, start = 0
    cdef float least
    for at in range(1, count):
        least = LEAST_SPACE if glyphs[at].after_gap else SPACE
        if at == count - 2 and glyphs[at + 1].code == "-":  # Word sets the letter before its hyphen slightly apart
            least = SPACE
        glyphs[at].after_gap = glyphs[at].after_space or gap(&glyphs[at - 1], &glyphs[at]) > least
    for at in range(1, count + 1):  # finds each run of characters that touch no neighbour
        if at == count or gap(&glyphs[at - 1], &glyphs[at]) < TRACKED:
            end = at if at == count or glyphs[at].code in ":,;" else at - 1  # punctuation may touch the last letter
            close_up(&glyphs[start], end - start)
            start = at + 1


cdef void close_up(Glyph* glyphs, int count) noexcept:
    """In a word that is spaced out, only a gap wider than the usual one is a space."""
    cdef int at, letters = 0, typed = 0, alphabetical = 0
    cdef float least = WIDE_IN_OBJECT
    if count < 3:
        return
    for at in range(count):
        letters += glyphs[at].code.isalpha()
        if at:
            least = min(least, gap(&glyphs[at - 1], &glyphs[at]))
            typed += glyphs[at].after_space
            alphabetical += <int>glyphs[at].code == <int>glyphs[at - 1].code + 1
    cdef bint is_typed = typed == count - 1  # with the space bar, as in "G r ü n d e"
    if letters < (5 if is_typed else 3) or 2 * letters <= count or 2 * alphabetical >= count:
        return
    for at in range(1, count):
        if gap(&glyphs[at - 1], &glyphs[at]) < least + SPACE and (is_typed or not glyphs[at].after_space):
            glyphs[at].after_gap = False
