"""What the tests of many documents share."""

import json
import os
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

# No known input does these things, so Python's start-up hook makes some words do them in each worker.
FAULTS = """
import ctypes, os, sys

if "worker_main" in sys.orig_argv[-1]:
    from lexspan.pipeline.jobs.split import Split
    from lexspan.readers import reading

    def act_on(text):
        if text == "Hang.":
            ctypes.PyDLL(None).system(b"sleep 100")  # compiled code that holds the GIL, and has a child
        if text == "Abort.":
            os.abort()
        if text == "Panic.":
            raise BaseException("panic")

    find, read = Split.find, reading.read_document
    Split.find = lambda job, document: act_on(document.text) or find(job, document)
    reading.read_document = lambda data, *others: act_on(data.decode("latin-1")) or read(data, *others)
"""


def with_faults(folder):
    """The environment in which the texts "Hang.", "Abort." and "Panic." do as they say."""
    (folder / "sitecustomize.py").write_text(FAULTS)
    return os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), *sys.path])}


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
