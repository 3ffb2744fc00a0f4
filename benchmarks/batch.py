"""Prints the speed and peak memory of `lexspan split` on large JSON Lines files, beside the speed in memory.

Usage: python benchmarks/batch.py DATA.jsonl [SCHEDULER]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import lexspan
from lexspan.core.inputs import read_records


def timed(folder: Path, *arguments: str) -> tuple[float, float]:
    """The seconds, and the MB of its largest process."""
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, "-m", "lexspan", *arguments], cwd=scratch)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        return time.perf_counter() - start, usage.ru_maxrss / 1024


def split_in_memory(texts: list[str], copies: int) -> None:
    for text in texts * copies:
        lexspan.split(text)


def in_memory(texts: list[str], copies: int, processes: int) -> float:
    """The seconds for as much text as a command gets, as a short burst would miss a shared machine's slow spells."""
    with ProcessPoolExecutor(processes) as pool:
        start = time.perf_counter()
        list(pool.map(split_in_memory, [texts] * processes, [copies // processes] * processes))
        return time.perf_counter() - start


def main(data: Path, scheduler: str | None, folder: Path) -> None:
    texts = [record.text for record in read_records(data)]
    characters = sum(map(len, texts))
    lines = "".join(json.dumps({"text": text}, ensure_ascii=False) + "\n" for text in texts).encode()
    for processes in 1, 2:
        copies = 10**9 // len(lines)
        seconds = min(in_memory(texts, copies, processes) for _ in range(3))
        print(f"In memory, in {processes} process(es): {copies * characters / seconds / 1e6:.0f} M characters a second")
    runs = [(100, "split -o out.jsonl"), (1000, "split -o out.jsonl"), (1000, "split -o out.jsonl --jobs 2")]
    runs += [(1000, "split -o out/"), (1000, "split -o out/ --jobs 2"), (100, "chunk --max-size 1000 -o out/")]
    runs += [(1000, f"split -o out/ --scheduler {scheduler}")] if scheduler else []
    print("\n| Input | Command | Seconds | M characters a second | Peak MB |\n|--:|---|--:|--:|--:|")
    for size, command in runs:
        copies, path = size * 10**6 // len(lines) + 1, folder / f"{size}.jsonl"
        if not path.exists():
            with path.open("wb") as file:
                file.writelines([lines] * copies)
        seconds, memory = min(timed(folder, *command.split(), str(path)) for _ in range(3))
        print(f"| {size} MB | `{command}` | {seconds:.1f} | {copies * characters / seconds / 1e6:.0f} | {memory:.0f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scheduler", nargs="?")
    with tempfile.TemporaryDirectory() as scratch:
        main(**vars(parser.parse_args()), folder=Path(scratch))
