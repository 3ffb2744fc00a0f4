"""Keeps each value of a filled form with its label, which the search for columns would part from it."""

from itertools import groupby

from lexspan.readers.pdf.line import Line, rows_of
from lexspan.readers.pdf.tables import is_marker, table_rows

Row = list[Line]

ENTERED = -1  # the order of a line that was entered in a field, and so has no place in the order of drawing
LONGEST_LABEL = 60  # characters
# In sizes of type:
LOOSE = 1.6  # between rows that are not the lines of one paragraph
BELOW, INDENT = 3, 1.5  # from a label down to its value, and sideways, at most


def with_labels_paired(lines: list[Line]) -> list[Line]:
    rows = rows_of(lines)
    for is_pair, run in groupby(
        rows, lambda row: len(row) == 2 and row[0].order + 1 < row[1].order and is_label(row[0])
    ):
        if is_pair and are_beside(pairs := list(run)):
            for _, value in pairs:
                value.order = ENTERED
    for labels, values, following in zip(rows, rows[1:], [*rows[2:], []], strict=False):
        if len(labels) > 1 and are_above(labels, values) and not (following and are_values(following, labels)):
            cells = [[line] for label in labels for line in (label, *values) if is_under(line, label)]
            paired = table_rows([cells], labels[0].left, max(labels[-1].right, values[-1].right))
            lines = [line for line in lines if line not in labels + values] + paired
    return lines


def is_label(line: Line) -> bool:
    return len(line.text) <= LONGEST_LABEL and not (line.text[0].islower() or line.is_row or is_marker(line))


def are_beside(pairs: list[Row]) -> bool:
    """Whether these are labels, with values that were drawn later. Two signature blocks would share their words."""
    labels, values = zip(*pairs, strict=True)
    if len(pairs) < 2 or max(x.order for x in labels) > min(x.order for x in values):
        return False
    if any(label.text.split()[0] == value.text.split()[0] for label, value in pairs):
        return False
    is_loose = labels[-1].y - labels[0].y > LOOSE * labels[0].size * (len(pairs) - 1)
    return (is_loose and len(pairs) > 2) or all(label.text.endswith(":") for label in labels)


def are_above(labels: Row, values: Row) -> bool:
    if values[0].y - labels[0].y > BELOW * values[0].size or not are_values(values, labels):
        return False
    return all(map(is_label, labels)) and all(sum(is_under(x, label) for label in labels) == 1 for x in values)


def are_values(row: Row, labels: Row) -> bool:
    """They were entered in fields, or are in larger type than their labels."""
    if row[0].order == ENTERED:
        return all(line.order == ENTERED and not line.is_row for line in row)
    return len(row) > 1 and row[0].size > labels[0].size + 1 and row[-1].size > labels[-1].size + 1


def is_under(line: Line, label: Line) -> bool:
    return abs(line.left - label.left) < INDENT * label.size
