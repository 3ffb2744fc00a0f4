"""What a sentence experiment's file may say."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field

from lexspan.experiments.grid import Grid, Names, System
from lexspan.files.validation import Strict, checked
from lexspan.pipeline.kinds import KINDS
from lexspan.pipeline.training import settings_for
from lexspan.sentences.baselines import BASELINES

Group = list[str]  # of languages or of kinds of document; empty for all


class KindOfSystem(System):
    kind: str | None = None  # by default, its own name


class Table(Strict):
    title: str
    systems: Names
    train_languages: Annotated[list[Group], Meta(min_length=1)] | Literal["same"] = field(default_factory=lambda: [[]])
    train_kinds: Annotated[list[Group], Meta(min_length=1)] = field(default_factory=lambda: [[]])
    test_languages: Group = field(default_factory=list)
    test: str = "test"
    speed: bool = False


class Config(Grid, kw_only=True):
    timings: Annotated[int, Meta(ge=1)] = 1
    tables: Annotated[list[Table], Meta(min_length=1)]

    def system(self, name: str) -> KindOfSystem:
        return checked(self.systems.get(name, {}), KindOfSystem, f"systems.{name}")

    def kind_of(self, name: str) -> str:
        return self.system(name).kind or name

    def settings_of(self, name: str) -> list[Any]:
        """The training settings for each seed. A kind that draws no random numbers gets only one."""
        system = self.system(name)
        options = system.settings_in(self.systems.get(name, {}))
        each = (settings_for(self.kind_of(name), {"seed": seed} | options) for seed in system.seeds or self.seeds)
        return list(dict.fromkeys(each))

    def __post_init__(self) -> None:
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
