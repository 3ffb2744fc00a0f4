"""Makes a user's text safe to show in a message or on a terminal."""


def printable(line: str) -> str:
    """Line breaks and control characters are shown as escapes, and any other white space as a space."""
    return "".join(x if x.isprintable() else " " if x in "\t\xa0\u2009\u202f" else repr(x)[1:-1] for x in line)
