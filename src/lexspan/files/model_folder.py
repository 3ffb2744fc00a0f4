"""A saved model: a folder with a JSON manifest beside its weights."""

import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from lexspan.text.errors import ModelError

# The newest of each kind. A kind's loader is given the version, and opens every earlier one.
FORMAT_VERSIONS = {
    "fast": 3,
    "crf": 1,
    "bilstm-crf": 1,
    "transformer": 1,
    "evidence": 2,
    "fast-evidence": 2,
    "categories": 1,
}
MANIFEST = "manifest.json"
LITTER = (".ds_store", "thumbs.db", "desktop.ini")  # what a file manager leaves in a folder that it shows


class Workplace(NamedTuple):
    folder: Path  # for the weights
    checkpoint: Path
    device: str | None


def read_manifest(folder: Path) -> dict[str, Any]:
    """The manifest, once the files that it lists are known to be whole."""
    path = folder / MANIFEST
    try:
        if not path.is_file():
            cause = f"not a model folder: it has no {MANIFEST}" if folder.exists() else "no such folder"
            raise ModelError(f"{folder}: {cause}")
        match manifest := json.loads(path.read_bytes()):
            case {"kind": str(kind)} if kind not in FORMAT_VERSIONS:
                raise ModelError(f"{folder}: unknown kind of model {kind!r}; a newer lexspan may open it")
            case {"kind": str(kind), "format_version": int(version)} if version > FORMAT_VERSIONS[kind]:
                raise ModelError(
                    f"{path}: format version {version} is newer than this lexspan reads "
                    f"({FORMAT_VERSIONS[kind]}); upgrade lexspan"
                )
            case {"format_version": int(version), "kind": str(), "files": dict(files)} if version > 0:
                for name, expected in files.items():
                    if Path(name).name != name or checksum(folder / name) != expected:
                        raise ModelError(f"{folder / name}: damaged: its checksum is not the manifest's")
                return dict(manifest)
        raise ModelError(f"{path}: damaged: it needs 'format_version', 'kind' and 'files'")
    except json.JSONDecodeError as error:
        raise ModelError(f"{path}:{error.lineno}: damaged: {error.msg}") from error
    except (ValueError, RecursionError) as error:
        raise ModelError(f"{path}: damaged: {error}") from error
    except OSError as error:
        raise ModelError(f"{error.filename}: {error.strerror}") from error


def write_manifest(folder: Path, facts: Mapping[str, Any]) -> None:
    files = {path.name: checksum(path) for path in files_in(folder)}
    manifest = {"format_version": FORMAT_VERSIONS[facts["kind"]], **facts, "files": files}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")


@contextmanager
def new_model_folder(folder: Path) -> Iterator[Path]:
    """An empty folder that takes the place of `folder` if the block succeeds."""
    from tempfile import TemporaryDirectory  # slow to import, and splitting never needs it

    check_replaceable(folder)
    target = folder.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=f".{target.name}.", dir=target.parent) as scratch:
        draft = Path(scratch, "new")
        draft.mkdir()
        yield draft
        check_replaceable(folder)  # again: training takes long enough for files to appear
        if target.exists():
            target.rename(Path(scratch, "old"))
        draft.rename(target)


def check_replaceable(folder: Path) -> None:
    """Only an earlier model may be replaced, and only if nothing else would go with it."""
    names = {path.name for path in files_in(folder)} if folder.exists() else set()
    if MANIFEST in names:
        names -= {MANIFEST, *read_manifest(folder)["files"]}
    if names:
        raise ModelError(f"{folder}: holds {min(names)}, which is no part of a model; choose another folder")


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not is_litter(path))


def is_litter(path: Path) -> bool:
    """Whether the operating system left this file, as macOS does with .DS_Store and ._NAME."""
    return path.is_file() and (path.name.lower() in LITTER or path.name.startswith("._"))


def checksum(path: Path) -> str:
    if not path.is_file():
        raise ModelError(f"{path}: missing from the model")
    crc = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            crc = zlib.crc32(block, crc)
    return f"crc32:{crc:08x}"
