"""How long work may take before it is given up. The limits lie far above what sound input needs."""

from lexspan.pipeline.jobs.job import FAST_SHARD

FORMATTED_COST = 20  # how many bytes of plain text a byte of a PDF, DOCX, HTML file or spreadsheet counts for
FAST, SLOW = 60, 300  # seconds for a shard: with the bundled models, and with a neural model or OCR


def time_limit(cost: int, shard_size: int = FAST_SHARD, ocr: bool = False) -> float:
    """`cost` is in bytes of plain text. Work that is larger than a shard gets more time in proportion."""
    seconds = SLOW if shard_size < FAST_SHARD else FAST
    return (seconds + 3 * SLOW * ocr) * max(cost / shard_size, 1)
