"""What a sentence experiment's file may say."""

from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from lexspan.experiments.grid import Grid, Names, Seeds, Strict
from lexspan.sentences.baselines import BASELINES
from lexspan.sentences.kinds import KINDS
from lexspan.sentences.training import settings_for

Group = list[str]  # of languages or of kinds of document; empty for all


class System(Strict):
    """A kind of model with its settings."""

    model_config = ConfigDict(extra="allow")
    kind: str | None = None  # by default, its own name
    seeds: Seeds | None = None


class Table(Strict):
    title: str
    systems: Names
    train_languages: Annotated[list[Group], Field(min_length=1)] | Literal["same"] = [[]]
    train_kinds: Annotated[list[Group], Field(min_length=1)] = [[]]
    test_languages: Group = []
    test: str = "test"
    speed: bool = False


class Config(Grid):
    timings: Annotated[int, Field(ge=1)] = 1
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
