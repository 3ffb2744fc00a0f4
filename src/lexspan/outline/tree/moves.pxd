"""A path is a choice of units, each with its parent. A move extends a path by hanging one more unit under a parent."""

from lexspan.outline.tree.candidates cimport MOST_STYLES, CandidateC, Kind, ReadingC
from lexspan.outline.tree.steps cimport INSERTIONS, Step, step_between, step_into

cdef enum:
    # To keep the search linear, a new unit may return to one of the 16 innermost open levels, or to the top level.
    REACH = 16
    MOST_MOVES = REACH + 2
    NO_KIND = 15

cdef enum Relation:  # of a unit to its parent's last child
    OPENS  # there is none
    SIBLING  # it has the same style
    AKIN  # it is the next of the same series in another frame, as "3" after "2."
    CHANGES


cdef struct Node:  # a unit on some path
    const CandidateC* candidate
    const ReadingC* reading
    const Node* parent
    const Node* previous  # the unit before it on the path
    int depth  # 0 at the top
    bint is_alone  # it has no sibling of its style yet
    size_t signature  # a hash of its own and its ancestors' styles and values


cdef struct Path:
    double score
    const Node* last
    const Node* root  # the last unit's furthest ancestor
    const Node* last_of_style[MOST_STYLES]
    signed char styles_above[MOST_STYLES]  # the style that each first stood under, or -1


cdef struct Move:
    const CandidateC* candidate
    const ReadingC* reading
    const Node* last  # the path's last unit
    const Node* parent
    const Node* sibling  # the parent's last child
    const Node* last_of_style
    Relation relation
    int lists_of_one  # how many lists it ends after one item
    int kind_of_list_of_one  # the outermost of them
    int closed_kind  # the largest kind of unit that it ends, below the sibling
    int times_open  # how often its style is found in the parent and above it
    bint is_inverted  # the parent's style first stood under this one


cdef inline int moves_from(Move* moves, const Path* path, const CandidateC* candidate, int reading) noexcept:
    """One for each parent that the candidate could have, from the last unit up. Returns their number."""
    cdef const ReadingC* own = &candidate.readings[reading]
    cdef Move move = Move(
        candidate, own, path.last, path.last, NULL, path.last_of_style[own.style], OPENS, 0, NO_KIND, NO_KIND, 0, False
    )
    cdef int i, count = 0
    while True:
        move.relation = relation_of(move.sibling, own)
        move.is_inverted = move.parent and path.styles_above[move.parent.reading.style] == own.style
        moves[count] = move
        if move.relation == CHANGES:
            end_list(&moves[count])
        count += 1
        if not move.parent:
            break
        if move.sibling:
            end_list(&move)
            move.closed_kind = min(move.closed_kind, move.sibling.reading.kind)
        move.sibling = move.parent if count <= REACH else child_of_stated_parent(move.parent, path.root, candidate)
        move.parent = move.sibling.parent
        if count == MOST_MOVES:
            break
    for i in range(count - 2, -1, -1):
        moves[i].times_open = moves[i + 1].times_open + (moves[i].parent.reading.style == own.style)
    return count


cdef inline const Node* child_of_stated_parent(const Node* node, const Node* root, const CandidateC* own) noexcept:
    """Among the node and its ancestors. It is the root if the file states no parent for the candidate."""
    if own.stated_parent < 0:
        return root
    while node.parent and node.parent.candidate.start > own.stated_parent:
        node = node.parent
    return node


cdef inline void end_list(Move* move) noexcept:
    """Notes that the move ends the sibling's list."""
    if move.sibling.is_alone:
        move.lists_of_one += not move.sibling.reading.rank
        move.kind_of_list_of_one = move.sibling.reading.kind


cdef inline Relation relation_of(const Node* sibling, const ReadingC* own) noexcept:
    if not sibling:
        return OPENS
    if sibling.reading.style == own.style:
        return SIBLING
    if sibling.reading.series == own.series and sibling.reading.count == own.count:
        if step_between(sibling.reading, own) == Step.NEXT:
            return AKIN
    return CHANGES


cdef inline bint goes_on(Relation relation) noexcept:
    """Whether the unit continues its sibling's list."""
    return relation in (SIBLING, AKIN)


cdef inline Step step_of(const Move* move) noexcept:
    if goes_on(move.relation):
        return step_between(move.sibling.reading, move.reading)
    if is_second_paragraph(move):
        return Step.FIRST
    return step_into(move.last_of_style.reading if move.last_of_style else NULL, move.reading)


cdef inline bint is_second_paragraph(const Move* move) noexcept:
    """Whether it is one such as "Stk. 2." within an article. It starts the list, as the first prints no number."""
    if move.reading.kind != Kind.NAMED_ITEM or move.reading.parts[0] != 2 * INSERTIONS:
        return False
    return move.parent != NULL and move.parent.reading.kind == Kind.ARTICLE and move.candidate.has_frame


cdef inline Node node_of(const Move* move) noexcept:
    cdef const ReadingC* own = move.reading
    cdef bint is_alone = not goes_on(move.relation)
    cdef size_t signature = move.parent.signature if move.parent else 0
    signature = (signature * 1_000_003 + own.style * 2 + is_alone + 1) * 1_000_003 + own.parts[0]
    signature = signature * 1_000_003 + own.parts[own.count - 1]
    return Node(move.candidate, own, move.parent, move.last, move.parent.depth + 1 if move.parent else 0, is_alone, signature)


cdef inline void start_path(Path* path) noexcept:
    path.score, path.last, path.root = 0, NULL, NULL
    for style in range(MOST_STYLES):
        path.last_of_style[style], path.styles_above[style] = NULL, -1


cdef inline void extend_path(Path* path, const Node* node) noexcept:
    path.last = path.last_of_style[node.reading.style] = node
    if not node.parent:
        path.root = node
    elif path.styles_above[node.reading.style] < 0:
        path.styles_above[node.reading.style] = node.parent.reading.style
