from lexspan.readers.pdf.drawings import Bounds

class Glyphs:
    turn: int
    def __init__(self, text_page: object, page_box: Bounds) -> None: ...
