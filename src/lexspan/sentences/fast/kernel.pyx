"""The compiled splitter, and the view of a text that training needs."""

from libc.stdint cimport int32_t

from lexspan.sentences.fast.codes cimport *
from lexspan.sentences.fast.features cimport FAR_END, LAYOUT_END, describe_far, describe_near, describe_rest
from lexspan.sentences.fast.glance cimport GLANCE_ROWS, describe_glance
from lexspan.sentences.fast.layout cimport describe_layout
from lexspan.sentences.fast.network cimport GLANCE_START, Network, Weights, cuts_in, is_cut_by_network, weights_in
from lexspan.sentences.fast.rows cimport Features
from lexspan.sentences.fast.scan cimport Scan, next_gap
from lexspan.sentences.fast.sentence cimport pass_gap, start_scan
from lexspan.sentences.fast.vectors cimport UNITS, runs_avx2
from lexspan.sentences.fast.votes cimport read_words
from lexspan.sentences.fast.words cimport LEXICON_SLOTS, Entry, Word, word_after


cdef tuple measure_blocks():
    """For each block in order, how many features and rows there are up to its end. Then the same for the glance."""
    cdef CodedText coded = coded_text("One. Two", True)
    cdef bytes lexicon = bytes(LEXICON_SLOTS * sizeof(Entry))
    cdef Features features
    cdef Scan scan
    start_scan(&scan, coded.start, coded.end, <const Entry*><const char*>lexicon, False, True)
    next_gap(&scan)
    read_words(&scan)
    blocks = {}
    describe_near(&features, &scan)
    blocks["near"] = features.count, features.row_count
    describe_far(&features, &scan)
    blocks["far"] = features.count, features.row_count
    describe_layout(&features, &scan, 0)
    blocks["layout"] = features.count, features.row_count
    if (blocks["far"][1], blocks["layout"][1]) != (FAR_END, LAYOUT_END):
        raise ImportError(f"the ends of the blocks in features.pxd must be those of {blocks}")
    describe_glance(&features, &scan, lexicon)
    if features.row_count != GLANCE_ROWS:
        raise ImportError(f"GLANCE_ROWS must be {features.row_count}")
    return blocks, (features.count, features.row_count)


BLOCKS, GLANCE = measure_blocks()
UNIT_COUNT, SLOT_COUNT = UNITS, LEXICON_SLOTS
# In bytes: what comes before the network's rows, and what comes after them from format 3.
HEAD_SIZE = LEXICON_SLOTS * sizeof(Entry) + sizeof(Network)
GLANCE_SIZE = GLANCE_START + sizeof(Network) + <size_t>GLANCE_ROWS * UNITS
RUNS_AVX2 = runs_avx2()


def find_cuts(bytes weights not None, str text, bint reading):
    """The offsets at which sentences end, but for the last. `reading` is the convention that the weights learnt."""
    return cuts_in(weights, text, reading)


def describe_gaps(bytes packed not None, str text, bint reading, list edges not None, bint follow_model):
    """For each gap: the network's rows, whether one of the true `edges` is there, the glance's rows, and the cut made.

    Rows are int32, and the rest is a byte each. Features depend on the cuts made before: the true ones or, with
    `follow_model`, the network's.
    """
    cdef Weights weights = weights_in(packed)
    cdef CodedText coded = coded_text(text, weights.glance != NULL)
    cdef bytearray rows = bytearray(), labels = bytearray(), glances = bytearray(), cuts = bytearray()
    cdef Py_ssize_t passed = 0
    cdef Features features
    cdef Scan scan
    cdef bint cut
    start_scan(&scan, coded.start, coded.end, weights.lexicon, reading, weights.glance != NULL)
    while next_gap(&scan):
        if weights.glance:
            describe_glance(&features, &scan, weights.abbreviations)
            glances += (<const char*>features.rows)[:features.count * sizeof(int32_t)]
        read_words(&scan)
        describe_near(&features, &scan)
        describe_rest(&features, &scan, weights.row_count)
        cut = False
        # An edge inside the word before, as in "so.|[4] The", counts for this gap.
        while passed < len(edges) and edges[passed] <= scan.right - coded.start:
            cut |= edges[passed] > scan.before.start - coded.start
            passed += 1
        rows += (<const char*>features.rows)[:features.count * sizeof(int32_t)]
        labels.append(cut)
        if follow_model:
            cut = is_cut_by_network(&weights, &scan)
        cuts.append(cut)
        pass_gap(&scan, cut)
    return rows, labels, glances, cuts


def coded_length(str text):
    cdef CodedText coded = coded_text(text, True)
    return coded.end - coded.start


def list_words(str text):
    """Each word's key, then whether it has a period, a capital, and a small letter before it (uint32)."""
    cdef CodedText coded = coded_text(text, True)
    cdef bytearray words = bytearray()
    cdef unsigned[4] row
    cdef Code previous = EDGE
    cdef Word word
    word_after(&word, coded.start)
    while word.start < word.end:
        if word.key:
            row[0] = word.key
            row[1] = word.end[-1] == PERIOD or word.end[-2] == PERIOD and not is_alphanumeric(word.end[-1])
            row[2] = is_upper(word.start[0])
            row[3] = (is_lower(previous) or previous == COMMA) and word.start[-1] == SPACE and not word.prefix
            words += (<const char*>row)[:sizeof(row)]
        previous = word.end[-1]
        word_after(&word, word.end)
    return words
