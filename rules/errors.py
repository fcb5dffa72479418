"""The one error that users see."""

from collections.abc import Callable
from typing import ParamSpec

P = ParamSpec("P")


class Refusal(Exception):
    """Something that cannot be done. The message is plain text: the cause, then what would work."""


def allowed(require: Callable[P, object], *args: P.args, **options: P.kwargs) -> bool:
    """Whether a rule that changes nothing would let that pass."""
    try:
        require(*args, **options)
    except Refusal:
        return False
    return True
