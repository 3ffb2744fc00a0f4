from lexspan.readers.pdf.drawings import Drawings
from lexspan.readers.pdf.glyphs import Glyphs
from lexspan.readers.pdf.line import Line

def pieces_of(glyphs: Glyphs, drawings: Drawings, page: int) -> tuple[list[Line], list[Line]]: ...
