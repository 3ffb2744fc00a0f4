"""A place in a text, without the text."""

Offsets = tuple[int, int]  # the start and the end, in code points
