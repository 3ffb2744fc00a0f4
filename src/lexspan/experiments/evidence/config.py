"""What an evidence experiment's file may say."""

from itertools import product
from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from lexspan.evidence.baselines import BASELINES
from lexspan.evidence.settings import PRESETS, Settings, settings_for
from lexspan.experiments.grid import Grid, Names, System
from lexspan.files.validation import Strict, checked

Gold = Literal["majority", "best-matched"]
BUILT_IN = (*PRESETS, *BASELINES)


class TunedSystem(System):
    """A system whose training settings may be lists of values, of which the best is chosen."""

    tune: Literal["each", "first"] = "each"  # whether to tune on each fold, or only on the first


class Table(Strict):
    title: str
    systems: Names
    gold: Annotated[list[Gold], Meta(min_length=1)] = field(default_factory=lambda: list(get_args(Gold)))
    compare: list[Annotated[list[str], Meta(min_length=2, max_length=2)]] = field(default_factory=list)


class Config(Grid, kw_only=True):
    folds: Annotated[int, Meta(ge=2)] | None = None
    tables: Annotated[list[Table], Meta(min_length=1)]

    @property
    def listed(self) -> list[str]:
        return list(dict.fromkeys(name for table in self.tables for name in table.systems))

    def system(self, name: str) -> TunedSystem:
        return checked(self.systems.get(name, {}), TunedSystem, f"systems.{name}")

    def seeds_of(self, name: str) -> list[int]:
        return list(dict.fromkeys(self.system(name).seeds or self.seeds))

    def candidates(self, name: str, seed: int) -> list[Settings]:
        """Every combination of the system's tuned settings."""
        options = ({"preset": name} if name in PRESETS else {}) | TunedSystem.settings_in(self.systems.get(name, {}))
        lists = [value if isinstance(value, list) and value else [value] for value in options.values()]
        return [settings_for(dict(zip(options, values, strict=True)) | {"seed": seed}) for values in product(*lists)]

    def __post_init__(self) -> None:
        for name, system in self.systems.items():
            if name not in self.listed:
                raise ValueError(f"the system {name!r} has settings, but no table lists it")
            if name in BASELINES:
                raise ValueError(f"{name!r} is a baseline, which has no settings")
            if "seed" in system:
                raise ValueError(f"the system {name!r} has a seed; give it a list under 'seeds'")
        for name in self.listed:
            if name not in (*self.systems, *BUILT_IN):
                raise ValueError(f"the system {name!r} has no settings and is none of {', '.join(BUILT_IN)}")
            for seed in self.seeds_of(name):
                self.candidates(name, seed)
        for table in self.tables:
            if unlisted := {name for pair in table.compare for name in pair} - set(table.systems):
                raise ValueError(f"the table {table.title!r} compares {min(unlisted)!r}, but does not list it")
