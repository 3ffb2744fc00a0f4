"""What holds whatever the weights say. A mistake here would spoil many paths, and training sees too few such cases."""

from lexspan.outline.tree.candidates cimport After, Before, CandidateC, Kind, Place, ReadingC
from lexspan.outline.tree.moves cimport Move, Node, Path, Relation, is_second_paragraph, moves_from, step_of
from lexspan.outline.tree.steps cimport Step, extends

cdef enum:
    DEEPEST = 16  # levels of units that the file does not count
    LONGEST_HEAD = 250  # characters from one division's number to the next, where only headings stand between them
    LONGEST_QUOTATION = 3000  # that is never closed


cdef inline int possible_moves(Move* moves, const Path* path, const CandidateC* candidate, int reading) noexcept:
    """As `moves_from`, but within the parent that the file states, or that the last heading calls for."""
    cdef int i, j, count = moves_from(moves, path, candidate, reading)
    for i in range(count if candidate.stated_parent >= 0 else 0):
        if moves[i].parent and moves[i].parent.candidate.start == candidate.stated_parent:
            for j in range(i + 1):
                moves[j].times_open -= moves[i].times_open  # only what is open within the stated parent counts
            if not candidate.is_child:
                return i + 1
            moves[0] = moves[i]
            return 1
    return 1 if must_descend(&moves[0]) else count


cdef inline bint is_allowed(const Move* move) noexcept:
    cdef const CandidateC* own = move.candidate
    cdef const ReadingC* reading = move.reading
    if own.is_counted:
        return not move.times_open  # this always leaves the outermost move
    if move.parent != NULL and move.parent.depth >= DEEPEST:
        return False
    if reading.kind == Kind.ANNEX and move.last_of_style and has_same_number(move.last_of_style.candidate, own):
        return False  # its name again, at the head or foot of a page
    if move.parent and move.parent.reading.kind == Kind.ANNEX and goes_on_with_body(move):
        return False
    if reading.rank > 0 and own.has_frame and own.before == Before.SMALL_WORD and own.place > Place.LINE_START:
        if own.after in (After.LINE_END, After.PARAGRAPH_END) and not is_next_article(move):
            return False  # it ends a sentence, as in "set out in Exhibit D."
    if reading.kind in (Kind.SECTION, Kind.ARTICLE) and move.sibling and move.sibling.reading.kind == Kind.GROUP:
        return False  # an article ends no chapter
    if reading.kind == Kind.ARTICLE and move.sibling and move.sibling.reading.kind == Kind.SECTION:
        if move.closed_kind <= Kind.ARTICLE and move.last_of_style and step_of(move) <= Step.CARRIED:
            return False  # nor a section whose articles it follows
    if is_group(reading) and reading.starts_list and move.sibling and is_group(move.sibling.reading):
        if reading.rank > move.sibling.reading.rank or (move.parent and not move.last_of_style):
            return False  # a first section lies within the open chapter, though articles stand between them
    if is_outer_group(move):
        return False
    if reading.kind == Kind.ARTICLE and move.parent and move.parent.reading.kind == Kind.NAMED_ITEM:
        if move.parent.candidate.place > Place.LINE_START:
            return False  # a wrap put "Absatz 1" at the start of a line, and it is no group of articles
    if reading.kind == Kind.NAMED_ITEM and move.sibling and move.sibling.reading.kind == Kind.ARTICLE:
        if not reading.starts_list and own.after == After.SENTENCE:
            return False  # "Stk. 2." is a paragraph of the article, whose first has no number
    if reading.rank:
        return not move.times_open  # no article stands within an article
    if move.sibling != NULL and move.sibling.reading.rank > 0 and own.after == After.SMALL_LETTER:
        return False  # an item of a sentence ends no article
    if move.sibling != NULL and move.sibling.reading.kind == Kind.GROUP and move.closed_kind <= Kind.ARTICLE:
        return False  # nor does a plain number end a chapter of articles
    if move.times_open and not can_nest_again(move):
        return False
    if own.readings[0].starts_list and not reading.starts_list and step_of(move) > Step.FEW_MISSING:
        return False  # "(i)" is the ninth letter only after the letters before it
    if own.is_like_initial and own.place > Place.LINE_START:  # it is a unit only in sequence
        return step_of(move) in (Step.NEXT, Step.INSERTED, Step.ONE_MISSING, Step.FIRST, Step.SECOND)
    return True


