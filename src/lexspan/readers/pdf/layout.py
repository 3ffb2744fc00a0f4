"""From the lines of a PDF's pages to its blocks."""

import re
from itertools import chain, pairwise

from lexspan.readers.drafts import Draft
from lexspan.readers.pdf.columns import columns_of
from lexspan.readers.pdf.furniture import remove_running_lines
from lexspan.readers.pdf.hyphens import Spelling
from lexspan.readers.pdf.line import Line, rows_of, usual_size
from lexspan.readers.pdf.margins import put_before_their_lines, take_margin_numbers
from lexspan.readers.pdf.notes import DIGITS, LOWERED, MARK, Notes, tie
from lexspan.readers.pdf.pages import Page
from lexspan.readers.pdf.paragraphs import LINE, PARAGRAPH, Paragraph, gap_after, is_contents, paragraphs_of
from lexspan.readers.pdf.scans import tidy_scan
from lexspan.text.letters import pattern_of
from lexspan.text.markers import LONGEST_HEADING, STOP, ends_in_pause, is_heading
from lexspan.text.number_words import INSERTED
from lexspan.text.plain import kind_and_number

LARGER = 1.08  # times the body's size of type, in a heading
DEEPEST_HEADING = 6
PARAGRAPH_NUMBER = re.compile(r"\d+[a-z]*(?= )")
RAISED_NUMBER = re.compile(rf"([{DIGITS}]+(?:{pattern_of(INSERTED)}\b)?) ?")


def drafts_of(pages: list[Page]) -> list[Draft]:
    """The blocks in reading order: the body, then the text that lies sideways, then the footnotes."""
    for page in pages:
        if page.is_recognised:
            tidy_scan(page)
    paragraph_numbers = take_margin_numbers(pages)
    remove_running_lines(pages)
    put_before_their_lines(paragraph_numbers, pages)
    size = usual_size(chain.from_iterable(page.lines for page in pages))
    notes, lines = Notes(size), []
    for page in pages:
        lines += notes.body_of(page, columns_of(rows_of(page.lines)))
    join_continued_tables(lines)
    paragraphs = list(paragraphs_of(lines))
    body = [draft_of(paragraph) for paragraph in paragraphs]
    set_headings(body, paragraphs, size)
    body += map(draft_of, paragraphs_of(sideways_lines(pages)))
    footnotes = [footnote_of(note) for note in notes.notes]
    spelling = Spelling(draft.text for draft in body + footnotes)
    for draft in body + footnotes:
        spelling.unwrap(draft)
    tie(footnotes, body)
    return body + footnotes


def join_continued_tables(lines: list[Line]) -> None:
    """A table goes on at the top of the next page or column, if the rows there have as many cells."""
    for above, row in pairwise(lines):
        if row.opens_table and above.is_row and (row.page > above.page or row.y < above.y):
            row.opens_table = row.text.count("\t") != above.text.count("\t")


def sideways_lines(pages: list[Page]) -> list[Line]:
    """The lines that lie sideways. A stamp that is on several pages is given once."""
    first_pages: dict[str, int] = {}
    lines = [line for page in pages for line in page.sideways]
    for line in lines:
        line.edge = line.right
    return [line for line in lines if first_pages.setdefault(line.text, line.page) == line.page]


def draft_of(paragraph: Paragraph) -> Draft:
    first = paragraph[0][1]
    if number := RAISED_NUMBER.match(first.text):  # it counts the paragraph, and is no footnote's mark
        first.text = f"{number[1].translate(LOWERED)} {first.text[number.end() :]}".rstrip()
    pieces, length, page_starts = [], 0, [(0, first.page)]
    for gap, line in paragraph:
        if line.page != page_starts[-1][1]:
            page_starts.append((length + len(gap), line.page))
        pieces.append(gap + (line.text[:-1].replace("\xad", "") + line.text[-1] if "\xad" in line.text else line.text))
        length += len(pieces[-1])
    draft = Draft("".join(pieces), page_starts=page_starts)
    if is_contents(paragraph[-1][1]):
        draft.kind = "contents"
    elif first.is_row:
        draft.kind, draft.opens_table = "table_row", first.opens_table
    elif (number or first.numbered) and (figure := PARAGRAPH_NUMBER.match(draft.text)):
        draft.kind, draft.number = "list_item", figure[0]
    elif (len(paragraph) == 1 or first.numbered) and MARK.search(first.text):  # as in "Art. 5² Rent"
        draft.kind, draft.number = kind_and_number(MARK.sub(" ", draft.text).strip() or draft.text)
    return draft


def footnote_of(lines: list[Line]) -> Draft:
    gaps = ["", *(gap_after(lines, at).replace(PARAGRAPH, LINE) for at in range(len(lines) - 1))]
    draft = draft_of(list(zip(gaps, lines, strict=True)))
    draft.kind = "footnote"
    return draft


def set_headings(drafts: list[Draft], paragraphs: list[Paragraph], body_size: float) -> None:
    """Mark the short paragraphs in bold or large type as headings. If their sizes differ, the largest has level 1."""
    headings = []
    for draft, paragraph in zip(drafts, paragraphs, strict=True):
        line, text = paragraph[0][1], draft.text
        stands_out = line.size > LARGER * body_size or (line.bold and paragraph[-1][1].bold)
        if (
            stands_out
            and draft.kind not in ("table_row", "contents")
            and not line.is_aside
            and len(text) <= LONGEST_HEADING
        ):
            is_sentence = STOP.search(text) and not is_heading(text)
            if any(map(str.isalpha, text)) and not (is_sentence or ends_in_pause(text) or text[0].islower()):
                headings.append((draft, round(line.size)))
    sizes = sorted({size for _, size in headings}, reverse=True)
    for draft, size in headings:
        draft.kind = "heading"
        if sizes[0] > LARGER * body_size:
            draft.level = min(sizes.index(size) + 1, DEEPEST_HEADING)
