"""Finds the best path through a document's candidates with a beam search.

Python sees a path as a list of choices. Each has the indices of a unit's candidate, of its reading, and of its parent's
candidate or -1.
"""

from cpython.mem cimport PyMem_Free, PyMem_Malloc

from lexspan.outline.tree.candidates cimport Candidate, CandidateC
from lexspan.outline.tree.features cimport ROW, Feature, Features, move_features, place_features
from lexspan.outline.tree.moves cimport MOST_MOVES, Move, Node, Path, extend_path, node_of, start_path
from lexspan.outline.tree.rules cimport (
    is_allowed, is_plain_division, is_under_plain_group, line_in_sequence, opens_named_group, possible_moves
)
from lexspan.outline.tree.steps cimport extends

cdef enum:
    BEAM = 12
    NO_UNIT = -2

cdef float PLAIN_DIVISION = 9  # what taking one gains, beyond what was learnt
cdef float LINE_IN_SEQUENCE = 3  # the same for such a line, which training sees too seldom with short text
cdef float WIDEST_LEAD = 16  # a path that falls further behind the best is given up


cdef struct Offer:  # to extend a path
    double score
    const Path* path
    Node node  # with no candidate, to skip


cdef struct Offers:  # the best, in order
    int count
    Offer[BEAM] items


cdef class Search:
    cdef tuple owners  # they keep the candidates' readings alive
    cdef CandidateC* candidates
    cdef Node* nodes  # room for the units of all paths

    def __cinit__(self, list candidates not None):
        self.owners = tuple(candidates)
        self.candidates = <CandidateC*>PyMem_Malloc((len(candidates) + 1) * sizeof(CandidateC))
        self.nodes = <Node*>PyMem_Malloc((len(candidates) * BEAM + 1) * sizeof(Node))
        if not (self.candidates and self.nodes):
            raise MemoryError
        for index, candidate in enumerate(candidates):
            self.candidates[index] = (<Candidate?>candidate).c

    def __dealloc__(self):
        PyMem_Free(self.candidates)
        PyMem_Free(self.nodes)

    def best_path(self, const float[::1] weights not None, dict gold=None):
        """For training, `gold` has each true unit's parent and cost, and a choice that differs from it gains that cost."""
        if len(weights) != (<int>Feature.LEVELS + 1) * ROW:
            raise ValueError("the weights do not fit the features")
        cdef Path[2][BEAM] beams  # before and after a candidate, in turns
        cdef Offers offers
        cdef Py_ssize_t index, used = 0
        cdef int count = 1
        start_path(&beams[0][0])
        for index in range(len(self.owners)):
            self.gather(&offers, beams[index % 2], count, index, &weights[0], gold)
            count = 0
            while count < offers.count and offers.items[count].score >= offers.items[0].score - WIDEST_LEAD:
                used += accept(&beams[1 - index % 2][count], &offers.items[count], &self.nodes[used])
                count += 1
        return self.choices_up_to(beams[len(self.owners) % 2][0].last)

    def features_of(self, list choices not None):
        """The index of a weight for each time that the path uses it."""
        cdef Path path
        cdef Move[MOST_MOVES] moves
        cdef Features features
        cdef Py_ssize_t used = 0, index, reading, parent
        indices = []
        start_path(&path)
        for index, reading, parent in choices:
            for i in range(possible_moves(moves, &path, &self.candidates[index], reading)):
                if self.index_of(moves[i].parent) == parent:
                    place_features(&features, moves[i].candidate, moves[i].reading)
                    indices += [features.indices[j] for j in range(features.count)]
                    move_features(&features, &moves[i])
                    indices += [features.indices[j] for j in range(features.count)]
                    self.nodes[used] = node_of(&moves[i])
                    extend_path(&path, &self.nodes[used])
                    used += 1
                    break
        return indices

    cdef void gather(self, Offers* offers, const Path* paths, int count, Py_ssize_t index, const float* weights, dict gold):
        """The best ways to extend the paths over one more candidate."""
        cdef const CandidateC* candidate = &self.candidates[index]
        cdef Py_ssize_t true_parent = NO_UNIT
        cdef float cost = 0
        if gold is not None:
            true_parent, cost = gold.get(index, (NO_UNIT, 2 if candidate.readings[0].rank else 1))
        cdef Move[MOST_MOVES] moves
        cdef Features features
        cdef Node skip
        cdef double placed, score, prior = PLAIN_DIVISION if gold is None and is_plain_division(candidate) else 0
        cdef int i, j, reading
        offers.count, skip.candidate = 0, NULL
        for i in range(0 if candidate.is_counted else count):
            skip.signature = paths[i].last.signature if paths[i].last else 0
            consider(offers, Offer(paths[i].score + (cost if true_parent != NO_UNIT else 0), &paths[i], skip))
        for reading in range(candidate.count):
            place_features(&features, candidate, &candidate.readings[reading])
            placed = total(&features, weights)
            for i in range(count):
                for j in range(possible_moves(moves, &paths[i], candidate, reading)):
                    if not is_allowed(&moves[j]):
                        continue
                    move_features(&features, &moves[j])
                    score = paths[i].score + placed + prior + total(&features, weights)
                    if moves[j].parent and extends(moves[j].parent.reading, moves[j].reading):
                        score += prior / 2  # as "Section 5.3" does "Article V"
                    if gold is None:
                        score += LINE_IN_SEQUENCE * line_in_sequence(&moves[j])
                        score += PLAIN_DIVISION * (is_under_plain_group(&moves[j]) or opens_named_group(&moves[j]))
                    if cost and self.index_of(moves[j].parent) != true_parent:
                        score += cost
                    if not offers.count or score >= offers.items[0].score - WIDEST_LEAD:
                        consider(offers, Offer(score, &paths[i], node_of(&moves[j])))

    cdef inline Py_ssize_t index_of(self, const Node* node) noexcept:
        return node.candidate - self.candidates if node else -1

    cdef list choices_up_to(self, const Node* node):
        choices = []
        while node:
            choices.append((self.index_of(node), node.reading - node.candidate.readings, self.index_of(node.parent)))
            node = node.previous
        return choices[::-1]


cdef inline void consider(Offers* offers, Offer offer) noexcept:
    """Inserts it in order. Of paths with the same open units, only the best is kept."""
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


cdef inline bint accept(Path* path, const Offer* offer, Node* node) noexcept:
    """Makes the path that was offered. Returns whether the node was needed."""
    path[0] = offer.path[0]
    path.score = offer.score
    if offer.node.candidate:
        node[0] = offer.node
        extend_path(path, node)
    return offer.node.candidate != NULL


cdef inline float total(const Features* features, const float* weights) noexcept:
    cdef float score = 0
    for i in range(features.count):
        score += weights[features.indices[i]]
    return score
