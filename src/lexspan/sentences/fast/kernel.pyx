"""The compiled splitter, and the view of a text that training needs."""

from cpython.mem cimport PyMem_RawFree, PyMem_RawRealloc
from libc.stdint cimport int32_t

from lexspan.sentences.fast.codes cimport *
from lexspan.sentences.fast.features cimport Features, describe_far, describe_near
from lexspan.sentences.fast.network cimport UNITS, Network, is_cut
from lexspan.sentences.fast.scan cimport Scan, next_gap, pass_gap, start_scan
from lexspan.sentences.fast.words cimport LEXICON_SLOTS, Entry, Word, word_after


cdef tuple measure_features():
    cdef CodedText coded = CodedText("One. Two")
    cdef bytes lexicon = bytes(LEXICON_SLOTS * sizeof(Entry))
    cdef Features features
    cdef Scan scan
    start_scan(&scan, coded.start, coded.end, <const Entry*><const char*>lexicon)
    next_gap(&scan)
    describe_near(&features, &scan)
    near = features.count
    describe_far(&features, &scan)
    return near, features.count, features.row_count


NEAR_COUNT, FEATURE_COUNT, ROW_COUNT = measure_features()
UNIT_COUNT, SLOT_COUNT = UNITS, LEXICON_SLOTS
WEIGHTS_SIZE = LEXICON_SLOTS * sizeof(Entry) + sizeof(Network) + ROW_COUNT * UNITS


cdef const Entry* lexicon_of(bytes weights) except NULL:
    if len(weights) != WEIGHTS_SIZE:
        raise ValueError(f"expected {WEIGHTS_SIZE} bytes of weights")
    return <const Entry*><const char*>weights


cdef inline const Network* network_after(const Entry* lexicon) noexcept nogil:
    return <const Network*>(lexicon + LEXICON_SLOTS)


cdef class Offsets:
    """A list that can grow without the GIL."""
    cdef Py_ssize_t* items
    cdef Py_ssize_t count, room

    cdef int append(self, Py_ssize_t offset) except -1 nogil:
        if self.count == self.room:
            self.room = 2 * self.room + 64
            items = <Py_ssize_t*>PyMem_RawRealloc(self.items, self.room * sizeof(Py_ssize_t))
            if not items:
                raise MemoryError
            self.items = items
        self.items[self.count] = offset
        self.count += 1
        return 0

    cdef list in_text(self, CodedText coded):
        coded.restore(self.items, self.count)
        return [self.items[i] for i in range(self.count)]

    def __dealloc__(self):
        PyMem_RawFree(self.items)


def find_cuts(bytes weights, str text):
    """The offsets at which sentences end, but for the last."""
    cdef const Entry* lexicon = lexicon_of(weights)
    cdef CodedText coded = CodedText(text)
    cdef Offsets cuts = Offsets()
    cdef Scan scan
    cdef bint cut
    with nogil:
        start_scan(&scan, coded.start, coded.end, lexicon)
        while next_gap(&scan):
            cut = is_cut(network_after(lexicon), &scan)
            if cut:
                cuts.append(scan.left - coded.start)
            pass_gap(&scan, cut)
    return cuts.in_text(coded)


def describe_gaps(bytes weights, str text, list edges not None, bint follow_model):
    """Each gap's feature rows (int32), and a byte for whether one of the true `edges` falls there.

    Features depend on earlier cuts: the true ones or, with `follow_model`, those that the weights make.
    """
    cdef const Entry* lexicon = lexicon_of(weights)
    cdef CodedText coded = CodedText(text)
    cdef bytearray rows = bytearray(), labels = bytearray()
    cdef Py_ssize_t passed = 0
    cdef Features features
    cdef Scan scan
    cdef bint cut
    start_scan(&scan, coded.start, coded.end, lexicon)
    while next_gap(&scan):
        describe_near(&features, &scan)
        describe_far(&features, &scan)
        cut = False
        # An edge inside the word before, as in "so.|[4] The", counts for this gap.
        while passed < len(edges) and edges[passed] <= scan.right - coded.start:
            cut |= edges[passed] > scan.before.start - coded.start
            passed += 1
        rows += (<const char*>features.rows)[:features.count * sizeof(int32_t)]
        labels.append(cut)
        pass_gap(&scan, is_cut(network_after(lexicon), &scan) if follow_model else cut)
    return rows, labels


def coded_length(str text):
    cdef CodedText coded = CodedText(text)
    return coded.end - coded.start


def list_words(str text):
    """Each word's key, then whether it has a period, a capital, and a small letter before it (uint32)."""
    cdef CodedText coded = CodedText(text)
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
