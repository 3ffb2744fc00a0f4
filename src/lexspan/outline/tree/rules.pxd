"""What holds whatever the weights say. A mistake here would spoil many paths, and training sees too few such cases."""

from lexspan.outline.tree.candidates cimport After, Before, Candidate, Place, Reading
from lexspan.outline.tree.features cimport Move, Node, relation_of, step_of
from lexspan.outline.tree.steps cimport Step, step_between

cdef enum:
    LONGEST_HEADING = 250  # characters
    LONGEST_QUOTATION = 3000  # that is never closed
    ANNEX_RANK = 1
    GROUP = 1  # these kinds are as in styles.py
    SECTION = 2
    ARTICLE = 3
    NAMED_ITEM = 4


cdef inline bint is_same(const Node* node, const Candidate* own) noexcept:
    cdef const Reading* first = node.candidate.readings
    is_same_number = first.series == own.readings[0].series and first.parts[0] == own.readings[0].parts[0]
    return is_same_number and first.count == own.readings[0].count == 1 and node.candidate.look == own.look


cdef inline bint is_allowed(const Move* move) noexcept:
    """No article stands within an article, and an initial within a line is no unit unless it is in sequence."""
    if move.reading.rank == ANNEX_RANK and move.last_of_style and is_same(move.last_of_style, move.candidate):
        return False  # its name again, at the head or foot of a page
    if move.reading.kind in (SECTION, ARTICLE) and move.sibling and move.sibling.reading.style != move.reading.style:
        if move.sibling.reading.kind == GROUP:
            return False  # an article ends no chapter
    if move.reading.rank:
        return not move.style_is_open
    if move.sibling != NULL and move.sibling.reading.rank > 0 and move.candidate.after == After.SMALL_LETTER:
        return False  # an item of a sentence ends no article
    if move.parent != NULL and move.parent.reading.style == move.reading.style:
        if step_between(move.parent.reading, move.reading) == Step.NEXT:
            return False  # "2." follows "1.", and is not within it
    if not move.candidate.is_like_initial or move.candidate.place <= Place.LINE_START:
        return True
    return step_of(move, relation_of(move.sibling, move.reading)) in (
        Step.NEXT, Step.INSERTED, Step.ONE_MISSING, Step.FIRST, Step.SECOND
    )


cdef inline bint must_descend(const Move* move) noexcept:
    """Whether a division of a new style follows at once on the heading of another. `move` puts it under that one."""
    if not (move.top and GROUP <= move.reading.kind <= NAMED_ITEM) or move.style_is_open:
        return False
    if move.candidate.start - move.top.candidate.text_start > LONGEST_HEADING:
        return False
    if move.top.reading.kind in (SECTION, NAMED_ITEM):
        if move.reading.rank < move.top.reading.rank and move.reading.kind != ARTICLE:
            return False
        return move.candidate.before != Before.STOP or move.top.candidate.has_frame and move.reading.kind == ARTICLE
    return move.top.reading.kind == GROUP


cdef inline bint is_plain_division(const Candidate* own) noexcept:
    """Whether it is a line such as "Article 5" or "Chapter 2: Duties", which is hardly ever anything else."""
    cdef int kind = own.readings[0].kind
    cdef bint may_be_quoted = own.open_quote and own.start - own.open_quote < LONGEST_QUOTATION
    if own.place > Place.AFTER_FULL_LINE or not GROUP <= kind <= NAMED_ITEM or may_be_quoted:
        return False
    if own.after in (After.LINE_END, After.PARAGRAPH_END):
        return kind in (GROUP, ARTICLE) and (own.place <= Place.LINE_START or not own.has_frame)
    if own.place == Place.AFTER_FULL_LINE and own.before != Before.STOP:
        return False
    return own.after in (After.ALL_CAPITALS, After.SHORT_LINE, After.RUN_IN_TITLE)
