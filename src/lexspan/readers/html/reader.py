"""The text that a browser shows of an HTML page, without the site around it."""

from lexspan.files.limits import Limits
from lexspan.readers.drafts import document_from
from lexspan.readers.html.lines import AMENDMENT_MARK, Lines
from lexspan.readers.html.notes import Notes, label_of
from lexspan.readers.html.pruning import Pruner
from lexspan.readers.html.styles import Styles
from lexspan.readers.html.tree import parse, source_of
from lexspan.readers.html.writer import Writer
from lexspan.text.document import Document
from lexspan.text.errors import InputError
from lexspan.text.warnings import DocumentWarning


def read_html(data: bytes, name: str, limits: Limits) -> Document:
    source, warnings = source_of(data, name)
    root = parse(source, name, limits)
    del source  # a large page need not be held twice
    has_scripts = root.find(".//script") is not None
    try:
        styles = Styles(root, warnings)
    except ValueError as error:  # from Python's `int`, in the CSS parser
        raise InputError(f"{name}: damaged HTML (a number in its styles has thousands of digits)") from error
    Pruner(root, styles, warnings)
    is_consolidated = any(AMENDMENT_MARK.search(text) for text in root.itertext() if "▼" in text or "►" in text)
    lines = Lines(is_consolidated, warnings)
    drafts = Writer(styles, Notes(root, styles), lines, warnings).drafts_of(root)
    for draft in drafts:
        if draft.kind == "footnote":
            draft.number = draft.number or label_of(draft.text)
    if has_scripts and not drafts:
        message = "it has no text but what its scripts may write, and they are not run"
        warnings.append(DocumentWarning(message, "unread_part"))
    return document_from(drafts, dict.fromkeys(warnings))
