"""Prints lexspan's start-up cost, its time and memory as the input grows, and its gain from threads.

Usage: python benchmarks/scaling.py GOLD.jsonl   (Linux, as it reads /proc for memory)
"""

import argparse
import subprocess
import sys
import time
import timeit
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import lexspan
from lexspan.sentences.corpus import read_labelled

PEAK = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) / 1000"
FIRST_RESULT = f"import lexspan; lexspan.split('The claim fails. Costs follow.'); print({PEAK})"
ONE_TEXT = f"""
import sys, time, lexspan
sample, size = sys.stdin.buffer.read().decode(), int(sys.argv[1])
text = sample * round(size / len(sample))
lexspan.split(sample[:1000])
before, start = {PEAK}, time.perf_counter()
spans = lexspan.split(text)
print(len(text) / 1e6, time.perf_counter() - start, {PEAK} - before)
"""


def python(*arguments: str, stdin: str = "") -> list[float]:
    output = subprocess.check_output([sys.executable, "-c", *arguments], input=stdin.encode())
    return [float(figure) for figure in output.split()]


def start_up() -> None:
    seconds = median(timeit.repeat(lambda: python(FIRST_RESULT), number=1, repeat=15))
    print(f"Starting Python to the first result: {seconds * 1000:.0f} ms, {python(FIRST_RESULT)[0]:.0f} MB resident")


def growth(name: str, sample: str) -> None:
    for size in (10**7, 10**8):
        length, seconds, memory = min(python(ONE_TEXT, str(size), stdin=sample) for _ in range(3))
        print(f"{name}, {length:.0f} M characters: {seconds:.2f} s, {memory:.0f} MB beside the text")


def threads(texts: list[str]) -> None:
    def work(_: int) -> None:
        for text in texts * 10:
            lexspan.split(text)

    for count in (1, 2):
        with ThreadPoolExecutor(count) as pool:
            seconds = []
            for _ in range(7):
                start = time.perf_counter()
                list(pool.map(work, range(2)))
                seconds.append(time.perf_counter() - start)
        print(f"Documents on {count} thread(s): {20 * sum(map(len, texts)) / min(seconds) / 1e6:.0f} M chars/s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path)
    texts = [document.text for document in read_labelled(parser.parse_args().gold)]
    start_up()
    growth("Legal text", "\n\n".join(texts))
    growth("Dots", "." * 1000)
    growth("Open brackets", "(" * 1000)
    threads(texts)
