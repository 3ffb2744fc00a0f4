"""Tells which pages have pictures that may hold text, by the pictures' sizes and places."""

from lexspan.readers.pdf.line import Line
from lexspan.readers.pdf.pages import Page

# Shares of the page:
SCAN = 0.5  # of its area that a scan covers, at least
NARROWEST = 0.3  # of its width: a narrower picture is an emblem or a signature
MARGIN, LETTERHEAD = 0.1, 0.25  # of its height
LONGEST_STAMP = 200  # characters that a court may have added to a scan


def is_scan(page: Page) -> bool:
    """Whether it has pictures, and hardly any text."""
    if not page.pictures:
        return False
    length = sum(len(line.text) for line in body_of(page))
    return not length or (is_mostly_pictures(page) and length < LONGEST_STAMP)


def may_picture_text(page: Page) -> bool:
    """Whether it is a scan, or has a wide picture that is neither a letterhead nor a footer."""
    if not page.pictures:
        return False
    first_line = min((line.y for line in body_of(page)), default=0)
    for left, top, right, bottom in page.pictures:
        is_letterhead = bottom < min(first_line, LETTERHEAD * page.height)
        if right - left > NARROWEST * page.width and not is_letterhead and top < (1 - MARGIN) * page.height:
            return True
    return is_mostly_pictures(page) or is_scan(page)


def is_mostly_pictures(page: Page) -> bool:
    area = sum((right - left) * (bottom - top) for left, top, right, bottom in page.pictures)
    return area > SCAN * page.width * page.height


def body_of(page: Page) -> list[Line]:
    return [line for line in page.lines if MARGIN * page.height < line.y < (1 - MARGIN) * page.height]
