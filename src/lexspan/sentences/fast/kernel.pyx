"""The compiled splitter, and the view of a text that training needs."""

from libc.stdint cimport int32_t

from lexspan.sentences.fast.codes cimport *
from lexspan.sentences.fast.features cimport FAR_END, LAYOUT_END, describe_far, describe_near, describe_rest
from lexspan.sentences.fast.layout cimport describe_layout
from lexspan.sentences.fast.network cimport Weights, count_rows, cuts_in, is_cut
from lexspan.sentences.fast.rows cimport Features
from lexspan.sentences.fast.scan cimport Scan, next_gap, pass_gap, start_scan
from lexspan.sentences.fast.vectors cimport UNITS, runs_avx2
from lexspan.sentences.fast.words cimport LEXICON_SLOTS, Entry, Word, word_after


cdef dict measure_blocks():
    """For each block in order, how many features and rows there are up to its end."""
    cdef CodedText coded = coded_text("One. Two")
    cdef bytes lexicon = bytes(LEXICON_SLOTS * sizeof(Entry))
    cdef Features features
    cdef Scan scan
    start_scan(&scan, coded.start, coded.end, <const Entry*><const char*>lexicon, False)
    next_gap(&scan)
    blocks = {}
    describe_near(&features, &scan)
    blocks["near"] = features.count, features.row_count
    describe_far(&features, &scan)
    blocks["far"] = features.count, features.row_count
    describe_layout(&features, &scan, 0)
    blocks["layout"] = features.count, features.row_count
    if (blocks["far"][1], blocks["layout"][1]) != (FAR_END, LAYOUT_END):
        raise ImportError(f"the ends of the blocks in features.pxd must be those of {blocks}")
    return blocks


BLOCKS = measure_blocks()
UNIT_COUNT, SLOT_COUNT, HEAD_SIZE = UNITS, LEXICON_SLOTS, sizeof(Weights)
RUNS_AVX2 = runs_avx2()


def find_cuts(bytes weights not None, str text, bint reading):
    """The offsets at which sentences end, but for the last. `reading` is the convention that the weights learnt."""
    return cuts_in(weights, text, reading)


def describe_gaps(bytes packed not None, str text, bint reading, list edges not None, bint follow_model):
    """Each gap's feature rows (int32), and a byte for whether one of the true `edges` falls there.

    Features depend on earlier cuts: the true ones or, with `follow_model`, those that the weights make.
    """
    cdef int row_count = count_rows(packed)
    cdef const Weights* weights = <const Weights*><const char*>packed
    cdef CodedText coded = coded_text(text)
    cdef bytearray rows = bytearray(), labels = bytearray()
    cdef Py_ssize_t passed = 0
    cdef Features features
    cdef Scan scan
    cdef bint cut
    start_scan(&scan, coded.start, coded.end, weights.lexicon, reading)
    while next_gap(&scan):
        describe_near(&features, &scan)
        describe_rest(&features, &scan, row_count)
        cut = False
        # An edge inside the word before, as in "so.|[4] The", counts for this gap.
        while passed < len(edges) and edges[passed] <= scan.right - coded.start:
            cut |= edges[passed] > scan.before.start - coded.start
            passed += 1
        rows += (<const char*>features.rows)[:features.count * sizeof(int32_t)]
        labels.append(cut)
        pass_gap(&scan, is_cut(weights, row_count, &scan) if follow_model else cut)
    return rows, labels


def coded_length(str text):
    cdef CodedText coded = coded_text(text)
    return coded.end - coded.start


def list_words(str text):
    """Each word's key, then whether it has a period, a capital, and a small letter before it (uint32)."""
    cdef CodedText coded = coded_text(text)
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
