"""Finds the few lines of a plain text that may be headings or table rows. In Python, this slows `split` by a third."""

cdef extern from "Python.h":
    Py_ssize_t PyUnicode_FindChar(object, Py_UCS4, Py_ssize_t, Py_ssize_t, int)

cdef enum:
    LONGEST_MARKER = 8
    LONGEST_SECOND_CELL = 60


cdef struct Search:
    Py_UCS4 character
    Py_ssize_t found  # it is kept until it is passed, so the text is searched only once for each character


cdef inline Py_ssize_t find(str text, Search* search, Py_ssize_t start) noexcept:
    """The character's first offset from `start`, or else the text's length."""
    if search.found < start:
        search.found = PyUnicode_FindChar(text, search.character, start, len(text), 1)
        if search.found < 0:
            search.found = len(text)
    return search.found


cdef inline bint is_labelled(str text, Py_ssize_t start, Py_ssize_t tab, Py_ssize_t end):
    """Whether a line's only tab comes before a long paragraph, or after a marker such as "(a)" or "§ 5"."""
    if end - tab > LONGEST_SECOND_CELL:
        return True
    cdef bint is_marker = tab - start <= LONGEST_MARKER and (text[tab - 1] in ".)" or text[start] == "§")
    return is_marker and not text[tab + 1].isdigit()


def lines_with_marks(str text not None):
    """The offsets, without white space at the edges, of each line that opens with "#" or has tabs or pipes inside."""
    cdef Search tab = Search("\t", -1), pipe = Search("|", -1), sign = Search("#", -1)
    cdef Search newline = Search("\n", -1), carriage_return = Search("\r", -1), page = Search("\f", -1)
    cdef Py_ssize_t start, end, first_tab, passed = 0
    cdef bint has_cells
    cdef list lines = []
    while (start := min(find(text, &tab, passed), find(text, &pipe, passed), find(text, &sign, passed))) < len(text):
        if start == tab.found and (start == passed or text[start - 1] == "\n"):  # it only indents the line
            passed = start + 1
            continue
        end = min(find(text, &newline, start), find(text, &carriage_return, start), find(text, &page, start))
        while start > passed and text[start - 1] not in "\n\r\f":
            start -= 1
        passed = end
        while start < end and text[start].isspace():
            start += 1
        while end > start and text[end - 1].isspace():
            end -= 1
        first_tab = find(text, &tab, start)
        has_cells = first_tab < end
        if has_cells and find(text, &tab, first_tab + 1) >= end:
            has_cells = not is_labelled(text, start, first_tab, end)
        if start < end and (has_cells or pipe.found < end or text[start] == "#"):
            lines.append((start, end))
    return lines