cdef inline bint is_next_article(const Move* move) noexcept:
    """Whether it is the first article or the next, and is printed like the last. A long heading may stand above it."""
    cdef const Node* earlier = move.last_of_style
    if move.reading.kind != Kind.ARTICLE or move.candidate.place != Place.AFTER_FULL_LINE:
        return False
    if earlier == NULL:
        return move.last == NULL and move.reading.starts_list
    is_alike = earlier.candidate.look == move.candidate.look and earlier.candidate.after == move.candidate.after
    return is_alike and step_of(move) == Step.NEXT


cdef inline bint is_outer_group(const Move* move) noexcept:
    """Whether an excerpt that opens with "Title 2" has come to its first part, "Part 3", which cannot lie within it."""
    if not is_group(move.reading) or move.reading.starts_list or move.last_of_style or move.sibling == NULL:
        return False
    if move.parent == NULL or not is_group(move.parent.reading) or move.parent.reading.starts_list:
        return False
    return move.reading.rank < move.parent.reading.rank or move.parent.reading.kind == Kind.SECTION


cdef inline bint goes_on_with_body(const Move* move) noexcept:
    """Whether it is the body's next clause or article. An annex that stands between two of those was only mentioned."""
    cdef const Node* earlier = move.last_of_style
    if earlier == NULL or step_of(move) != Step.NEXT:
        return False
    if not move.reading.rank:
        return earlier.parent == NULL
    while earlier.parent:
        earlier = earlier.parent
    return move.reading.kind == Kind.ARTICLE and earlier.reading.kind != Kind.ANNEX


cdef inline bint can_nest_again(const Move* move) noexcept:
    """Whether a list can lie within one of its own style, as in "(a)(1)(a)". Else it is that list starting again.

    It can do so once, where the last unit itself leads into it. With no other style between them, that takes a colon.
    """
    if move.times_open > 1:
        return False
    if move.relation == Relation.SIBLING:  # the inner list goes on, unless the outer one does
        return move.parent.reading.style != move.reading.style or step_of(move) <= Step.CARRIED
    if move.parent.reading.style == move.reading.style:
        if move.candidate.before != Before.COLON or not move.reading.starts_list:
            return False
    return move.candidate.paragraphs == move.last.candidate.paragraphs


cdef inline bint has_same_number(const CandidateC* first, const CandidateC* second) noexcept:
    cdef const ReadingC* one = first.readings
    cdef const ReadingC* other = second.readings
    is_same_value = one.series == other.series and one.count == other.count == 1 and one.parts[0] == other.parts[0]
    return is_same_value and first.look == second.look


cdef inline bint must_descend(const Move* move) noexcept:
    """Whether a division of a new style follows at once on the heading of another. `move` puts it under that one."""
    cdef const Node* last = move.last
    if not last or not is_in_body(move.reading.kind) or move.times_open:
        return False
    if move.candidate.start - last.candidate.text_start > LONGEST_HEAD:
        return False
    if last.reading.kind in (Kind.SECTION, Kind.NAMED_ITEM):
        if move.reading.rank < last.reading.rank and move.reading.kind != Kind.ARTICLE:
            if last.candidate.has_frame or not move.reading.starts_list:  # a German "Abschnitt 1" holds "Titel 1"
                return False
        return move.candidate.before != Before.STOP or (last.candidate.has_frame and move.reading.kind == Kind.ARTICLE)
    return last.reading.kind == Kind.GROUP


cdef inline bint is_plain_division(const CandidateC* own) noexcept:
    """Whether it is a line such as "Article 5" or "Chapter 2: Duties", which is hardly ever anything else."""
    cdef int kind = own.readings[0].kind
    cdef bint may_be_quoted = own.open_quote and own.start - own.open_quote < LONGEST_QUOTATION
    if own.place > Place.AFTER_FULL_LINE or not is_in_body(kind) or may_be_quoted:
        return False
    if own.after in (After.LINE_END, After.PARAGRAPH_END):
        return kind in (Kind.GROUP, Kind.ARTICLE) and (own.place <= Place.LINE_START or not own.has_frame)
    if own.place == Place.AFTER_FULL_LINE and own.before != Before.STOP:
        return False
    if kind == Kind.ARTICLE and own.is_title_last:  # "5 § Lagen", where a reference would go on in small letters
        return own.before in (Before.STOP, Before.TITLE_LINE)
    return own.after in (After.ALL_CAPITALS, After.SHORT_LINE, After.RUN_IN_TITLE)


