"""Runs an evidence experiment."""

from dataclasses import asdict
from pathlib import Path

from lexspan.experiments.evidence.config import Config
from lexspan.experiments.evidence.folds import read_folds
from lexspan.experiments.evidence.runs import Runner
from lexspan.experiments.evidence.tables import markdown, summarise
from lexspan.experiments.reports import write_json


def run(config: Config, data: Path, output: Path, device: str | None) -> str:
    """Returns the tables as Markdown."""
    runner = Runner(config, read_folds(data, config.folds), output, device)
    units = {name: runner.units_of(name) for name in config.listed}
    summaries = [summarise(table, units) for table in config.tables]
    tables = list(map(asdict, summaries))
    write_json(
        output / "results.json", {"title": config.title, "tables": tables, "chosen": runner.chosen, "runs": runner.runs}
    )
    return markdown(config.title, summaries)
