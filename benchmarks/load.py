"""Starts lexspan serve on this machine, and prints how it bears many clients while a long highlight is at work.

Usage: python benchmarks/load.py
"""

import json
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from statistics import quantiles

import psutil

CLIENTS, SECONDS = 32, 30
SAMPLE = (Path(__file__).parents[1] / "examples/judgment.txt").read_text(encoding="utf-8")


def body_of(length: int) -> bytes:
    return json.dumps({"text": (SAMPLE * (length // len(SAMPLE) + 1))[:length]}).encode()


def client(port: int, path: str, body: bytes | None, until: float, pause: float = 0) -> list[float]:
    """The seconds of each request, of which there is at least one. Any error ends the benchmark."""
    connection, times = HTTPConnection("127.0.0.1", port), []
    while not times or time.monotonic() < until:
        start = time.monotonic()
        connection.request("POST" if body else "GET", path, body, {"Content-Type": "application/json"})
        response = connection.getresponse()
        assert response.read() and response.status == 200, response.status
        times.append(time.monotonic() - start)
        time.sleep(pause)
    return times


def percentile(times: list[float]) -> str:
    return f"99th percentile {quantiles(times, n=100)[-1] * 1000:.0f} ms"


def main(port: int, server: psutil.Process) -> None:
    client(port, "/v1/labels", None, 0)  # loads the model
    until, memory = time.monotonic() + SECONDS, []
    with ThreadPoolExecutor(CLIENTS + 2) as pool:
        highlights = pool.submit(client, port, "/v1/highlight", body_of(200_000), until)
        health = pool.submit(client, port, "/health", None, until, 0.1)
        splits = [pool.submit(client, port, "/v1/split", body_of(10_000), until) for _ in range(CLIENTS)]
        for _ in range(6):
            time.sleep(SECONDS / 6)
            memory.append(f"{server.memory_info().rss / 2**20:.0f}")
    times = [seconds for split in splits for seconds in split.result()]
    print(f"Split: {len(times) / SECONDS:.0f} requests a second, {percentile(times)}, no error")
    print(f"Health: {percentile(health.result())}")
    print(f"Highlights of 200,000 characters, in seconds: {', '.join(f'{x:.0f}' for x in highlights.result())}")
    print(f"The server's MB over the run: {', '.join(memory)}")


if __name__ == "__main__":
    command = [sys.executable, "-m", "lexspan", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            main(int(re.search(r":(\d+)", process.stderr.readline())[1]), psutil.Process(process.pid))
        finally:
            process.terminate()
