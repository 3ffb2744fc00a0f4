"""A team's annotations from Python: import them, measure agreement, aggregate them and train on them."""

from collections.abc import Collection, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Literal, get_args

from lexspan.annotations import aggregation
from lexspan.annotations.annotated import Annotated
from lexspan.annotations.corpus import write_annotated
from lexspan.annotations.joining import SameName, Source, documents_of, join
from lexspan.annotations.votes import cases_of
from lexspan.models import Model, load
from lexspan.pipeline.training import train_tagger
from lexspan.render.agreement import Report
from lexspan.text.errors import InputError
from lexspan.text.extras import needs_extra

__all__ = ["Annotated", "aggregate", "agreement", "read", "train", "write"]


def read(
    *paths: str | PathLike[str],
    columns: Mapping[str, str] | None = None,
    same_name: SameName = "merge",
    offsets: Literal["code-points", "utf-16", "graphemes"] | None = None,
    reviewed: bool = False,
) -> list[Annotated]:
    """Import exports, tables and annotated data, from files or folders. Each refusal is logged as a warning.

    Args:
        columns: A table's own titles, as in {"text": "Problem"}.
        same_name: Where an annotator's name is in several files: keep all their marks, let a later file's
            replace their earlier ones on a text, or take them for separate people.
        offsets: What they count, where an export does not store the marked text.
        reviewed: Whether suggestions that come back unchanged from doccano or brat count as votes.
    """
    from lexspan.annotations.exports.files import find_exports  # slow to import
    from lexspan.annotations.exports.placing import UNITS
    from lexspan.pipeline.importing import import_files

    if not paths or not all(isinstance(path, str | PathLike) for path in paths):
        raise InputError("read needs one or more paths, each as an argument of its own")
    _check("same_name", same_name, get_args(SameName))
    _check("offsets", offsets, [None, *UNITS])
    documents, _ = import_files(find_exports(map(Path, paths)), columns or {}, same_name, offsets, reviewed)
    return documents


def write(documents: Iterable[Annotated], path: str | PathLike[str]) -> None:
    """Save them as annotated JSON Lines."""
    write_annotated(_listed(documents), Path(path))


def agreement(documents: Iterable[Annotated], *, top: int = 10) -> Report:
    """The figures `overall`, by `labels` and by `annotators`, and the `top` of the `disputes`.

    A notebook shows it as the report.
    """
    with needs_extra("annotations", "measuring agreement"):
        from lexspan.annotations.agreement import agreement_of
    if not isinstance(top, int) or top < 0:
        raise InputError(f"top must be a whole number of 0 or more, not {top!r}")
    return Report(**vars(agreement_of(_joined(documents), top)))


def aggregate(
    documents: Iterable[Annotated],
    method: Literal["majority", "union", "weighted"] = "majority",
    *,
    keep_labels: Literal["any", "majority"] = "any",
) -> list[Annotated]:
    """The texts with one set of spans for each label, and the method as their one annotator.

    Args:
        keep_labels: Those that anybody chose, or only those of more than half of all who saw the text.
    """
    _check("method", method, list(aggregation.METHODS))
    _check("keep_labels", keep_labels, list(aggregation.KEPT_LABELS))
    return aggregation.aggregate(_joined(documents), method, keep_labels)


def train(
    documents: Iterable[Annotated],
    folder: str | PathLike[str],
    *,
    test: Iterable[Annotated] = (),
    device: str | None = None,
    **settings: Any,
) -> Model:
    """Train an evidence model, save it in the folder, and return it as `lexspan.load` would.

    Args:
        test: Scored for the folder's manifest. It plays no part in training.
        settings: Those of `lexspan train evidence`, such as `epochs=3`.
    """
    from lexspan.evidence.settings import settings_for

    chosen, documents = settings_for(settings), _joined(documents)
    if not any(cases_of(documents)):
        raise InputError("nobody has marked a span in these documents")
    train_tagger(chosen, [("documents", documents)], Path(folder), device=device, test=_joined(test))
    return load(Path(folder), device=device)


def _check(name: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def _listed(documents: Iterable[Annotated]) -> list[Annotated]:
    listed = list(documents) if isinstance(documents, Iterable) else [documents]
    if others := [document for document in listed if not isinstance(document, Annotated)]:
        raise InputError(f"expected the documents that read returns, not {type(others[0]).__name__}")
    return listed


def _joined(documents: Iterable[Annotated]) -> list[Annotated]:
    return documents_of(join([Source("documents", _listed(documents))]))
