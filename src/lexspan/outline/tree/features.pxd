"""The features of taking a candidate as a unit. Skipping a candidate has none, and so scores 0.

A feature is a few small facts taken together, and has a weight for each combination of their values. None names a
language or a family of law. A change here needs new weights: see scripts/rebuild-outline.
"""

from lexspan.outline.tree.candidates cimport After, Before, CandidateC, Place, ReadingC
from lexspan.outline.tree.moves cimport NO_KIND, Move, Node, Relation, goes_on, step_of
from lexspan.outline.tree.steps cimport Step, extends

cpdef enum Feature:  # the names under which the weights are saved
    PLACE_AND_BEFORE, PLACE_AND_AFTER, PLACE_AND_KIND, PLACE_AND_RUN_ON, AFTER_AND_KIND, AFTER_AND_TITLE
    BEFORE_AND_AFTER, PLACE_AFTER_AND_TITLE, BLOCK_HINT, STYLE
    STEP, STEP_AND_KIND, FIT_AND_PLACE, FIT_AND_BEFORE, FIT_AND_AFTER, LISTS_OF_ONE, STEP_AND_EARLIER_LIST
    FIT_AND_NESTING, KIND_AND_NESTING, STYLE_IS_OPEN, PARENT_KIND, RANKS, RANK_ORDER, SIBLING_KIND, PREFIX, CLOSED_KIND
    GAP_AND_BEFORE, GAP_AND_LAST_KIND, LAST_AFTER
    SAME_PLACE, SAME_LOOK, SAME_AFTER, DISTANCE, KIND_OF_LIST_OF_ONE, HEADINGS, PARAGRAPHS_BETWEEN, FIT_AND_TITLE
    OPEN_QUOTE, FIRST_UNIT, LEVELS

cpdef enum:  # how many values a feature's first, second, third and fourth fact can have
    FIRST_VALUES = 128
    SECOND_VALUES = 32
    THIRD_VALUES = 4
    FOURTH_VALUES = 2
    ROW = FIRST_VALUES * SECOND_VALUES * THIRD_VALUES * FOURTH_VALUES  # the weights of one feature
    NO_PARENT = SECOND_VALUES - 1  # in place of a rank

cdef enum:
    MOST_FEATURES = 48
    ABSENT = FIRST_VALUES - 1  # the one value of a feature that does not apply
    UNKNOWN = 2  # beside False and True
    SHORT = 3  # the class of a gap that holds no more than a heading or a lead-in
    NO_GAP = 7

cdef enum Fit:  # a step, roughly
    IN_SEQUENCE, STARTS_LIST, OUT_OF_SEQUENCE

cdef enum Direction:  # from the last unit
    DOWN, LEVEL, UP

cdef enum Nesting:  # the parent, beside that of the last unit of the same style
    NEW_STYLE, AS_BEFORE, NOW_AT_TOP, WAS_AT_TOP, INVERTED, ONE_DEEPER, ONE_HIGHER, ELSEWHERE


cdef struct Features:
    int count
    int[MOST_FEATURES] indices  # into the weights


cdef inline void add(Features* out, Feature feature, int first, int second, int third, int fourth) noexcept:
    """The indices of `weights.py` must agree with this."""
    cdef int value = ((fourth * THIRD_VALUES + third) * SECOND_VALUES + second) * FIRST_VALUES + first
    out.indices[out.count] = <int>feature * ROW + value
    out.count += 1


cdef inline void add_if(bint applies, Features* out, Feature feature, int first, int second, int third) noexcept:
    if applies:
        add(out, feature, first, second, third, 0)
    else:
        add(out, feature, ABSENT, 0, 0, 0)


