"""The enums of `tilir.ir`, which imports them on first use: `enum` is slow to import."""

from enum import Enum, IntEnum


class DiagnosticSeverity(Enum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"
    REMARK = "remark"


class WalkOrder(IntEnum):
    PRE_ORDER = 0
    POST_ORDER = 1


class WalkResult(IntEnum):
    ADVANCE = 0
    INTERRUPT = 1
    SKIP = 2


class PassDisplayMode(IntEnum):
    LIST = 0
    PIPELINE = 1
