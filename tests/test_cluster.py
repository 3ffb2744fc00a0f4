"""Many documents on a real Dask cluster."""

import signal
import subprocess
import time

import pytest
from batches import dask_cluster, parts_in, wait_for


@pytest.fixture
def cluster(tmp_path):
    with dask_cluster(tmp_path) as running:
        yield running


def test_a_killed_worker_or_command_loses_nothing(batch, cluster, tmp_path):
    address, _, workers = cluster
    folder = tmp_path / "out"
    command = [*batch[0], "--scheduler", address, "-o", f"{folder}/"]
    with subprocess.Popen(command) as process:
        wait_for(lambda: len(parts_in(folder)) > 2)
        process.kill()
    first = next(iter(parts_in(folder).items()))
    with subprocess.Popen(command) as process:
        so_far = len(parts_in(folder))
        wait_for(lambda: len(parts_in(folder)) > so_far + 6)
        workers[0].kill()
        at_the_kill = len(parts_in(folder))
    assert process.returncode == 0
    assert at_the_kill < len(parts_in(folder))
    assert first in parts_in(folder).items()
    assert b"".join(path.read_bytes() for path in parts_in(folder)) == batch[1]


def heed_ctrl_c():
    """A shell has its background jobs ignore it, and their children inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.parametrize("cause", ["interrupted", "the scheduler is gone", "the last worker is gone"])
def test_each_way_to_stop_gets_one_line(batch, cluster, tmp_path, cause):
    address, scheduler, workers = cluster
    command = [*batch[0], "--scheduler", address, "-o", tmp_path / "out.jsonl"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c) as process:
        wait_for(lambda: parts_in(tmp_path / ".out.jsonl.shards"))
        if cause == "interrupted":
            process.send_signal(signal.SIGINT)
        for victim in [scheduler] if "scheduler" in cause else workers if "worker" in cause else []:
            victim.kill()
        errors = process.stderr.read()
    assert errors.endswith(f"{cause}; a rerun goes on from the finished shards\n")
    assert errors.count("\n") == 1, errors
    assert process.returncode == (130 if cause == "interrupted" else 1)
    subprocess.run([*batch[0], "-o", tmp_path / "out.jsonl"], check=True)
    assert (tmp_path / "out.jsonl").read_bytes() == batch[1]


def test_workers_lost_while_a_result_is_fetched_get_one_line(batch, cluster, tmp_path):
    address, _, workers = cluster
    command = [*batch[0], "--scheduler", address, "-o", tmp_path / "out.jsonl"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        wait_for(lambda: parts_in(tmp_path / ".out.jsonl.shards"))
        process.send_signal(signal.SIGSTOP)
        time.sleep(2)  # the workers finish what they were given
        for worker in workers:
            worker.send_signal(signal.SIGSTOP)
        process.send_signal(signal.SIGCONT)
        time.sleep(1)  # the command asks for a result
        for worker in workers:
            worker.kill()
        errors = process.stderr.read()
    assert errors == f"lexspan: {address}: the last worker is gone; a rerun goes on from the finished shards\n"
