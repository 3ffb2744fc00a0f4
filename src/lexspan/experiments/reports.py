"""Figures over seeds, and the files that they are written to."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, stdev

from lexspan.files.outputs import write_text


@dataclass
class Figure:
    mean: float
    deviation: float | None  # of the sample, so there is none for one seed

    @classmethod
    def of(cls, values: list[float]) -> "Figure":
        return cls(fmean(values), stdev(values) if len(values) > 1 else None)

    def __str__(self) -> str:
        return f"{self.mean:.1f}" + ("" if self.deviation is None else f" ± {self.deviation:.1f}")


def markdown_table(header: list[str], rows: Iterable[list[str]], names: int) -> str:
    """The first `names` columns are aligned left, and the others, which hold figures, right."""
    rule = ["---"] * names + ["--:"] * (len(header) - names)
    return "\n".join(f"| {' | '.join(map(plain, row))} |" for row in [header, rule, *rows])


def plain(text: str) -> str:
    """Escapes the characters that Markdown would take for markup."""
    return re.sub(r"[\\`*_\[\]<>|&]", r"\\\g<0>", " ".join(text.split()))


def write_json(path: Path, value: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_text([json.dumps(value, indent=1), "\n"], path)
