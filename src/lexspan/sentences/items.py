"""The reading convention's rule for a line that ends in a semicolon or colon."""

from lexspan.text.markers import ends_in_pause, marker_at

WIDEST_WRAP = 130  # a longer line is a whole paragraph
OPENING_QUOTES = "\"'“‘«„"


def ends_sentence(text: str, pause: int, end: int, following: int, breaks: int) -> bool:
    """Whether a line that ends in a semicolon or colon also ends its sentence.

    That sign is at `pause`, and a word such as "and" may follow it up to `end`. After `breaks` line breaks, the next
    line starts at `following`.
    """
    word = text[pause + 1 : end].strip()
    if word and not ends_in_pause(f"; {word}"):
        return False
    if opens_item(text, following):
        return True
    ends_paragraph = breaks > 1 or (end > WIDEST_WRAP and len(text[end - WIDEST_WRAP : end].splitlines()) == 1)
    return text[pause] == ";" and ends_paragraph and text[following].isupper()


def opens_item(text: str, start: int) -> bool:
    """Whether a list item starts here. "30 days", "§ 5" and "p. 12" do not count, as a line wrap may put them first."""
    marker = marker_at(text, start + (text[start] in OPENING_QUOTES))
    if not marker or marker.division:
        return False
    if marker.frame == "." and marker.numeral.isalpha():
        return not text[marker.text_start : marker.text_start + 1].isdigit()
    return bool(marker.frame) or not marker.numeral or "." in marker.numeral or marker.numeral[-1] in "°º"