cdef inline void place_features(Features* out, const CandidateC* own, const ReadingC* reading) noexcept:
    """Those that do not depend on the path: where the marker stands, and between what words."""
    cdef bint is_titled = reading.rank > 0
    out.count = 0
    add(out, Feature.PLACE_AND_BEFORE, own.place, own.before, 0, 0)
    add(out, Feature.PLACE_AND_AFTER, own.place, own.after, 0, 0)
    add(out, Feature.PLACE_AND_KIND, own.place, reading.kind, 0, 0)
    add(out, Feature.PLACE_AND_RUN_ON, own.place, own.run_on, 0, 0)
    add(out, Feature.AFTER_AND_KIND, own.after, reading.kind, own.has_frame, 0)
    add(out, Feature.AFTER_AND_TITLE, own.after, is_titled, own.has_frame, 0)
    add(out, Feature.BEFORE_AND_AFTER, own.before, own.after, 0, 0)
    add(out, Feature.PLACE_AFTER_AND_TITLE, min(<int>own.place, <int>Place.AFTER_WIDE_GAP), own.after, is_titled, 0)
    add(out, Feature.BLOCK_HINT, own.hint, 0, 0, 0)
    add(out, Feature.STYLE, reading.style, 0, 0, 0)


cdef inline void move_features(Features* out, const Move* move) noexcept:
    """Those that depend on the units before it."""
    cdef const CandidateC* own = move.candidate
    cdef const ReadingC* reading = move.reading
    cdef const Node* last = move.last
    cdef const Node* parent = move.parent
    cdef const Node* earlier = move.last_of_style
    cdef Relation relation = move.relation
    cdef Step step = step_of(move)
    cdef int kind = reading.kind
    cdef bint is_titled = reading.rank > 0, is_new = relation != Relation.SIBLING
    cdef Fit fit = IN_SEQUENCE if step <= Step.CARRIED else STARTS_LIST if step == Step.FIRST else OUT_OF_SEQUENCE
    cdef int relation_and_fit = 3 * <int>relation + <int>fit
    cdef int gap = size_class(own.start - last.candidate.text_start) if last else NO_GAP
    out.count = 0

    # Do the numbers run in sequence?
    add(out, Feature.STEP, step, relation, 0, 0)
    add(out, Feature.STEP_AND_KIND, step, kind, relation, 0)
    add(out, Feature.FIT_AND_PLACE, relation_and_fit, own.place, 0, 0)
    add(out, Feature.FIT_AND_BEFORE, relation_and_fit, own.before, 0, 0)
    add(out, Feature.FIT_AND_AFTER, relation_and_fit, own.after, is_titled, 0)
    add(out, Feature.LISTS_OF_ONE, min(move.lists_of_one, 3), fit == IN_SEQUENCE, 0, 0)
    add(out, Feature.STEP_AND_EARLIER_LIST, step, relation, earlier.is_alone if earlier else UNKNOWN, 0)

    # Do the styles nest as they did before, and as they usually do?
    cdef Nesting nesting = nesting_of(move)
    add(out, Feature.FIT_AND_NESTING, relation_and_fit, nesting, 0, 0)
    add(out, Feature.KIND_AND_NESTING, kind, nesting, is_new, 0)
    add(out, Feature.STYLE_IS_OPEN, kind, move.times_open > 0, is_new, 0)
    add(out, Feature.PARENT_KIND, parent.reading.kind if parent else NO_KIND, kind, is_new, 0)
    add(out, Feature.RANKS, parent.reading.rank if parent else NO_PARENT, reading.rank, is_new, 0)
    add(out, Feature.RANK_ORDER, rank_order(parent, reading), relation, gap <= SHORT, 0)
    cdef int sibling_kind = move.sibling.reading.kind if move.sibling else NO_KIND
    add_if(relation == Relation.CHANGES, out, Feature.SIBLING_KIND, sibling_kind, kind, fit)
    add(out, Feature.PREFIX, prefix_match(parent, reading), relation, is_titled, 0)
    add(out, Feature.CLOSED_KIND, move.closed_kind, kind, fit, 0)

    # Does the last unit lead into this one, or is it complete?
    cdef Direction direction = DOWN if not move.sibling else LEVEL if move.sibling == last else UP
    add(out, Feature.GAP_AND_BEFORE, gap, own.before, direction, 0)
    add(out, Feature.GAP_AND_LAST_KIND, gap, last.reading.kind if last else NO_KIND, direction, 0)
    if last:
        add(out, Feature.LAST_AFTER, last.candidate.after, direction, gap <= SHORT, own.after == After.SMALL_LETTER)
    else:
        add(out, Feature.LAST_AFTER, ABSENT, 0, 0, 0)

    # Is it laid out like the one before it in its list, or else like the last of its style?
    cdef const Node* model = move.sibling if goes_on(relation) else earlier
    cdef int same_place = UNKNOWN, same_look = UNKNOWN, same_after = UNKNOWN, distance = NO_GAP
    if model:
        same_place = (model.candidate.place <= Place.AFTER_FULL_LINE) == (own.place <= Place.AFTER_FULL_LINE)
        same_look, same_after = model.candidate.look == own.look, model.candidate.after == own.after
        distance = size_class((own.start - model.candidate.start) // 16)
    add(out, Feature.SAME_PLACE, same_place, own.place, is_new, 0)
    add(out, Feature.SAME_LOOK, same_look, is_titled, fit, 0)
    add(out, Feature.SAME_AFTER, same_after, relation, is_titled, 0)
    add(out, Feature.DISTANCE, distance, kind, is_new, 0)

    # What else speaks for this parent?
    add(out, Feature.KIND_OF_LIST_OF_ONE, move.kind_of_list_of_one, 0, 0, 0)
    if parent:
        add(out, Feature.HEADINGS, is_headed(parent.candidate), parent.reading.rank > 0, is_headed(own), is_titled)
    else:
        add(out, Feature.HEADINGS, ABSENT, 0, 0, 0)
    cdef int between = min(own.paragraphs - last.candidate.paragraphs, 2) if last else 3
    add(out, Feature.PARAGRAPHS_BETWEEN, relation_and_fit, direction, between, own.before == Before.COLON)
    add(out, Feature.FIT_AND_TITLE, relation_and_fit, is_titled, own.place <= Place.LINE_START, 0)
    add_if(last and own.open_quote > last.candidate.start, out, Feature.OPEN_QUOTE, relation_and_fit, 0, 0)
    add_if(not last, out, Feature.FIRST_UNIT, kind, reading.count > 1, fit)
    add(out, Feature.LEVELS, level_order(parent, own), level_order(move.sibling, own), 0, 0)


cdef inline bint is_headed(const CandidateC* own) noexcept:
    return own.after in (After.ALL_CAPITALS, After.RUN_IN_TITLE, After.SHORT_LINE, After.LINE_END, After.PARAGRAPH_END)


cdef inline int size_class(Py_ssize_t length) noexcept:
    """From 0 to 6."""
    return (length > 2) + (length > 20) + (length > 60) + (length > 150) + (length > 500) + (length > 2000)


cdef inline Nesting nesting_of(const Move* move) noexcept:
    if not move.last_of_style:
        return NEW_STYLE
    cdef const Node* then = move.last_of_style.parent
    cdef const Node* now = move.parent
    if not then or not now:
        return AS_BEFORE if then == now else NOW_AT_TOP if then else WAS_AT_TOP
    if then.reading.style == now.reading.style:
        return AS_BEFORE
    if move.is_inverted:
        return INVERTED
    if now.parent and now.parent.reading.style == then.reading.style:
        return ONE_DEEPER
    if then.parent and then.parent.reading.style == now.reading.style:
        return ONE_HIGHER
    return ELSEWHERE


cdef inline int rank_order(const Node* parent, const ReadingC* own) noexcept:
    """0 at the top. 1 if neither names a division, 2 if only the parent does, and 3 if only the child.

    If both do: 4 where the parent's division is the larger, 5 where they are the same, and 6 where it is the smaller.
    """
    if not parent:
        return 0
    if not (parent.reading.rank and own.rank):
        return 1 + (parent.reading.rank > 0) + 2 * (own.rank > 0)
    return 4 + (parent.reading.rank >= own.rank) + (parent.reading.rank > own.rank)


cdef inline int prefix_match(const Node* parent, const ReadingC* own) noexcept:
    """0 for a number of one part. For "5.2.1": 1 at the top, 2 under "5.2", 3 under "5", 4 under "7", 5 under "7.1"."""
    if own.count == 1:
        return 0
    if not parent:
        return 1
    if extends(parent.reading, own):
        return 2 + (own.count > parent.reading.count + 1)
    return 4 + (parent.reading.count > 1)


cdef inline int level_order(const Node* other, const CandidateC* own) noexcept:
    """0 unless the file gives both a level. Then 1 if the other's is further out, 2 if the same, and 3 if further in."""
    if not (other and other.candidate.level and own.level):
        return 0
    return 1 + (other.candidate.level >= own.level) + (other.candidate.level > own.level)
