"""Holds the PDF reader to its speed against PDFium's bare text, and to its words against pdftotext.

usage: python benchmarks/pdf.py FILE.pdf...            times and words; fails above 3 times the bare text
       python benchmarks/pdf.py --memory FILE.pdf      peak memory on ever more copies of a file's pages
"""

import argparse
import logging
import re
import subprocess
import sys
import tempfile
import time
import unicodedata
from collections import Counter
from pathlib import Path

import pypdfium2

import lexspan

ROUNDS, SLOWEST = 9, 3
PEAK = """
import re, sys, lexspan
text = lexspan.read(sys.argv[1]).text
print(len(text), re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def bare_text(path):
    with pypdfium2.PdfDocument(path) as file:
        return [page.get_textpage().get_text_range() for page in file]


def best_times(path):
    """In CPU seconds, taken in turns."""
    times = {bare_text: [], lexspan.read: []}
    for _ in range(ROUNDS):
        for function, own in times.items():
            start = time.process_time()
            function(path)
            own.append(time.process_time() - start)
    return [min(own) for own in times.values()]


def words_in(text):
    """Runs of letters and of digits. Hyphens count as nothing, since the two programs differ on which to keep."""
    text = re.sub(r"(?<=[^\W\d])[-\xad]\s*", "", re.sub(r"[⁰¹²³⁴-⁹]+", r" \g<0> ", text))
    return Counter(re.findall(r"[^\W\d_]+|\d+", unicodedata.normalize("NFKC", text)))


def compare(paths):
    """The words that pdftotext has and we lack are listed, to be looked up: headers and line numbers go on purpose."""
    ratios = []
    for path in paths:
        bare, own = best_times(path)
        ratios.append(own / bare)
        theirs = words_in(subprocess.run(["pdftotext", "-raw", path, "-"], capture_output=True, text=True).stdout)
        lacking = theirs - words_in(lexspan.read(path).text)
        figures = sum(count for word, count in lacking.items() if word.isdigit())
        words = " ".join(f"{word}×{count}" for word, count in lacking.most_common() if not word.isdigit())
        print(f"{path.name}: {bare * 1000:.0f} ms bare, {own * 1000:.0f} ms read, {own / bare:.1f} times")
        print(f"  of {theirs.total()} words, it lacks {figures} figures and: {words}")
    return max(ratios) <= SLOWEST


def memory(path):
    source = pypdfium2.PdfDocument(path)
    for copies in 1, 10, 50:
        with tempfile.TemporaryDirectory() as folder, pypdfium2.PdfDocument.new() as file:
            for _ in range(copies):
                file.import_pages(source)
            file.save(long := Path(folder, "long.pdf"))
            length, peak = map(int, subprocess.check_output([sys.executable, "-c", PEAK, long]).split())
            size = long.stat().st_size / 1e6
            print(f"{len(file)} pages, file {size:.1f} MB, {length / 1e6:.1f} M characters: peak {peak / 1000:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--memory", action="store_true")
    arguments = parser.parse_args()
    logging.disable()
    if arguments.memory:
        memory(arguments.files[0])
    elif not compare(arguments.files):
        sys.exit(f"a file took more than {SLOWEST} times as long as its bare text")
