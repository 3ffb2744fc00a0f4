"""What the tests of many documents share."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

LEXSPAN = [sys.executable, "-m", "lexspan"]
MODELS = Path(__file__).with_name("models")
# With a trained model, a shard is small.
CHUNK = [*LEXSPAN, "chunk", "--max-size", "80", "--model", MODELS / "fast-format-1", "--format", "jsonl"]
LINES = "".join(json.dumps({"text": f"The fee is {n}. The rent is due. " * 30}) + "\n" for n in range(3000))


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def parts_in(folder):
    return {path: path.stat().st_mtime_ns for path in sorted(folder.glob("part-*"))}


@contextmanager
def dask_cluster(folder):
    """Its address, its scheduler, and its two workers."""
    from distributed import Client

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
        process = stack.enter_context(subprocess.Popen([*command, "--dashboard-address", "127.0.0.1:0"]))
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", file := folder / "scheduler.json")
        wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        address = json.loads(file.read_text())["address"]
        workers = [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, scheduler, workers