cdef inline bint shares_line_with_article(const Move* move) noexcept:
    """Whether it is a first paragraph right after the number that opens its line, as in "Art. 5. 1. The tenant"."""
    cdef const CandidateC* own = move.candidate
    if own.place != Place.AFTER_MARKER or move.parent == NULL or move.parent.candidate + 1 != own:
        return False
    is_first = move.reading.starts_list and own.has_frame and own.after != After.SMALL_LETTER
    return is_first and move.parent.reading.kind == Kind.ARTICLE and move.parent.candidate.place <= Place.LINE_START


cdef inline int line_in_sequence(const Move* move) noexcept:
    """How plainly it opens a line in sequence, from 0 to 4."""
    cdef const CandidateC* own = move.candidate
    if own.open_quote:
        return 0
    if shares_line_with_article(move):
        return 4
    if own.place > Place.LINE_START:
        return 0
    if move.relation != Relation.SIBLING:
        if is_second_paragraph(move) and own.before == Before.STOP:
            return 4  # it may be the article's only one with a number
        if not (move.parent and move.reading.starts_list and extends(move.parent.reading, move.reading)):
            return 0
        return 0 if own.after == After.SMALL_LETTER else 4 if own.before == Before.TITLE_LINE else 2  # "2.1" within 2
    if not (own.has_frame or move.reading.rank):
        return 0
    cdef Step step = step_of(move)
    if step == Step.INSERTED and own.count == 1:  # "2A" after 2. But "aa)" may as well open a list within "a)"
        return 3
    cdef const CandidateC* previous = move.sibling.candidate
    if step == Step.NEXT and previous.place == Place.AFTER_MARKER and own.before == Before.STOP:
        return 3  # "2." after "Art. 5. 1.", though it is not laid out like it
    is_next_line = move.sibling == move.last and previous.place <= Place.LINE_START and previous.paragraphs == own.paragraphs
    return is_next_line and step == Step.NEXT


cdef inline bint is_under_plain_group(const Move* move) noexcept:
    """Whether it is an article right below a heading such as "II. Duties", whose number names no division."""
    cdef const CandidateC* own = move.candidate
    if move.reading.kind != Kind.ARTICLE or move.parent == NULL or move.parent != move.last or move.parent.reading.rank > 0:
        return False
    cdef const CandidateC* group = move.parent.candidate
    if own.place > Place.AFTER_FULL_LINE or group.place > Place.AFTER_FULL_LINE or own.before in (Before.STOP, Before.COLON):
        return False
    is_headed = group.after in (After.SHORT_LINE, After.ALL_CAPITALS, After.LINE_END, After.PARAGRAPH_END)
    is_in_sequence = move.last_of_style == NULL or step_of(move) <= Step.CARRIED
    return is_headed and is_in_sequence and own.start - group.text_start <= LONGEST_HEAD


cdef inline bint opens_named_group(const Move* move) noexcept:
    """Whether it is an article or a first group right below a heading such as "Section 4". Each confirms the other."""
    cdef const CandidateC* own = move.candidate
    if move.parent == NULL or move.parent.candidate + 1 != own or not is_group(move.parent.reading):
        return False
    if move.reading.kind != Kind.ARTICLE and not (is_group(move.reading) and move.reading.starts_list):
        return False
    cdef const CandidateC* group = move.parent.candidate
    if own.place > Place.AFTER_FULL_LINE or group.place > Place.AFTER_FULL_LINE or group.before == Before.SMALL_WORD:
        return False
    if move.parent.previous == NULL and group.start > LONGEST_HEAD:
        return False  # or it would pay to skip the articles before it
    return own.before != Before.COLON and not own.open_quote and own.start - group.text_start <= LONGEST_HEAD


cdef inline bint is_group(const ReadingC* reading) noexcept:
    return reading.kind in (Kind.GROUP, Kind.SECTION)


cdef inline bint is_in_body(int kind) noexcept:
    """Whether it names a division of a law's body, and no annex or closing provision."""
    return kind in (Kind.GROUP, Kind.SECTION, Kind.ARTICLE, Kind.NAMED_ITEM)
