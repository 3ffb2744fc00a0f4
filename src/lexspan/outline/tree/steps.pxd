"""How one value follows another."""

from lexspan.outline.tree.candidates cimport ReadingC

cdef enum:
    INSERTIONS = 1024  # as in text/numerals.py
    SMALL_LETTERS = 1  # their index in styles.SERIES

cdef enum Step:
    NEXT  # 5 to 6, or 5a to 6
    INSERTED  # 5 to 5a, or 5-1 to 5-1-1
    CARRIED  # 1.4 to 2.1, or 104 to 201
    ONE_MISSING, FEW_MISSING, FAR_ON, SAME, BACK
    FIRST  # it starts a list
    SECOND  # it would, but for one
    UNRELATED


cdef inline Step step_between(const ReadingC* previous, const ReadingC* own) noexcept:
    cdef int i = 0, shared = min(previous.count, own.count)
    while i < shared and previous.parts[i] == own.parts[i]:
        i += 1
    if i == own.count:
        return Step.FIRST if own.starts_list else Step.SAME
    if i == previous.count:
        return Step.INSERTED
    if own.parts[i] < previous.parts[i]:
        return Step.FIRST if own.starts_list else Step.BACK
    cdef bint skips_j_and_k = own.series == SMALL_LETTERS and own.parts[i] == 12 * INSERTIONS  # as Italian does
    cdef int distance = own.parts[i] // INSERTIONS - previous.parts[i] // INSERTIONS
    if i < own.count - 1:
        return Step.CARRIED if own.starts_list and (distance <= 1 or own.rank) else Step.FAR_ON
    if distance == 0:
        return Step.INSERTED
    if distance == 1 or distance == 3 and skips_j_and_k:
        return Step.ONE_MISSING if own.parts[i] % INSERTIONS else Step.NEXT
    if distance > 2 and own.starts_list:
        return Step.CARRIED
    return Step.ONE_MISSING if distance == 2 else Step.FEW_MISSING if distance <= 6 else Step.FAR_ON


cdef inline Step step_into(const ReadingC* last_of_style, const ReadingC* own) noexcept:
    """For the first of its style under a parent. It may go on from the last of that style, as articles do."""
    cdef Step step = step_between(last_of_style, own) if last_of_style else Step.UNRELATED
    if step <= Step.CARRIED:
        return step
    if own.starts_list:
        return Step.FIRST
    if own.parts[own.count - 1] == 2 * INSERTIONS:
        return Step.SECOND
    return step


cdef inline bint extends(const ReadingC* parent, const ReadingC* own) noexcept:
    """As "5.2" does "5" and "Article V"."""
    cdef int i
    if own.count <= parent.count:
        return False
    for i in range(parent.count):
        if parent.parts[i] != own.parts[i]:
            return False
    return True
