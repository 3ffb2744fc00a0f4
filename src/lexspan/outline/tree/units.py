"""From a document to its outline."""

from array import array
from weakref import WeakKeyDictionary

from lexspan.languages.data import languages
from lexspan.outline.tree.extents import add_part
from lexspan.outline.tree.genre import is_judgment
from lexspan.outline.tree.judgments import judgment_parts
from lexspan.outline.tree.marked_up import marked_up_outline, states_its_tree
from lexspan.outline.tree.outline import Outline
from lexspan.outline.tree.parts import instrument_parts
from lexspan.outline.tree.source import Source
from lexspan.outline.tree.weights import bundled_weights
from lexspan.text.document import Document, text_of
from lexspan.text.unit import Unit
from lexspan.text.warnings import DocumentWarning

LOOSE_NUMBERS = "some of its numbers stand apart from their text, so those clauses have no citation"
ONES = "a list's items are all typed as 1, so they have no citation of their own"
OUTLINES: WeakKeyDictionary[Document, Outline] = WeakKeyDictionary()


def units_of(document: Document) -> list[Unit]:
    outline = outline_of(document)
    return [outline.unit(index) for index in range(len(outline))]


def outline_of(document: Document) -> Outline:
    """It is worked out once for each document."""
    if document not in OUTLINES:
        is_stated = states_its_tree(document)
        OUTLINES[document] = marked_up_outline(document) if is_stated else inferred_outline(document, bundled_weights())
    return OUTLINES[document]


def inferred_outline(document: Document, weights: "array[float]") -> Outline:
    source = Source(document)
    language = languages().get(document.language or "")
    outline = Outline(text_of(document.text), document.language, contents=source.contents)
    if language and is_judgment(source, language):
        outline.reads_as_judgment = True
        parts = judgment_parts(source, weights, language)
    else:
        parts = instrument_parts(source, weights)
    if source.loose:
        outline.warnings.append(DocumentWarning(LOOSE_NUMBERS, "uncertain_numbers"))
    if source.ones:
        outline.warnings.append(DocumentWarning(ONES, "uncertain_numbers"))
    for part in parts:
        add_part(outline, part, source.width)
    return outline
