"""A line of a page, or a piece of one. It is compiled so that a long document's lines take little memory."""

from lexspan.readers.drafts import RAISED

cdef float TOUCHING = 0.12  # sizes of type between pieces of one word
cdef float LEVEL = 0.5  # sizes of type between baselines that count as one
cdef float NEAR = 10  # sizes of type between lines of one column, at most


cdef class Line:
    cdef public str text
    cdef public float left, right, y, size
    cdef public int page, order, column
    cdef public bint bold, numbered, is_row, opens_table, is_aside, in_columns
    cdef public float edge

    def __init__(self, str text, int page, float left, float right, float y, float size, bint bold=False, int order=-1):
        self.text, self.page, self.bold, self.order = text, page, bold, order
        self.left, self.right, self.y, self.size = left, right, y, size

    def __repr__(self):
        return f"<Line {self.text!r} from {self.left:.0f} to {self.right:.0f} at {self.y:.0f} in {self.size:.1f}>"


def joined(list pieces):
    """One line from the pieces of a row. A piece in smaller type above the baseline gives raised figures."""
    if len(pieces) == 1:
        return pieces[0]
    cdef Line piece, last = None, main = max(pieces, key=length), first = pieces[0]
    cdef list parts = []
    for piece in pieces:
        if last is not None and abs(piece.left - last.right) >= TOUCHING * main.size:
            parts.append(" ")
        is_raised = piece.size < 0.9 * main.size and main.y - piece.y > 0.15 * main.size
        parts.append(piece.text.translate(RAISED) if is_raised else piece.text)
        last = piece
    right = max([piece.right for piece in pieces])
    return Line("".join(parts), main.page, first.left, right, main.y, main.size, main.bold, first.order)


def length(Line line):
    return len(line.text)


def rows_of(lines):
    """The lines that stand level with each other, from the top down and from left to right."""
    cdef Line line, main = None
    cdef list row = [], rows = []
    for line in sorted(lines, key=baseline):
        if main is None or line.y - main.y > min(LEVEL * max(line.size, main.size), line.size, main.size):
            row, main = [], line
            rows.append(row)
        elif line.size > 1.2 * main.size and len(main.text) < 4:  # the row opened with a raised mark
            main = line
        row.append(line)
    for row in rows:
        if len(row) > 1:
            row.sort(key=left_end)
    return rows


def without(list lines, others):
    cdef set unwanted = set(others)
    return [line for line in lines if line not in unwanted]


def baseline(Line line):
    return line.y


def left_end(Line line):
    return line.left


def clear_run(list rows, int at, float left, float right):
    """The range of the rows around one, in which no line enters a strip and no figure parts the page."""
    cdef int start = at, end = at + 1
    while start > 0 and is_clear(rows[start - 1], left, right) and are_near(rows[start - 1], rows[start]):
        start -= 1
    while end < len(rows) and is_clear(rows[end], left, right) and are_near(rows[end - 1], rows[end]):
        end += 1
    return range(start, end)


cdef bint are_near(list row, list below):
    cdef Line line = row[0], other = below[0]
    return other.y - line.y < NEAR * line.size


cdef bint is_clear(list row, float left, float right):
    cdef Line line
    for line in row:
        if line.left < right and line.right > left:
            return False
    return True


def gaps_in(list rows, float least):
    """Each row's number with a line before and a line after a gap. The lines of two columns need not be level."""
    cdef list row, above = None, pairs
    cdef Line line, following
    for at, row in enumerate(rows):
        pairs = [(row[own - 1], row[own]) for own in range(1, len(row))]
        if above:
            pairs += (above[-1], row[0]), (row[-1], above[0])
        for line, following in pairs:
            if following.left - line.right > least * line.size:
                yield at, line, following
        above = row


def usual_size(lines):
    """The size of type of most of their characters, or 0."""
    cdef Line line
    cdef dict counts = {}
    for line in lines:
        tenths = <int>(10 * line.size + 0.5)
        counts[tenths] = counts.get(tenths, 0) + len(line.text)
    return max(counts, key=counts.get) / 10 if counts else 0.0
