from lexspan.readers.pdf.drawings import Bounds
from lexspan.readers.pdf.glyphs import Glyphs
from lexspan.readers.pdf.scene import Scene

def glyphs_on(page: object, sheet: Bounds, scene: Scene) -> Glyphs: ...
