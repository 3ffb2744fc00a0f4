"""A base class for options that are declared as in a dataclass. That module would slow down `import lexspan`."""

from collections.abc import Mapping
from typing import Any, Self, dataclass_transform


@dataclass_transform(kw_only_default=True)
class Options:
    """Each annotated attribute of a subclass is a keyword of its constructor, and its value is the default."""

    def __init__(self, **options: Any) -> None:
        self.__dict__ = options

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """Picks its options from among other values, such as a command's arguments or a request's fields."""
        return cls(**options_in(values, cls))

    def replace(self, **options: Any) -> Self:
        return type(self)(**vars(self) | options)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"


def options_in(values: Mapping[str, Any], kind: type) -> dict[str, Any]:
    """Those of the values that the class declares."""
    declared = {name for base in kind.__mro__ for name in getattr(base, "__annotations__", ())}
    return {name: value for name, value in values.items() if name in declared}
