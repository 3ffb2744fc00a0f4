"""The best path through a document's candidates: a beam search over the stacks of open units.

A path is a list of choices: for each unit, its candidate, its reading, and its parent's candidate or -1.
"""

from cpython.mem cimport PyMem_Free, PyMem_Malloc

from lexspan.outline.tree.candidates cimport MOST_READINGS, STYLES, Candidate, Candidates, Reading
from lexspan.outline.tree.features cimport (
    MOST_FEATURES, NO_KIND, ROW, Features, Move, Node, Relation, move_features, place_features, relation_of
)
from lexspan.outline.tree.rules cimport is_allowed, is_plain_division, must_descend
from lexspan.outline.tree.steps cimport extends

cdef enum:
    BEAM = 12
    REACH = 16  # levels that one unit can close, unless it closes all. It keeps the time linear
    NO_UNIT = -2
    MOST_MOVES = REACH + 2

WEIGHTS = MOST_FEATURES * ROW  # how many there are
cdef float PLAIN_DIVISION = 9  # what taking one gains, beyond what was learnt
cdef float WIDEST_LEAD = 16  # a path that falls further behind the best is given up


cdef struct State:  # of one path
    double score
    const Node* top
    const Node* root  # the top's furthest ancestor
    const Node* last_of_style[STYLES]
    signed char styles_above[STYLES]  # the style that each first stood under, or -1


cdef struct Offer:  # to extend a path
    double score
    const State* state
    Node node  # with no candidate, to skip


cdef struct Offers:  # the best, in order
    int count
    Offer[BEAM] items


def best_path(Candidates found not None, const float[::1] weights not None, dict gold=None):
    """For training, `gold` has each true unit's parent and cost, and a choice that differs from it gains that cost."""
    if len(weights) != WEIGHTS:
        raise ValueError("the weights do not fit the features")
    cdef Node* nodes = <Node*>PyMem_Malloc((found.count * BEAM + 1) * sizeof(Node))
    if not nodes:
        raise MemoryError
    cdef State[2][BEAM] states
    cdef Offers offers
    cdef Py_ssize_t index, used = 0
    cdef int i, count = 1
    clear(&states[0][0])
    try:
        for index in range(found.count):
            gather(&offers, states[index % 2], count, found, index, &weights[0], gold)
            count = 0
            while count < offers.count and offers.items[count].score >= offers.items[0].score - WIDEST_LEAD:
                used += accept(&states[1 - index % 2][count], &offers.items[count], &nodes[used])
                count += 1
        return path_to(states[found.count % 2][0].top, found.items)
    finally:
        PyMem_Free(nodes)


def features_of(Candidates found not None, list path not None):
    """The index of a weight for each time that the path uses it."""
    cdef Node* nodes = <Node*>PyMem_Malloc((len(path) + 1) * sizeof(Node))
    if not nodes:
        raise MemoryError
    cdef State state
    cdef Move[MOST_MOVES] moves
    cdef Features features
    cdef Offer offer
    cdef Py_ssize_t used = 0, index, reading, parent
    indices = []
    clear(&state)
    for index, reading, parent in path:
        for i in range(moves_from(moves, &state, &found.items[index], reading)):
            if index_of(moves[i].parent, found.items) == parent:
                place_features(&features, moves[i].candidate, moves[i].reading, found.run_on)
                indices += [features.indices[j] for j in range(features.count)]
                move_features(&features, &moves[i])
                indices += [features.indices[j] for j in range(features.count)]
                offer = Offer(0, &state, node_of(&moves[i]))
                used += accept(&state, &offer, &nodes[used])
                break
    PyMem_Free(nodes)
    return indices


cdef void gather(
    Offers* offers, const State* states, int count, Candidates found, Py_ssize_t index, const float* weights, dict gold
):
    """The best ways to extend the paths over one more candidate."""
    cdef const Candidate* candidate = &found.items[index]
    cdef Py_ssize_t true_parent = NO_UNIT
    cdef float cost = 0
    if gold is not None:
        true_parent, cost = gold.get(index, (NO_UNIT, 2 if candidate.readings[0].rank else 1))
    cdef Move[MOST_MOVES] moves
    cdef Features features
    cdef Node skip
    cdef double placed, prior, score
    cdef int i, j, reading
    offers.count, skip.candidate = 0, NULL
    for i in range(count):
        skip.signature = states[i].top.signature if states[i].top else 0
        consider(offers, Offer(states[i].score + (cost if true_parent != NO_UNIT else 0), &states[i], skip))
    for reading in range(candidate.count):
        place_features(&features, candidate, &candidate.readings[reading], found.run_on)
        placed = total(&features, weights)
        prior = PLAIN_DIVISION if gold is None and is_plain_division(candidate) else 0
        for i in range(count):
            for j in range(moves_from(moves, &states[i], candidate, reading)):
                if not is_allowed(&moves[j]):
                    continue
                move_features(&features, &moves[j])
                score = states[i].score + placed + prior + total(&features, weights)
                if moves[j].parent != NULL and extends(moves[j].parent.reading, moves[j].reading):
                    score += prior / 2  # as "Section 5.3" does "Article V"
                if cost and index_of(moves[j].parent, found.items) != true_parent:
                    score += cost
                if score >= offers.items[0].score - WIDEST_LEAD:
                    consider(offers, Offer(score, &states[i], node_of(&moves[j])))


