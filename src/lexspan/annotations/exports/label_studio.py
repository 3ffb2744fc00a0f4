"""Label Studio's JSON, in which each task has its data and its annotations."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from lexspan.annotations.exports.entries import ID, Entry, Mark, Refusal, choice, first_name, group_in, objects_in
from lexspan.files.records import Record, whole

if TYPE_CHECKING:
    from lexspan.annotations.exports.pages import Page

AUTHORS = "lexspan_annotators"  # in an exported task's data: who made each annotation, by its id
PATH = re.compile(r"/(?:data|storage-data)/.*|[a-z][a-z\d-]*://\S+|\S*/\S+\.(?:txt|html?|pdf|json)")


def wrote(fields: dict[str, Any]) -> bool:
    return isinstance(fields.get("data"), dict)


class Targets:
    """Works out which field of a task's data each span was marked in.

    A result names only a tag of the labelling configuration, which is not exported. So the field is the one in which
    that tag's stored texts are found.
    """

    def __init__(self, tasks: Iterable[Record]) -> None:
        self.names: dict[str, None] = {}  # of the tags that have spans, in order
        self.of_html: set[str] = set()  # those of them that show a page
        self._fits: Counter[tuple[str | None, str]] = Counter()  # by tag, or None for all, and field
        for task in tasks:
            strings = strings_in(task)
            for annotation in annotations_of(task):
                for result in objects_in(annotation, "result", "result"):
                    if "start" in (value := value_of(result)):
                        self._count(target_of(result), value, strings)

    def _count(self, target: str, value: dict[str, Any], strings: dict[str, str]) -> None:
        self.names[target] = None
        if is_in_page(value):
            self.of_html.add(target)
        stored = value.get("text")
        if isinstance(stored, str) and (line := re.split(r"\\n|[\r\n]", stored.strip())[0]):
            for key, text in strings.items():
                fit = 3 if text.startswith(line, whole(value["start"])) else 2 if line in text else 0
                self._fits.update({(target, key): fit, (None, key): fit})

    def key_for(self, target: str | None, strings: dict[str, str]) -> str:
        def likelihood(key: str) -> tuple[int, ...]:
            return self._fits[target, key], key == target, self._fits[None, key], key == "text", len(strings[key])

        return max(strings, key=likelihood)

    def is_path(self, key: str, text: str) -> bool:
        return bool(PATH.fullmatch(text)) and not self._fits[None, key]


def entries(tasks: Sequence[Record], author: str) -> Iterator[Entry | Refusal]:
    users = (annotation.fields.get("completed_by") for task in tasks for annotation in annotations_of(task))
    emails = {str(user["id"]): user.get("email") for user in users if isinstance(user, dict) and "id" in user}
    targets = Targets(tasks)
    for task in tasks:
        strings, data = strings_in(task), task.fields["data"]
        results = [x for annotation in annotations_of(task) for x in objects_in(annotation, "result", "result")]
        names: list[str | None] = [*targets.names] or [*map(target_of, results)] or [None]
        texts = {key: strings[key] for key in (targets.key_for(name, strings) for name in names)}
        if paths := [text for key, text in texts.items() if targets.is_path(key, text)]:
            yield Refusal(task.place, f"the export holds a path, {paths[0]!r:.80}, and no text")
            continue
        pages = {key: page_of(texts[key]) for key in {targets.key_for(name, texts) for name in targets.of_html}}
        seen = texts | {key: page.text for key, page in pages.items()}
        for number, text in enumerate(seen.values()):
            listing = Entry(text, id=data.get(ID, task.fields.get("id")), group=group_in(data))
            for key, noun in ("predictions", "prediction"), ("drafts", "draft"):
                if number == 0 and isinstance(task.fields.get(key), list):
                    listing.left_out[noun] += len(task.fields[key])
            yield listing
        for annotation in annotations_of(task):
            if annotation.fields.get("was_cancelled") or annotation.fields.get("skipped"):
                yield Entry(text, left_out=Counter(["cancelled annotation"]))
                continue
            name = annotator_of(annotation, task, emails) or author
            by_key = {key: Entry(text, name, partial=bool(task.fields.get("partial"))) for key, text in seen.items()}
            for result in objects_in(annotation, "result", "result"):
                key = targets.key_for(target_of(result), texts)
                add(by_key[key], result, pages.get(key))
            yield from by_key.values()


def annotations_of(task: Record) -> Iterator[Record]:
    return objects_in(task, "completions" if "completions" in task.fields else "annotations", "annotation")


def annotator_of(annotation: Record, task: Record, emails: dict[str, Any]) -> str | None:
    """The annotation's author.

    Label Studio credits an uploaded one to the uploader, so our export's list comes first.
    """
    fields, authors = annotation.fields, task.fields["data"].get(AUTHORS)
    if isinstance(authors, dict) and (name := first_name(authors.get(str(fields.get("import_id", fields.get("id")))))):
        return name
    user = fields.get("completed_by")
    if isinstance(user, dict):
        return first_name(user.get("email"), user.get("id"))
    return first_name(emails.get(str(user)), user)


def strings_in(task: Record) -> dict[str, str]:
    data = task.fields.get("data")
    fields = data if isinstance(data, dict) else {}
    if not (strings := {key: value for key, value in fields.items() if isinstance(value, str) and key != ID}):
        raise task.error("the task holds no text")
    return strings


def target_of(result: Record) -> str:
    return str(result.fields.get("to_name"))


def value_of(result: Record) -> dict[str, Any]:
    value = result.fields.get("value")
    return value if isinstance(value, dict) else {}


def is_in_page(value: dict[str, Any]) -> bool:
    """Whether a span was marked in HTML. Its start is then an XPath; in a dialogue, it is a paragraph's number."""
    return "startOffset" in value and isinstance(start := value.get("start"), str) and start[:1] in "/"


def page_of(source: str) -> "Page":
    from lexspan.annotations.exports.pages import Page  # lxml is slow to import

    return Page(source)


def add(entry: Entry, result: Record, page: "Page | None") -> None:
    value = value_of(result)
    lists = {key: some for key, some in value.items() if isinstance(some, list)}
    if span_keys := [key for key in lists if key.endswith("labels")]:
        labels = lists[span_keys[0]] or [None]
        if page:
            entry.marks += [page.mark(result.place, label, value) for label in labels]
            return
        is_plain = span_keys == ["labels"] and "startOffset" not in value  # the others count within a paragraph
        pieces = [(value.get("start"), value.get("end")) if is_plain else (None, None)]
        entry.marks += [Mark(result.place, label, pieces, value.get("text")) for label in labels]
    elif "start" not in value and ("choices" in lists or "taxonomy" in lists):
        leaves = [path[-1] for path in lists.get("taxonomy", []) if isinstance(path, list) and path]
        entry.marks += [choice(result.place, label) for label in lists.get("choices", leaves)]
    else:
        entry.left_out["result that is not a span or a choice"] += 1
        entry.partial = entry.partial or "start" in value
