"""Finds out which characters a viewer shows, by rendering the page with them and without them.

A character that changes no pixels is hidden, whatever the cause: a box or a patch on it, a clipping path, a layer that
is off, or the colour of its background.
"""

import math
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from typing import TYPE_CHECKING

from pypdfium2 import PdfBitmap, PdfPage, raw

from lexspan.readers.pdf.drawings import Bounds
from lexspan.readers.pdf.glyphs import Glyphs, Suspect
from lexspan.readers.pdf.scene import Scene

if TYPE_CHECKING:
    from PIL.Image import Image

SCALE, MOST_PIXELS = 2, 8_000_000  # pixels to a point, unless the picture would be larger than this
FAINTEST = 6  # of 255: the least change of colour that can be seen
IS_SEEN = ([0] * FAINTEST + [255] * (256 - FAINTEST)) * 3  # a table for red, green and blue
FAR, MOST_GROUPS = 50, 8  # points between groups of suspects
LEAST_SHOWN = 0.3  # of a character's width and of its height: tips that stick out from under a box cannot be read
BLANK = 32  # of 255: the range of brightness within an area that has no ink

Pixels = tuple[int, int, int, int]


def glyphs_on(page: PdfPage, sheet: Bounds, scene: Scene) -> Glyphs:
    """The page's characters, with those that a viewer does not show marked as hidden."""
    glyphs, hidden = Glyphs(sheet), list[int]()
    for number in range(scene.passes):
        scene.show([number])
        if suspects := add_text(glyphs, page, scene):
            hidden += hidden_among(suspects, page, sheet, scene, number)
    glyphs.hide(hidden)
    if scene.passes > 1 and hidden:
        glyphs.sort(scene.drawing_order())
    elif scene.passes > 1:  # PDFium finds the spaces better in the whole text
        scene.show(range(scene.passes))
        add_text(glyphs := Glyphs(sheet), page, scene)
    return glyphs


def add_text(glyphs: Glyphs, page: PdfPage, scene: Scene) -> list[Suspect]:
    with closing(page.get_textpage()) as text:
        return glyphs.add(text.raw, scene.suspects)


class View:
    """Renders a part of a page, unturned."""

    def __init__(self, page: PdfPage, sheet: Bounds, box: Bounds) -> None:
        self._page, self._sheet = page, sheet
        self._left, self._top = max(box[0], sheet[0]), min(box[1], sheet[1])
        width, height = max(min(box[2], sheet[2]) - self._left, 1), max(self._top - max(box[3], sheet[3]), 1)
        self.scale = min(SCALE, math.sqrt(MOST_PIXELS / (width * height)))
        self._size = math.ceil(width * self.scale), math.ceil(height * self.scale)

    def render(self) -> "Image":
        left, top, right, bottom = self.pixels_of(self._sheet)
        unturned = -self._page.get_rotation() // 90 % 4
        with closing(PdfBitmap.new_native(*self._size, raw.FPDFBitmap_BGRx)) as bitmap:
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, *self._size)
            raw.FPDF_RenderPageBitmap(
                bitmap, self._page, left, top, right - left, bottom - top, unturned, raw.FPDF_ANNOT
            )
            picture: Image = bitmap.to_pil().convert("RGB")
            return picture

    def pixels_of(self, box: Bounds) -> Pixels:
        left, top, right, bottom = box
        x, y, scale = self._left, self._top, self.scale
        return (
            round((left - x) * scale),
            round((y - top) * scale),
            round((right - x) * scale),
            round((y - bottom) * scale),
        )

    def part(self, picture: "Image", box: Pixels) -> "Image":
        """Without what lies outside the picture."""
        width, height = self._size
        left, top = min(max(box[0], 0), width), min(max(box[1], 0), height)
        return picture.crop((left, top, max(min(box[2], width), left), max(min(box[3], height), top)))


def hidden_among(suspects: list[Suspect], page: PdfPage, sheet: Bounds, scene: Scene, number: int) -> Iterator[int]:
    """`number` is that of the scene's pass."""
    from PIL import ImageChops  # few pages need it

    for group in groups_of(suspects):
        view = View(page, sheet, around(group))
        scene.show([])
        background = view.render()
        scene.show([number], only_suspects=True)
        changes = ImageChops.difference(background, view.render()).point(IS_SEEN)
        is_unchanged = not changes.getbbox()
        for word in words_of(group):
            if not (word[0].is_transcript and has_ink(word, view, background)):
                yield from (glyph.at for glyph in word if is_unchanged or not is_painted(glyph, view, changes))


def groups_of(suspects: list[Suspect]) -> list[list[Suspect]]:
    """Rendering takes time by area, so runs of suspects that lie far apart are rendered apart, if they are few."""
    groups = [suspects[:1]]
    for last, glyph in pairwise(suspects):
        if abs(glyph.box[1] - last.box[1]) > FAR:
            groups.append([])
        groups[-1].append(glyph)
    return groups if len(groups) <= MOST_GROUPS else [suspects]


def around(suspects: list[Suspect]) -> Bounds:
    lefts, tops, rights, bottoms = zip(*(glyph.box for glyph in suspects), strict=True)
    return min(lefts) - 1, max(tops) + 1, max(rights) + 1, min(bottoms) - 1


def words_of(suspects: list[Suspect]) -> Iterator[list[Suspect]]:
    word = suspects[:1]
    for glyph in suspects[1:]:
        if glyph.starts_word or glyph.at > word[-1].at + 1 or abs(glyph.box[0] - word[-1].box[0]) > FAR:
            yield word
            word = []
        word.append(glyph)
    yield word


def is_painted(glyph: Suspect, view: View, changes: "Image") -> bool:
    """PDFium may move a character up or down by a pixel, to make it sharper."""
    left, top, right, bottom = view.pixels_of(glyph.box)
    columns, rows = view.part(changes, (left, top - 1, max(right, left + 1), bottom + 1)).getprojection()
    least = LEAST_SHOWN * view.scale
    return sum(columns) > least * glyph.width and sum(rows) > least * glyph.height


def has_ink(word: list[Suspect], view: View, background: "Image") -> bool:
    """Whether the page shows anything where a text layer has this word. Its letters are placed only roughly."""
    inked = 0
    for glyph in word:
        left, top, right, bottom = view.pixels_of(glyph.box)
        margin = (bottom - top) // 4 if len(word) > 1 else 0
        shades = view.part(background, (left, top + margin, right, bottom - margin)).convert("L").tobytes()
        inked += max(shades, default=0) - min(shades, default=0) > BLANK
    return 3 * inked > len(word)
