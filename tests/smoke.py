"""Checks an installed wheel. cibuildwheel runs this on each one that it builds."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import lexspan

CONTRACT = """1. Assignment. Neither party may assign this Agreement without the other's prior written consent.

2. Notices. A notice under this Agreement must be in writing.

3. Law. This Agreement is governed by the laws of Sweden."""
SENTENCES = ["See Fed. R. Civ. P. 56(a).", "Die 3. Kammer folgt § 5 Abs. 2 für „Mängel“ nicht."]
# It has no table of offsets, which PDFium rebuilds.
PDF = b"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>> endobj
4 0 obj <</Length 88>> stream
BT /F 10 Tf 72 700 Td (The rent is due each month. The lift is old.) Tj ET 0 9 m 9 9 l S
endstream endobj
5 0 obj <</Type/Font/Subtype/Type1/BaseFont/Courier>> endobj
trailer <</Root 1 0 R>>
%%EOF"""


def check(job, found, expected):
    assert found == expected, f"{job}: {found!a}"
    print(f"{job}: {found!a}")


def texts(spans):
    return [span.text for span in spans]


check("split", texts(lexspan.split(" ".join(SENTENCES))), SENTENCES)
check("outline", [unit.citation for unit in lexspan.outline(CONTRACT)], ["1", "2", "3"])
check("chunk", texts(lexspan.chunk(CONTRACT, max_size=100)), CONTRACT.split("\n\n"))
check("clauses", sorted(found.label for found in lexspan.clauses(CONTRACT)), ["Anti-Assignment", "Governing Law"])

with TemporaryDirectory() as scratch:
    Path(scratch, "lease.pdf").write_bytes(PDF)
    document = lexspan.read(Path(scratch, "lease.pdf"))
check("read", texts(lexspan.split(document)), ["The rent is due each month.", "The lift is old."])

command = [sys.executable, "-m", "lexspan", "split", "-"]
output = subprocess.check_output(command, input=" ".join(SENTENCES).encode())
check("command", output.decode().splitlines(), SENTENCES)
