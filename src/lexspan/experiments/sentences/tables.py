"""Gathers the runs' results into tables, with means and deviations over seeds."""

from dataclasses import dataclass
from statistics import fmean

from lexspan.experiments.reports import Figure, markdown_table, plain
from lexspan.experiments.sentences.plan import Cell, PlannedTable, Row
from lexspan.experiments.sentences.runs import Result


@dataclass
class Line:
    system: str
    trained_on: str
    runs: list[str]
    seeds: int
    f1: dict[str, Figure | None]  # None where it was not run; a cell with no training data is absent
    macro_f1: Figure | None = None  # only where every cell was run
    characters_a_second: float | None = None


@dataclass
class Summary:
    title: str
    speed: bool
    cells: list[str]
    lines: list[Line]
    not_run: list[str]


def summarise(planned: PlannedTable, results: dict[str, Result]) -> Summary:
    lines = [line_of(row, planned.cells, results) for row in planned.rows if any(row.runs.values())]
    causes = (results[key]["not_run"].get(c.key) for line in lines for key in line.runs for c in planned.cells)
    names = [cell.name for cell in planned.cells]
    return Summary(planned.table.title, planned.table.speed, names, lines, list(dict.fromkeys(filter(None, causes))))


def line_of(row: Row, cells: list[Cell], results: dict[str, Result]) -> Line:
    measured = {c.name: [results[run.key]["cells"].get(c.key, {}) for run in row.runs[c.name]] for c in cells}
    f1 = {name: Figure.of([m["f1"] for m in each]) if all(each) else None for name, each in measured.items() if each}
    keys = list(dict.fromkeys(run.key for runs in row.runs.values() for run in runs))
    line = Line(row.system, row.trained_on, keys, max(map(len, measured.values())), f1)
    if all(f1.get(cell.name) for cell in cells):
        line.macro_f1 = Figure.of([fmean(m["f1"] for m in seed) for seed in zip(*measured.values(), strict=True)])
        every = [m for each in measured.values() for m in each]
        line.characters_a_second = sum(m["characters"] for m in every) / sum(m["seconds"] for m in every)
    return line


def markdown(title: str, summaries: list[Summary]) -> str:
    blocks = [f"# {plain(title)}", "Token-level F1: the mean ± the deviation over seeds. –: no training data."]
    for summary in summaries:
        blocks.append(f"## {plain(summary.title)}")
        blocks.append(grid(summary) if summary.lines else "Not run: the data has no documents for this table.")
        if summary.not_run:
            blocks.append("\n".join(f"- Not run: {plain(cause)}" for cause in summary.not_run))
    if any(summary.speed for summary in summaries):
        blocks.append("![Macro F1 against speed](speed.svg)")
    return "\n\n".join(blocks) + "\n"


def grid(summary: Summary) -> str:
    header = ["System", "Trained on", "Seeds", *summary.cells, "Macro"]
    if summary.speed:
        header.append("Characters a second")
    rows = []
    for line in summary.lines:
        figures = [str(line.f1.get(cell, "–") or "not run") for cell in summary.cells]
        speed = f"{float(f'{line.characters_a_second:.2g}'):,.0f}" if line.characters_a_second else ""
        names = [line.system, line.trained_on, str(line.seeds)]
        row = [*names, *figures, str(line.macro_f1 or "")]
        rows.append([*row, speed] if summary.speed else row)
    return markdown_table(header, rows, 2)
