"""Turns an experiment's tables into the runs that fill them. Tables that need the same model share one run."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any

from lexspan.experiments.sentences.config import Config, Group, Table
from lexspan.files.fingerprints import fingerprint
from lexspan.pipeline.kinds import KINDS
from lexspan.pipeline.training import model_key
from lexspan.sentences.corpus import Labelled
from lexspan.text.errors import InputError


@dataclass
class Cell:
    """The test documents of one language and kind."""

    name: str
    documents: list[Labelled]

    @cached_property
    def key(self) -> str:
        return f"{self.name}-{fingerprint([d.text, d.spans] for d in self.documents)}"


@dataclass
class Run:
    """One model or baseline, and the cells that it is scored on."""

    key: str
    kind: str
    settings: Any  # None for a baseline
    training: list[Labelled]
    cells: dict[str, Cell] = field(default_factory=dict)


@dataclass
class Row:
    system: str
    trained_on: str
    runs: dict[str, list[Run]]  # by the cell's name, one for each seed


@dataclass
class PlannedTable:
    table: Table
    cells: list[Cell]
    rows: list[Row]


class Plan:
    def __init__(self, config: Config, parts: dict[str, list[Labelled]]) -> None:
        self.config, self.parts = config, parts
        self.runs: dict[str, Run] = {}
        self.tables = [self.plan_table(table) for table in config.tables]
        if not self.runs:
            raise InputError("the data has no documents of the languages and kinds that the tables train and test on")

    def plan_table(self, table: Table) -> PlannedTable:
        tested = defaultdict(list)
        for document in select(self.parts.get(table.test, []), table.test_languages, []):
            tested[document.cell].append(document)
        cells = [Cell(name, documents) for name, documents in sorted(tested.items())]
        each_language = [None] if table.train_languages == "same" else table.train_languages
        rows = [
            self.plan_row(system, languages, kinds, cells)
            for system in table.systems
            for languages, kinds in (product(each_language, table.train_kinds) if self.learns(system) else [([], [])])
        ]
        return PlannedTable(table, cells, rows)

    def plan_row(self, system: str, languages: Group | None, kinds: Group, cells: list[Cell]) -> Row:
        """Plans one row of a table. If `languages` is None, each cell gets a model trained on its own language."""
        row, shared = Row(system, describe(languages, kinds) if self.learns(system) else "", {}), {}
        for cell in cells:
            group = (cell.documents[0].lang or "",) if languages is None else tuple(languages)
            if group not in shared:
                shared[group] = self.runs_of(system, select(self.parts.get("train", []), list(group), kinds))
            row.runs[cell.name] = shared[group]
            for run in shared[group]:
                run.cells[cell.key] = cell
        return row

    def runs_of(self, system: str, training: list[Labelled]) -> list[Run]:
        kind = self.config.kind_of(system)
        if kind in KINDS:
            each = self.config.settings_of(system) if training else []
            runs = [Run(f"{kind}-{model_key(kind, s, training)}", kind, s, training) for s in each]
        elif self.learns(system):
            runs = [Run(f"{kind}-{fingerprint([d.text, d.lang] for d in training)}", kind, None, training)]
        else:
            runs = [Run(kind, kind, None, [])]
        return [self.runs.setdefault(run.key, run) for run in runs]

    def learns(self, system: str) -> bool:
        return self.config.kind_of(system) in (*KINDS, "nltk-trained")


def select(documents: list[Labelled], languages: Group, kinds: Group) -> list[Labelled]:
    languages, kinds = [name.lower() for name in languages], [name.lower() for name in kinds]
    return [d for d in documents if (not languages or d.lang in languages) and (not kinds or d.kind in kinds)]


def describe(languages: Group | None, kinds: Group) -> str:
    where = "same language" if languages is None else " ".join(languages) or "all languages"
    return f"{where}, {' and '.join(kinds)}" if kinds else where
