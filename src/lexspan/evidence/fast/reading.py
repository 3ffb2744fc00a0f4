"""What the fast model sees of a document, in training and in use."""

from array import array
from typing import NamedTuple

from lexspan.evidence.fast.contexts import contexts_of
from lexspan.evidence.fast.features import Lexicon, features_of
from lexspan.evidence.highlighter import bundled_splitter
from lexspan.evidence.pieces import Pieces, pieces_of
from lexspan.outline.places import Places
from lexspan.outline.tree.units import outline_of
from lexspan.text.document import Document


class Reading(NamedTuple):
    places: Places
    pieces: Pieces
    features: "array[int]"
    bounds: "array[int]"  # of each piece's features


def read(document: Document, lexicon: Lexicon) -> Reading:
    places = Places(outline_of(document))
    pieces = pieces_of(bundled_splitter().split(document), places)
    return Reading(places, pieces, *features_of(document.text, contexts_of(pieces, places.outline), lexicon))
