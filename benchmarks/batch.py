"""Prints the speed and peak memory of `lexspan split` on 1 GB of JSON Lines, in processes and on a local Dask cluster.

Usage: python benchmarks/batch.py DATA.jsonl
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
from distributed import LocalCluster

from lexspan.files.inputs import read_records

SIZE, ROUNDS = 10**9, 2


class Timing(NamedTuple):
    seconds: float
    own_cpu: float  # with its own worker processes
    dask_cpu: float
    peak_mb: float  # of the largest process, without Dask's


def on_dask(data: Path, workers: int) -> Timing:
    with LocalCluster(n_workers=workers, threads_per_worker=1, dashboard_address="127.0.0.1:0") as cluster:
        processes = [psutil.Process(nanny.pid) for nanny in cluster.workers.values()]
        return timed(data, ["--scheduler", cluster.scheduler_address], processes)


def timed(data: Path, flags: list[str], workers: list[psutil.Process]) -> Timing:
    def dask_cpu() -> float:
        return sum(sum(worker.cpu_times()[:2]) for worker in workers)

    with TemporaryDirectory(dir=data.parent) as scratch:
        start, before = time.perf_counter(), dask_cpu()
        process = subprocess.Popen([sys.executable, "-m", "lexspan", "split", data, "-o", "out/", *flags], cwd=scratch)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        return Timing(time.perf_counter() - start, sum(usage[:2]), dask_cpu() - before, usage.ru_maxrss / 1024)


def main(sample: Path, data: Path) -> None:
    texts = [record.text for record in read_records(sample)]
    lines = "".join(json.dumps({"text": text}, ensure_ascii=False) + "\n" for text in texts).encode()
    copies = SIZE // len(lines) + 1
    with data.open("wb") as file:
        file.writelines([lines] * copies)
    runs = "one process", "`--jobs 2`", "one Dask worker", "two Dask workers"
    rounds = [
        [timed(data, [], []), timed(data, ["--jobs", "2"], []), on_dask(data, 1), on_dask(data, 2)]
        for _ in range(ROUNDS)
    ]
    print("| Run | M characters a second | The command's CPU seconds | Dask workers' | Peak MB |")
    print("|---|--:|--:|--:|--:|")
    for name, best in zip(runs, map(min, zip(*rounds, strict=True)), strict=True):
        speed = copies * sum(map(len, texts)) / best.seconds / 1e6
        print(f"| {name} | {speed:.0f} | {best.own_cpu:.1f} | {best.dask_cpu:.1f} | {best.peak_mb:.0f} |")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder, "in.jsonl"))
