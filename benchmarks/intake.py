"""Drops a sheet of 2,000 real requests on the page's intake desk, and prints how soon and how smoothly it answers.

Usage: python benchmarks/intake.py DATA
"""

import csv
import gzip
import io
import json
import re
import shutil
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Page, sync_playwright

REQUESTS, SECONDS = 2000, 60  # the page is watched for so long while it sorts
WATCH = """() => {
  window.longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: "longtask" });
}"""
# Milliseconds from a change of the filter to the frame that shows it.
FILTER = """async (words) => {
  const field = document.querySelector("[aria-label='Find requests']"), began = performance.now();
  field.value = words;
  field.dispatchEvent(new Event("input"));
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - began;
}"""


def sheet(data: Path) -> bytes:
    stories = []
    for name in "lay_requests", "learned_hands":
        with gzip.open(data / f"evidence/{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
            stories += [json.loads(line)["text"] for line in lines]
    file = io.StringIO()
    csv.writer(file).writerows([("Ref", "Problem"), *enumerate(islice(cycle(stories), REQUESTS), 1)])
    return file.getvalue().encode()


def processor_seconds() -> float:
    """Of the server, its workers and the browser together. Unlike the clock, other programs hardly change it."""
    return sum(sum(process.cpu_times()[:2]) for process in psutil.Process().children(recursive=True))


def measure(page: Page, path: Path) -> None:
    """The time starts when the file is chosen, straight after the server has started."""

    def report(step: str) -> None:
        print(f"{step}: {time.monotonic() - began:.1f} s, and {processor_seconds() - spent:.1f} s of processor time")

    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").click()
    page.evaluate(WATCH)
    began, spent = time.monotonic(), processor_seconds()
    chooser.value.set_files(path)
    page.get_by_role("button", name="Open", exact=True).click()
    page.wait_for_function("() => document.querySelector('#requests tbody tr')")
    report("First rows")
    page.wait_for_function("() => document.querySelector('#requests .area')")
    report("First results")
    delays = []
    while time.monotonic() < began + SECONDS:
        delays += [page.evaluate(FILTER, words) for words in ("landlord", "")]
        time.sleep(3)
    report(f"{page.locator('progress').last.get_attribute('value')} sorted")
    print(f"A filter meanwhile, {len(delays)} times: median {median(delays):.0f} ms, longest {max(delays):.0f} ms")
    print(f"The page's longest task: {max(page.evaluate('longTasks'), default=0):.0f} ms")
    began, spent = time.monotonic(), processor_seconds()
    with page.expect_download():
        page.get_by_role("button", name="Download Excel").click()
    report("Download")


if __name__ == "__main__":
    command = [sys.executable, "-m", "lexspan", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(re.search(r"http://\S+", server.stderr.readline())[0] + "/#requests")
            with TemporaryDirectory() as folder:
                (path := Path(folder, "intake.csv")).write_bytes(sheet(Path(sys.argv[1])))
                measure(page, path)
        finally:
            server.terminate()
