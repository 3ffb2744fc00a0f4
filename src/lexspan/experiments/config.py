"""Reads an experiment's TOML file."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from lexspan.core.errors import InputError
from lexspan.core.inputs import decode
from lexspan.sentences.baselines import BASELINES
from lexspan.sentences.kinds import KINDS
from lexspan.sentences.training import settings_for

Group = list[str]  # of languages or of kinds of document; empty for all
Seeds = Annotated[list[int], Field(min_length=1)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class System(Strict):
    """A kind of model with its settings."""

    model_config = ConfigDict(extra="allow")
    kind: str | None = None  # by default, its own name
    seeds: Seeds | None = None


class Table(Strict):
    title: str
    systems: Annotated[list[str], Field(min_length=1)]
    train_languages: Annotated[list[Group], Field(min_length=1)] | Literal["same"] = [[]]
    train_kinds: Annotated[list[Group], Field(min_length=1)] = [[]]
    test_languages: Group = []
    test: str = "test"
    speed: bool = False


class Config(Strict):
    title: str = "Results"
    data: str | None = None
    seeds: Seeds = [0]
    timings: Annotated[int, Field(ge=1)] = 1
    keep_models: bool = True
    systems: dict[str, System] = {}
    tables: Annotated[list[Table], Field(min_length=1)]

    def kind_of(self, name: str) -> str:
        return self.systems.get(name, System()).kind or name

    def settings_of(self, name: str) -> list[Any]:
        """One for each seed that makes a difference."""
        system = self.systems.get(name, System())
        options = system.model_extra or {}
        each = (settings_for(self.kind_of(name), {"seed": seed} | options) for seed in system.seeds or self.seeds)
        return list(dict.fromkeys(each))

    @model_validator(mode="after")
    def check_systems(self) -> Self:
        listed = {name for table in self.tables for name in table.systems}
        if unused := self.systems.keys() - listed:
            raise ValueError(f"the system {min(unused)!r} has settings, but no table lists it")
        for name in sorted(listed):
            if name in BASELINES and name not in self.systems:
                continue
            if self.kind_of(name) not in KINDS:
                choices = ", ".join(KINDS if name in self.systems else [*KINDS, *BASELINES])
                raise ValueError(f"the system {name!r} is none of {choices}")
            self.settings_of(name)
        return self


def read_config(path: Path) -> Config:
    try:
        return Config.model_validate(tomllib.loads(decode(path.read_bytes(), str(path))))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: broken TOML: {error}") from error
    except ValidationError as error:
        fault = max(error.errors(), key=lambda fault: fault["type"] == "extra_forbidden")  # a misspelling comes first
        keys = [str(key + 1 if isinstance(key, int) else key) for key in fault["loc"] if "[" not in str(key)]
        cause = "no such key" if fault["type"] == "extra_forbidden" else fault["msg"].removeprefix("Value error, ")
        raise InputError(": ".join(filter(None, [str(path), ".".join(keys), cause]))) from error
