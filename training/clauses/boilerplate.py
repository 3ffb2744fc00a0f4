"""Marks a contract's boilerplate by its headings."""

import re

from written import BOILERPLATE

from lexspan.annotations.annotated import Annotated
from lexspan.outline.tree.units import outline_of
from lexspan.text.document import Document

HEADING = re.compile(
    r"severab|severance|invalidity|surviv|entire agreement|integration|counterpart|force majeure"
    r"|independent contractor|relationship of|^(no |non.?)?waivers?$|^amendments?$|^notices?$|^headings$",
    re.IGNORECASE,
)
LONGEST = 2000  # characters. A longer section has probably swallowed others


def mark_boilerplate(contract: Annotated) -> None:
    """A section that holds a clause of any kind is left alone."""
    outline, (annotator,) = outline_of(Document(contract.text)), contract.annotators
    clauses = [span for spans in contract.by(annotator).values() for span in spans]
    for heading, start, end in zip(outline.headings, outline.body_starts, outline.ends, strict=True):
        is_boilerplate = heading and HEADING.search(heading) and 0 < end - start <= LONGEST
        if is_boilerplate and not any(first < end and start < last for first, last in clauses):
            contract.add(annotator, BOILERPLATE, [(start, end)])
