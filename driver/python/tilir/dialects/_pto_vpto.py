"""Stand-ins for the ops and types that only ptoas's VPTO back end takes.

`ptodsl` looks them up as it is imported and while it builds any kernel, so only making one fails.
"""

from __future__ import annotations

from .._core import undeclared_pto_ops

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_TYPES = ("AlignType", "MaskType", "VRegType", "VMIMaskType", "VMIVRegType")


def vpto_message(name: str) -> str:
    """Why something of ptoas's modules cannot be used."""
    return f"'{name}' is for ptoas's VPTO back end, but Tilir has only the one for C++ (emitc)"


class _Op:
    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        raise NotImplementedError(vpto_message(f"pto.{type(self).__name__}"))


class _Type:
    def __init__(self, type: object) -> None:
        raise ValueError(vpto_message(f"pto.{self.__class__.__name__}"))

    @staticmethod
    def isinstance(type: object) -> bool:
        return False

    @classmethod
    def get(cls, *parameters: Any, **named: Any) -> NoReturn:
        raise NotImplementedError(vpto_message(f"pto.{cls.__name__}"))


def _letters(name: str) -> str:
    """What an op's name, its class and its function have in common."""
    return name.removeprefix("PTO").removesuffix("Op").lower().replace("_", "").replace(".", "")


def stand_in(name: str) -> type | None:
    """What stands for the class or the function that ptoas's module has under this name."""
    if name in _TYPES:
        return type(name, (_Type,), {})
    is_op = name.startswith(("VMI", "vmi_")) or _letters(name) in map(_letters, undeclared_pto_ops())
    return type(name, (_Op,), {}) if is_op else None
