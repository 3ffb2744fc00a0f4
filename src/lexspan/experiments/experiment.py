"""Runs an experiment from its file to its report."""

import logging
from dataclasses import asdict
from pathlib import Path

from lexspan.core.errors import InputError
from lexspan.core.outputs import open_output
from lexspan.experiments.chart import speed_chart
from lexspan.experiments.config import read_config
from lexspan.experiments.data import read_parts
from lexspan.experiments.plan import Plan
from lexspan.experiments.runs import complete, saved_result, write_json
from lexspan.experiments.tables import markdown, summarise

log = logging.getLogger(__name__)


def run_experiment(path: Path, output: Path, data: str | None, device: str | None) -> str:
    """Returns the tables as Markdown. `data` takes the place of the file's own."""
    config = read_config(path)
    if not data and config.data:
        data = str(path.parent / config.data) if (path.parent / config.data).exists() else config.data
    if not data:
        raise InputError(f"{path}: names no data; give a folder or a Hugging Face data set as --data")
    plan = Plan(config, read_parts(data, {"train", *(table.test for table in config.tables)}))
    for planned in plan.tables:
        if not any(runs for row in planned.rows for runs in row.runs.values()):
            log.warning("not run: %s has no documents for the table %r", data, planned.table.title)

    results = {key: saved_result(run, output) for key, run in plan.runs.items()}
    log.info("%d runs, of which %d have saved scores", len(results), sum(bool(r["cells"]) for r in results.values()))
    for key, run in plan.runs.items():
        complete(run, config, output, device)
        results[key] = saved_result(run, output)

    summaries = [summarise(planned, results) for planned in plan.tables]
    report = markdown(config.title, summaries)
    write_json(
        output / "results.json", {"title": config.title, "tables": list(map(asdict, summaries)), "runs": results}
    )
    with open_output(output / "results.md") as file:
        file.write(report.encode(errors="replace"))
    if any(summary.speed for summary in summaries):
        with open_output(output / "speed.svg") as file:
            file.write(speed_chart([line for summary in summaries if summary.speed for line in summary.lines]))
    return report
