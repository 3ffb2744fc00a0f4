"""A place in a text, without the text."""

Offsets = tuple[int, int]  # the start and the end, in code points


def past_spaces(text: str, offset: int) -> int:
    while text[offset : offset + 1].isspace():
        offset += 1
    return offset
