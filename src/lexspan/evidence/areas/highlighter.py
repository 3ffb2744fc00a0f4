"""Sorts a request into the bundled areas of law."""

from collections.abc import Callable, Sequence

from lexspan.evidence.areas.tagger import APPLIES_FROM, area_tagger, findings_in
from lexspan.evidence.descriptions import AREAS, read_descriptions
from lexspan.evidence.highlighter import Finding, Highlighter
from lexspan.text.document import Document
from lexspan.text.highlight import SAFETY
from lexspan.text.words import Words


class AreaHighlighter(Highlighter):
    def __init__(self, by_name: Callable[[], Highlighter]) -> None:
        """`by_name` opens the model that judges any other label."""
        areas = [area for area, _ in read_descriptions(AREAS)]
        super().__init__(areas, area_tagger().threshold, APPLIES_FROM, urgent=[SAFETY])
        self._by_name = by_name

    def _find(self, document: Document, labels: Sequence[str]) -> list[Finding]:
        found = dict(findings_in(document))
        if unknown := [label for label in labels if label not in found]:
            found.update(zip(unknown, self._by_name()._find(document, unknown), strict=True))
        return [found[label] for label in labels]

    def _urgently(self, words: Words, label: str, finding: Finding) -> Finding:
        """Personal safety has a low cut-off of its own already."""
        return finding if label == SAFETY else super()._urgently(words, label, finding)
