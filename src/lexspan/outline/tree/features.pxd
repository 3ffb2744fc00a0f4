"""The features of taking a candidate as a unit. Each is an index into the weights, and none names a family of law.

Skipping a candidate has no features, and so scores 0. A change here needs new weights: see scripts/rebuild-outline.
"""

from lexspan.outline.tree.candidates cimport After, Before, Candidate, Place, Reading
from lexspan.outline.tree.steps cimport Step, extends, step_between, step_into

cdef enum:
    MOST_FEATURES = 44
    ROW = 2048  # each feature has a row of weights, with one for each of its values
    NO_KIND = 15

cdef enum Relation:  # to the last child of the parent
    OPENS  # there is none
    SIBLING  # it has the same style
    AKIN  # the same series in another frame, as "2." and "3"
    CHANGES


cdef struct Node:  # a unit on some path
    const Candidate* candidate
    const Reading* reading
    const Node* parent
    const Node* previous  # the unit before it on the path
    bint is_alone  # it has no sibling of its style yet
    size_t signature  # of its own and its ancestors' styles and values


cdef struct Move:  # hanging a candidate under a parent
    const Candidate* candidate
    const Reading* reading
    const Node* top  # the last unit
    const Node* parent
    const Node* sibling  # the parent's last child
    const Node* last_of_style
    int closed_alone  # how many lists it closes that have one item
    int closed_alone_kind  # of the outermost of them
    int closed_kind  # the largest kind of unit that it closes, below the sibling
    bint style_is_open  # in the parent or above it
    bint is_inverted  # the parent's style first stood under this one


cdef struct Features:
    int count, row
    int[MOST_FEATURES] indices


cdef inline void add(Features* features, int value) noexcept:
    features.indices[features.count] = features.row * ROW + value
    features.count += 1
    features.row += 1


cdef inline void place_features(Features* out, const Candidate* own, const Reading* reading, int run_on) noexcept:
    """Those that do not depend on the path."""
    cdef int place = own.place, before = own.before, after = own.after, kind = reading.kind
    out.count = out.row = 0
    add(out, place * 16 + before)
    add(out, place * 16 + after)
    add(out, place * 16 + kind)
    add(out, place * 4 + run_on)
    add(out, (after * 16 + kind) * 2 + own.has_frame)
    add(out, (after * 2 + (reading.rank > 0)) * 2 + own.has_frame)
    add(out, before * 16 + after)
    add(out, (min(place, 3) * 16 + after) * 2 + (reading.rank > 0))
    add(out, own.given)
    add(out, reading.style)


cdef inline Relation relation_of(const Node* sibling, const Reading* own) noexcept:
    if not sibling:
        return Relation.OPENS
    if sibling.reading.style == own.style:
        return Relation.SIBLING
    if sibling.reading.series == own.series and sibling.reading.count == own.count:
        if step_between(sibling.reading, own) == Step.NEXT:
            return Relation.AKIN
    return Relation.CHANGES


cdef inline Step step_of(const Move* move, Relation relation) noexcept:
    if relation in (Relation.SIBLING, Relation.AKIN):
        return step_between(move.sibling.reading, move.reading)
    return step_into(move.last_of_style.reading if move.last_of_style else NULL, move.reading)


