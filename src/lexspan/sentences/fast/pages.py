"""What printing and copying do to a text: wraps, page furniture and stray spaces. None of it ends a sentence."""

import re
from random import Random

from lexspan.sentences.fast.layouts import Change, Passage, unwrap
from lexspan.text.letters import CAPITAL

SPACE = re.compile(r"(?<=\S) (?=\S)")
BETWEEN_WORDS = re.compile(r"(?<=[^\W\d_]|,) (?=\w)")
BEFORE_NUMBER = re.compile(r"(?<=[^\W\d_]{3}) (?=\(?\d|\(\w\))")
BEFORE_CAPITAL = re.compile(rf"(?<=[^\W\d_]{{2}}) (?={CAPITAL})")
CITED = re.compile(r"(?<=\w )\(([^()\n;]{6,40}\d[^()\n;]{0,12})([);])")
NAME = re.compile(rf"\b{CAPITAL}[^\W\d_]{{3,}}\b")


def add_furniture(passage: Passage, random: Random) -> Passage:
    """Inserts a page's header or footer. Inside a sentence it is part of it; between two, each line is a sentence."""
    index = random.randrange(len(passage))
    (sentence, gap), apart = passage[index], random.choice(["\n\n", "\n\n", "\n\n\n", "\n", "\n\n" + " " * 30])
    lines = furniture(NAME.findall(" ".join(text for text, _ in passage)) or ["Agreement"], random)
    places = list(BETWEEN_WORDS.finditer(sentence, 20, len(sentence) - 15))
    if places and random.random() < 0.6:
        place = random.choice(places).start()
        paged = [(apart.join([sentence[:place], *lines, sentence[place + 1 :]]), gap)]
    else:
        paged = [(line, apart) for line in [sentence, *lines]]
    return passage[:index] + paged + passage[index + 1 :]


def furniture(names: list[str], random: Random) -> list[str]:
    page, title = random.randint(1, 60), " ".join(random.choices(names, k=random.randint(1, 4)))
    number = random.choice(["{}", "{}", "{}", "-{}-", "- {} -", "Page {}", "Page {} of 61", "A-{}", "[{}]", "{}/61"])
    date = f"{random.randint(1, 12)}/{random.randint(1, 28)}/{random.randint(1995, 2030)}"
    header = random.choice(
        [title, title.upper(), f"{title} {date}", f"{random.choice(names)}: {title.upper()}, {date}"]
    )
    rule = random.choice("--_=*") * random.choice([10, 40, 80])
    chances = [(number.format(page), 0.8), ("<PAGE>", 0.2), (rule, 0.2), (header, 0.35)]
    return [line for line, chance in chances if random.random() < chance]


def wrap_exactly(passage: Passage, random: Random) -> Passage:
    """Fills each line up to a fixed width, and keeps the paragraph breaks."""
    width, column = random.randint(55, 100), 0
    wrap = "\n" + " " * random.choice([0, 0, 0, 0, 5, 10])
    sentences, wrapped = unwrap(passage, random), []
    for (sentence, gap), (following, _) in zip(sentences, [*sentences[1:], ("", "")], strict=True):
        pieces = [*re.split(r"(\s+)", sentence), gap, *following.split(maxsplit=1)[:1]]
        for i in range(1, len(pieces) - bool(following), 2):
            column += len(pieces[i - 1]) + len(pieces[i])
            if "\n" not in pieces[i] and pieces[i] and column + len("".join(pieces[i + 1 : i + 2])) > width:
                pieces[i] = wrap
            if "\n" in pieces[i]:
                column = len(pieces[i].rpartition("\n")[2])
        *words, gap = pieces[:-1] if following else pieces
        wrapped.append(("".join(words), gap))
    return wrapped


def break_once(passage: Passage, random: Random) -> Passage:
    """Adds one line break before a number or a capital, where it looks most like the end of a sentence."""
    index = random.randrange(len(passage))
    sentence, gap = passage[index]
    places = list(random.choice([BEFORE_NUMBER, BEFORE_CAPITAL]).finditer(sentence))
    if not places or not sentence.endswith("."):
        return passage
    place = random.choice(places).start()
    return [*passage[:index], (f"{sentence[:place]}\n{sentence[place + 1 :]}", gap), *passage[index + 1 :]]


def break_at_links(passage: Passage, random: Random) -> Passage:
    """Puts the citations in brackets on lines of their own, as some converters from HTML do with links."""
    return [(CITED.sub(r"(\n\1\n\2", sentence), gap) for sentence, gap in passage]


def flatten(passage: Passage, random: Random) -> Passage:
    """Replaces line breaks with spaces, as in text from HTML. Only a longer run of spaces shows a paragraph's end."""
    between = " " * random.choice([3, 3, 5, 7])
    return [
        (re.sub(r"\s*\n\s*", "  ", sentence), between if "\n" in gap and random.random() < 0.8 else gap)
        for sentence, gap in passage
    ]


def justify(passage: Passage, random: Random) -> Passage:
    share, widths = random.choice([0.03, 0.1, 0.4]), random.choice([[2], [2, 2, 2, 3], [2, 2, 8]])

    def widen(space: re.Match[str]) -> str:
        return " " * random.choice(widths) if random.random() < share else " "

    return [(SPACE.sub(widen, sentence), gap) for sentence, gap in passage]


CHANGES: list[tuple[float, Change]] = [
    (0.12, add_furniture),
    (0.3, wrap_exactly),
    (0.1, break_once),
    (0.04, break_at_links),
    (0.05, flatten),
    (0.05, justify),
]
