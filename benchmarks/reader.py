"""Opens a document on the page, in Chromium, and prints how soon it can be read and how smoothly it scrolls.

Usage: python benchmarks/reader.py FILE
"""

import re
import shutil
import subprocess
import sys
from statistics import median

from playwright.sync_api import Browser, sync_playwright

RUNS = 5

# The milliseconds from the end of a route's answer until the frame that shows the selector has been painted.
UNTIL_PAINTED = """([route, selector]) => void (window[route] = new Promise((resolve) => {
  const look = () => {
    if (!document.querySelector(selector)) return requestAnimationFrame(look);
    setTimeout(() => {
      const answer = performance.getEntriesByType("resource").findLast(({ name }) => name.includes(`v1/${route}`));
      resolve(performance.now() - answer.responseEnd);
    });
  };
  look();
}))"""
# The milliseconds of each frame, while the text scrolls by a window at a time.
FRAMES = """async () => {
  const times = [];
  for (let count = 0; count < 100; count++) {
    const start = performance.now();
    scrollBy(0, innerHeight);
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(performance.now() - start);
  }
  return times;
}"""


def timings(browser: Browser, url: str, path: str) -> dict[str, float]:
    with browser.new_page(viewport={"width": 1280, "height": 800}) as page:
        page.goto(f"{url}/#read")
        page.evaluate(UNTIL_PAINTED, ["extract", "#paper .words"])
        page.evaluate(UNTIL_PAINTED, ["outline", "#units li"])
        page.locator("#file").set_input_files(path)
        text, outline = page.evaluate("Promise.all([window.extract, window.outline])")
        frames = page.evaluate(FRAMES)
    return {
        "the text, after its answer": text,
        "the outline and links, after theirs": outline,
        "the median frame of scrolling": median(frames),
        "the slowest frame of scrolling": max(frames),
    }


def main(url: str, path: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        runs = [timings(browser, url, path) for _ in range(RUNS)]
    for name in runs[0]:
        times = [run[name] for run in runs]
        print(f"{name}: {median(times):.0f} ms, and at most {max(times):.0f} ms in {RUNS} runs")


if __name__ == "__main__":
    command = [sys.executable, "-m", "lexspan", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            main(re.search(r"http://\S+", server.stdout.readline())[0], sys.argv[1])
        finally:
            server.terminate()