cdef inline void move_features(Features* out, const Move* move) noexcept:
    cdef const Candidate* own = move.candidate
    cdef const Reading* reading = move.reading
    cdef const Node* parent = move.parent
    cdef const Node* last = move.last_of_style
    cdef Relation relation = relation_of(move.sibling, reading)
    cdef Step step = step_of(move, relation)
    cdef const Node* model = move.sibling if relation in (Relation.SIBLING, Relation.AKIN) else last
    cdef int kind = reading.kind, is_titled = reading.rank > 0
    cdef int way = relation * 11 + step
    cdef int fit = 0 if step <= Step.CARRIED else 1 if step == Step.FIRST else 2
    cdef int rough_way = relation * 3 + fit
    cdef int parent_kind = parent.reading.kind if parent else NO_KIND
    cdef int top_kind = move.top.reading.kind if move.top else NO_KIND
    cdef int gap = size_class(own.start - move.top.candidate.text_start) if move.top else 7
    cdef int direction = 0 if not move.sibling else 1 if move.sibling == move.top else 2
    out.count, out.row = 0, 10

    # Do the numbers run in sequence?
    add(out, way)
    add(out, way * 16 + kind)
    add(out, rough_way * 8 + own.place)
    add(out, rough_way * 16 + own.before)
    add(out, (rough_way * 16 + own.after) * 2 + is_titled)
    add(out, min(move.closed_alone, 3) * 2 + (fit == 0))
    add(out, way * 4 + (0 if not last else 1 + last.is_alone))

    # Do the styles nest as they did before, and as they usually do?
    cdef int history = nesting(move)
    add(out, rough_way * 8 + history)
    add(out, (kind * 8 + history) * 2 + (relation == Relation.SIBLING))
    cdef int is_new = relation != Relation.SIBLING
    add(out, (move.style_is_open * 16 + kind) * 2 + is_new)
    add(out, (parent_kind * 16 + kind) * 2 + is_new)
    add(out, ((parent.reading.rank if parent else 31) * 32 + reading.rank) * 2 + is_new)
    add(out, (rank_order(parent, reading) * 4 + relation) * 2 + (gap <= 3))
    add(out, (move.sibling.reading.kind * 16 + kind) * 3 + fit if relation == Relation.CHANGES else ROW - 1)
    add(out, (prefix_match(parent, reading) * 4 + relation) * 2 + is_titled)
    add(out, (move.closed_kind * 16 + kind) * 3 + fit)

    # Does the unit before lead into this one, or is it complete?
    add(out, (direction * 16 + own.before) * 8 + gap)
    add(out, (direction * 16 + top_kind) * 8 + gap)
    add(out, ((direction * 16 + move.top.candidate.after) * 2 + (gap <= 3)) * 2 + (own.after == After.SMALL_LETTER) if move.top else ROW - 1)

    # Is it laid out like the others of its style?
    cdef int same_place = 2, same_look = 2, same_after = 2, distance = 7
    if model:
        same_place = (model.candidate.place <= Place.AFTER_FULL_LINE) == (own.place <= Place.AFTER_FULL_LINE)
        same_look, same_after = model.candidate.look == own.look, model.candidate.after == own.after
        distance = size_class((own.start - model.candidate.start) // 16)
    add(out, (same_place * 8 + own.place) * 2 + is_new)
    add(out, (same_look * 2 + is_titled) * 3 + fit)
    add(out, (same_after * 4 + relation) * 2 + is_titled)
    add(out, (distance * 16 + kind) * 2 + is_new)
    add(out, move.closed_alone_kind)
    add(out, ((is_headed(parent.candidate) * 2 + (parent.reading.rank > 0)) * 2 + is_headed(own)) * 2 + is_titled if parent else ROW - 1)
    cdef int between = min(own.paragraphs - move.top.candidate.paragraphs, 2) if move.top else 3
    add(out, ((rough_way * 3 + direction) * 4 + between) * 2 + (own.before == Before.COLON))
    add(out, (is_titled * 2 + (own.place <= Place.LINE_START)) * 12 + rough_way)
    add(out, rough_way if move.top and own.open_quote > move.top.candidate.start else ROW - 1)
    add(out, ROW - 1 if move.top else (kind * 2 + (reading.count > 1)) * 3 + fit)
    add(out, level_order(parent, own) * 4 + level_order(move.sibling, own))


cdef inline bint is_headed(const Candidate* own) noexcept:
    return own.after in (After.ALL_CAPITALS, After.RUN_IN_TITLE, After.SHORT_LINE, After.LINE_END, After.PARAGRAPH_END)


cdef inline int size_class(Py_ssize_t characters) noexcept:
    return (characters > 2) + (characters > 20) + (characters > 60) + (characters > 150) + (characters > 500) + (characters > 2000)


cdef inline int nesting(const Move* move) noexcept:
    """How the parent compares with that of the last unit of this style."""
    if not move.last_of_style:
        return 0
    cdef const Node* earlier = move.last_of_style.parent
    if not earlier or not move.parent:
        return 1 if earlier == move.parent else 2 if earlier else 3
    if earlier.reading.style == move.parent.reading.style:
        return 1
    if move.is_inverted:
        return 4
    if move.parent.parent and move.parent.parent.reading.style == earlier.reading.style:
        return 5  # a level more
    if earlier.parent and earlier.parent.reading.style == move.parent.reading.style:
        return 6  # a level less
    return 7


cdef inline int rank_order(const Node* parent, const Reading* own) noexcept:
    if not parent:
        return 0
    if not (parent.reading.rank and own.rank):
        return 1 + (parent.reading.rank > 0) + 2 * (own.rank > 0)
    return 4 + (parent.reading.rank >= own.rank) + (parent.reading.rank > own.rank)


cdef inline int prefix_match(const Node* parent, const Reading* own) noexcept:
    if own.count == 1:
        return 0
    if not parent:
        return 1
    if extends(parent.reading, own):
        return 2 + (own.count > parent.reading.count + 1)
    return 4 + (parent.reading.count > 1)


cdef inline int level_order(const Node* other, const Candidate* own) noexcept:
    """By the levels that a reader gives."""
    if not (other and other.candidate.level and own.level):
        return 0
    return 1 + (other.candidate.level >= own.level) + (other.candidate.level > own.level)
