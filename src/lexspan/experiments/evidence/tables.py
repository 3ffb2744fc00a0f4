"""Gathers the counts into tables, laid out as the paper's Tables 2 and 3."""

from dataclasses import dataclass

from lexspan.annotations.votes import LEVELS
from lexspan.experiments.evidence.bootstrap import Interval, p_value, resampled_f1
from lexspan.experiments.evidence.config import Table
from lexspan.experiments.evidence.folds import Units
from lexspan.experiments.reports import Figure, markdown_table, plain
from lexspan.text.counts import Counts

HEADINGS = {"majority": "Majority-voted gold spans", "best-matched": "Best-matched gold spans"}
LEGEND = (
    "Percent, pooled over the folds: the mean ± the deviation over seeds. "
    "Intervals hold 95% of bootstrap resamples of the groups or, without groups, of the texts."
)


@dataclass
class Result:
    precision: Figure
    recall: Figure
    f1: Figure
    interval: Interval


@dataclass
class Comparison:
    systems: list[str]
    setup: str
    difference: float  # in F1, the first less the second
    interval: Interval
    p: float


@dataclass
class Summary:
    title: str
    results: dict[str, dict[str, Result]]  # by system, then by setup
    comparisons: list[Comparison]


def summarise(table: Table, units: dict[str, list[Units]]) -> Summary:
    setups = [f"{gold} {level}" for gold in table.gold for level in LEVELS]
    summary, resampled = Summary(table.title, {name: {} for name in table.systems}, []), {}
    for name, results in summary.results.items():
        for setup in filter(units[name][0][0].__contains__, setups):
            seeds = [sum((Counts(*unit[setup]) for unit in seed), Counts()).figures() for seed in units[name]]
            precision, recall, f1 = (Figure.of([seed[figure] for seed in seeds]) for figure in seeds[0])
            resampled[name, setup] = resampled_f1(units[name], setup)
            results[setup] = Result(precision, recall, f1, Interval.of(resampled[name, setup]))
    for first, second in table.compare:
        for setup in (setup for setup in summary.results[first] if setup in summary.results[second]):
            gap = summary.results[first][setup].f1.mean - summary.results[second][setup].f1.mean
            gaps = resampled[first, setup] - resampled[second, setup]
            summary.comparisons.append(Comparison([first, second], setup, gap, Interval.of(gaps), p_value(gaps)))
    return summary


def markdown(title: str, summaries: list[Summary]) -> str:
    blocks = [f"# {plain(title)}", LEGEND]
    header = ["Method", *(name for level in LEVELS for name in (f"{level.title()} P", "R", "F1", "Interval"))]
    for summary in summaries:
        blocks.append(f"## {plain(summary.title)}")
        for gold, heading in HEADINGS.items():
            rows = [
                [name, *(str(figure) for level in LEVELS for figure in vars(results[f"{gold} {level}"]).values())]
                for name, results in summary.results.items()
                if f"{gold} word" in results
            ]
            if rows:
                blocks += [f"### {heading}", markdown_table(header, rows, 1)]
        if summary.comparisons:
            columns = ["Systems", "Setup", "Better", "Difference in F1", "Interval", "p"]
            blocks += ["### Paired bootstrap", markdown_table(columns, map(comparison_row, summary.comparisons), 3)]
    return "\n\n".join(blocks) + "\n"


def comparison_row(comparison: Comparison) -> list[str]:
    (first, second), interval = comparison.systems, comparison.interval
    better = first if interval.low > 0 else second if interval.high < 0 else "neither, clearly"
    figures = [f"{comparison.difference:+.1f}", str(interval), f"{comparison.p:.3f}"]
    return [f"{first} − {second}", comparison.setup, better, *figures]
