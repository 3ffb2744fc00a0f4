"""Writes the files to train on. Usage: python assemble.py DATA OUTPUT_FOLDER [SHARE]

all.jsonl has everything, or a share of it. methods/ is the corpus of experiments/lay-methods.toml.
The questions and the contracts' clauses get their texts from the data folder, as this repository holds none of them.
"""

import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

import lexspan
from lexspan.annotations.annotated import Annotated, annotated_of
from lexspan.annotations.corpus import read_annotated, write_annotated
from lexspan.evidence.areas.tagger import NEAR_DEADLINE, POSSIBLE_DANGER
from lexspan.evidence.settings import ASKED
from lexspan.files.inputs import read_records
from lexspan.text.highlight import SAFETY

HERE = Path(__file__).parent
ALARMS = [SAFETY, POSSIBLE_DANGER, NEAR_DEADLINE]
CLAUSES = 100
WITH_SENTENCE = 0.15  # the share of the harmless stories that get one more sentence


def questions(data: Path) -> list[Annotated]:
    texts = {record.id: record.text for record in read_records(data / "evidence/lay_unlabelled.jsonl.gz")}
    records = list(read_records(HERE / "questions.jsonl"))
    for record in records:
        record.fields["text"] = texts[record.id]
    return list(map(annotated_of, records))


def lower_cased(question: Annotated) -> Annotated:
    """A second copy of a real text, which teaches more than a written one."""
    text = "".join(letter.lower()[0] for letter in question.text)  # "İ" would become two, and move the offsets
    return Annotated(f"{question.id}:lower", text, None, question.annotators, question.marks, {})


def clauses(data: Path, random: Random) -> list[Annotated]:
    """Clauses that name a time limit or an injury, as examples of what raises no alarm."""
    texts = [record.text for record in read_records(data / "evidence/cuad/train.jsonl.gz")]
    chosen = random.sample([x for x in texts if len(x) < 600 and re.search("days|death|injur|threat", x)], CLAUSES)
    return [Annotated(f"clause-{n}", x, None, ["model"], {}, {ASKED: ALARMS}) for n, x in enumerate(chosen, 1)]


def stories(random: Random) -> list[Annotated]:
    """Some get a stray sentence, of danger or not, so that the tagger finds one line of danger in any story."""
    written, sentences = read_annotated(HERE / "stories.jsonl"), read_annotated(HERE / "sentences.jsonl")
    for story in written:
        if story.marks.keys().isdisjoint(ALARMS) and random.random() < WITH_SENTENCE:
            language = story.other_fields["lang"]
            insert(random.choice([x for x in sentences if x.other_fields["lang"] == language]), story, random)
    return written


def insert(sentence: Annotated, story: Annotated, random: Random) -> None:
    at, added = random.choice(lexspan.split(story.text)).end, " " + sentence.text
    story.text = story.text[:at] + added + story.text[at:]
    for marks in story.marks.values():
        marks["model"] = [(a + len(added), b + len(added)) if a >= at else (a, b) for a, b in marks["model"]]
    for label in sentence.marks:
        story.add("model", label, [(at + 1, at + len(added.rstrip(".!?")))])


def excerpts(document: Annotated, random: Random) -> Iterator[Annotated]:
    """Its sentences that raise an alarm and, if nobody is in danger, one other.

    Without the latter, the tagger takes any sentence that starts in the middle of a story for danger.
    """
    sentences = [one for one in lexspan.split(document.text) if 25 <= len(one.text) <= 250]
    if len(sentences) < 2:
        return
    is_harmless = document.marks.keys().isdisjoint([SAFETY, POSSIBLE_DANGER])
    other = random.choice(sentences) if is_harmless else None
    for one in sentences:
        excerpt = Annotated(f"{document.id}:{one.start}", one.text, None, document.annotators, {}, {ASKED: ALARMS})
        for label in ALARMS:
            for name, spans in document.marks.get(label, {}).items():
                if inside := [(a - one.start, b - one.start) for a, b in spans if one.start <= a and b <= one.end]:
                    excerpt.add(name, label, inside)
        if excerpt.marks or one is other:
            yield excerpt


def assembled(data: Path, share: float) -> list[Annotated]:
    """A smaller share holds only requests that a larger one holds too. Their excerpts are drawn anew."""
    random = Random(0)

    def some(documents: list[Annotated]) -> list[Annotated]:
        return [document for document in documents if Random(document.id).random() < share]

    written, real = some(stories(random)), some(questions(data))
    cut = [excerpt for request in [*written, *real] for excerpt in excerpts(request, random)]
    short = [*read_annotated(HERE / "short.jsonl"), *read_annotated(HERE / "sentences.jsonl"), *clauses(data, random)]
    documents = [*written, *real, *map(lower_cased, real), *some(short), *cut]
    return list({document.text: document for document in documents}.values())


if __name__ == "__main__":
    data, output = Path(sys.argv[1]), Path(sys.argv[2])
    (output / "methods").mkdir(parents=True, exist_ok=True)
    write_annotated(assembled(data, float(sys.argv[3]) if len(sys.argv) > 3 else 1), output / "all.jsonl")
    write_annotated(questions(data), output / "methods/train.jsonl")
    shutil.copyfile(data / "evidence/lay_spans.jsonl.gz", output / "methods/test.jsonl.gz")
