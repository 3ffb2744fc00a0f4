"""Lays out paragraphs, table cells and list numbers as plain text."""

from string import ascii_lowercase

SPACE, LINE, PARAGRAPH, CELL = " ", "\n", "\n\n", "\t"
STRENGTH = ("", SPACE, LINE, PARAGRAPH, CELL)  # of several breaks in a row, the strongest stands
ROMAN = dict(
    zip("m cm d cd c xc l xl x ix v iv i".split(), (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1), strict=True)  # noqa: SIM905
)
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
LARGEST_SPELT = 3999  # a list number past this is written in digits


class Flow:
    def __init__(self) -> None:
        self._parts: list[str] = []
        self._break = ""
        self._cells = 0  # that were opened since the last text
        self._row_starts: list[int] = []  # for each open table row, the parts before it

    def write(self, text: str, exact: bool = False, superscript: bool = False) -> None:
        """White space at its edges counts as a break of one space, unless it is `exact`."""
        if exact:
            self._parts += [self._break * bool(self._parts), text]
            self._break = ""
            return
        if text[:1].isspace():
            self.part(SPACE)
        if stripped := text.strip():
            gap = CELL * self._cells or self._break * bool(self._parts)
            before = gap or "".join(self._parts[-1:])[-1:]
            self._parts += [gap, raised(stripped, before) if superscript else stripped]
            self._cells = 0
            self._break = SPACE * text[-1].isspace()

    def part(self, gap: str) -> None:
        """Two line breaks make a paragraph."""
        self._break = PARAGRAPH if gap == self._break == LINE else max(gap, self._break, key=STRENGTH.index)

    def open_row(self) -> None:
        self.part(PARAGRAPH)
        self._row_starts.append(len(self._parts))

    def open_cell(self) -> None:
        if self._row_starts and len(self._parts) > self._row_starts[-1]:
            self._cells += 1

    def close_row(self) -> None:
        self._row_starts.pop()
        self._cells = 0
        self.end_paragraph()

    def end_paragraph(self) -> None:
        self._break = PARAGRAPH

    def __str__(self) -> str:
        return "".join(self._parts).strip()


def raised(superscript: str, before: str) -> str:
    """A footnote's mark must not join the number before it."""
    return superscript.translate(RAISED) if before.isdigit() else superscript


def numeral(number: int, style: str) -> str:
    """`style` is the first numeral of its series: 1, a, A, i or I."""
    if style.lower() not in ("a", "i") or not 0 < number <= LARGEST_SPELT:
        return str(number)
    if style.lower() == "a":
        spelt = ascii_lowercase[(number - 1) % 26] * ((number + 25) // 26)
    else:
        spelt = ""
        for letters, value in ROMAN.items():
            count, number = divmod(number, value)
            spelt += letters * count
    return spelt.upper() if style.isupper() else spelt
