# Where a sentence might start with no blank after a stop.

from lexspan.sentences.fast.codes cimport *

cdef enum:
    LONGEST_ADDRESS = 40  # to each side of a dot


cdef inline bint is_in_address(const Code* stop) noexcept nogil:
    """As in "Accounts.Payable@example.org", "Lease.Final.pdf" and "https://example.org/terms.Current"."""
    cdef const Code* at = stop + 1
    while not is_blank(at[0]) and at - stop < LONGEST_ADDRESS:
        if at[0] == AT or at[0] == PERIOD and is_lower(at[1]):
            return True
        at += 1
    at = stop - 1
    while not is_blank(at[0]) and stop - at < LONGEST_ADDRESS:
        if at[0] == AT or at[0] == SLASH and at[-1] == SLASH or at[0] == PERIOD and is_lower(at[1]):
            return True
        at -= 1
    return False


cdef inline const Code* glued_start(const Code* stop, bint reading) noexcept nogil:
    """As in "due.The", "gilt.2Die" or "I.-Le"; under the reading convention, also "Fees.—The" and "due.NOTICE"."""
    if stop[1] == HYPHEN and is_upper(stop[2]):
        return stop + 2
    cdef const Code* word = stop + 1
    if reading and (stop[1] == DASH or stop[1] == HYPHEN and stop[2] == HYPHEN):
        word += 1 + (stop[1] == HYPHEN)
        return word if is_alphanumeric(word[0]) or within(word[0], OPEN, QUOTE) else NULL
    word += within(stop[1], DIGIT, SUPERSCRIPT)
    if is_upper(word[0]) and (is_lower(word[1]) or word[1] == APOSTROPHE or reading and is_upper(word[1])):
        if is_lower(stop[-1]) and is_lower(stop[-2]) or stop[-1] == CLOSE:
            if not (reading and is_in_address(stop)):
                return stop + 1
    return NULL
