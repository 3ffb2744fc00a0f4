"""Tells lexspan's own JSON Lines from those of the tools, which use some of the same keys."""

from typing import Any


def is_annotated(fields: dict[str, Any]) -> bool:
    annotations = fields.get("annotations")
    if "text" not in fields or not isinstance(annotations, list):
        return False
    if not annotations:
        return "annotators" in fields
    return any(isinstance(entry, dict) and "spans" in entry for entry in annotations)


def is_suggested(fields: dict[str, Any]) -> bool:
    """Whether `highlight` wrote this line. Prodigy's lines differ by an answer, and a label on each span."""
    spans = fields.get("spans")
    if "label" not in fields or not isinstance(spans, list):
        return False
    if not spans:
        return "answer" not in fields
    return all(isinstance(span, dict) and "label" not in span for span in spans)