cdef int moves_from(Move* moves, const State* state, const Candidate* candidate, int reading) noexcept:
    """One for each parent that the candidate could have, from the last unit up. Returns their number."""
    cdef const Reading* own = &candidate.readings[reading]
    cdef Move move = Move(candidate, own, state.top, state.top, NULL, state.last_of_style[own.style], 0, NO_KIND, NO_KIND, 0, 0)
    cdef int i, count = 0
    while True:
        move.is_inverted = move.parent and state.styles_above[move.parent.reading.style] == own.style
        moves[count] = move
        count += 1
        if not move.parent:
            break
        if move.sibling:
            close(&move)
            move.closed_kind = min(move.closed_kind, move.sibling.reading.kind)
        move.sibling = move.parent if count <= REACH else state.root
        move.parent = move.sibling.parent
    for i in range(count - 2, -1, -1):
        moves[i].style_is_open = moves[i + 1].style_is_open or moves[i].parent.reading.style == own.style
    if must_descend(&moves[0]):
        return 1
    for i in range(1, count):
        if relation_of(moves[i].sibling, own) == Relation.CHANGES:
            close(&moves[i])
    return count


cdef inline void close(Move* move) noexcept:
    """Ends the sibling's list."""
    if move.sibling.is_alone:
        move.closed_alone += not move.sibling.reading.rank
        move.closed_alone_kind = move.sibling.reading.kind


cdef inline Node node_of(const Move* move) noexcept:
    cdef const Reading* own = move.reading
    cdef bint is_alone = relation_of(move.sibling, own) not in (Relation.SIBLING, Relation.AKIN)
    cdef size_t signature = move.parent.signature if move.parent else 0
    signature = (signature * 1_000_003 + own.style * 2 + is_alone + 1) * 1_000_003 + own.parts[0]
    signature = signature * 1_000_003 + own.parts[own.count - 1]
    return Node(move.candidate, own, move.parent, move.top, is_alone, signature)


cdef inline void consider(Offers* offers, Offer offer) noexcept:
    """Of paths with the same open units, only the best is kept."""
    cdef int place = 0
    if offers.count == BEAM and offer.score <= offers.items[BEAM - 1].score:
        return
    while place < offers.count and offers.items[place].node.signature != offer.node.signature:
        place += 1
    if place < offers.count:
        if offers.items[place].score >= offer.score:
            return
    elif offers.count < BEAM:
        offers.count += 1
    else:
        place -= 1
    while place and offers.items[place - 1].score < offer.score:
        offers.items[place] = offers.items[place - 1]
        place -= 1
    offers.items[place] = offer


cdef inline bint accept(State* state, const Offer* offer, Node* node) noexcept:
    """Returns whether the node was needed."""
    state[0] = offer.state[0]
    state.score = offer.score
    if not offer.node.candidate:
        return False
    node[0] = offer.node
    state.top = state.last_of_style[node.reading.style] = node
    if not node.parent:
        state.root = node
    elif state.styles_above[node.reading.style] < 0:
        state.styles_above[node.reading.style] = node.parent.reading.style
    return True


cdef void clear(State* state) noexcept:
    state.score, state.top, state.root = 0, NULL, NULL
    for style in range(STYLES):
        state.last_of_style[style], state.styles_above[style] = NULL, -1


cdef inline float total(const Features* features, const float* weights) noexcept:
    cdef float score = 0
    for i in range(features.count):
        score += weights[features.indices[i]]
    return score


cdef inline Py_ssize_t index_of(const Node* node, const Candidate* candidates) noexcept:
    return node.candidate - candidates if node else -1


cdef list path_to(const Node* node, const Candidate* candidates):
    path = []
    while node:
        path.append((index_of(node, candidates), node.reading - node.candidate.readings, index_of(node.parent, candidates)))
        node = node.previous
    path.reverse()
    return path
