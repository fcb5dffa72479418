"""Every use of simcord's private names. simcord is pinned exactly because of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any


def hurry(env: Any) -> None:
    """Wait 1 ms instead of 51 for the bot to fall idle after each action."""
    env._settle_internal = partial(env._settle_internal, idle=0.001)


async def _no_wait(*_: object, **__: object) -> None:
    pass


@contextmanager
def without_settling(env: Any) -> Iterator[None]:
    """Deliver actions without waiting for their answers, so that they overlap."""
    settle, env._settle_internal = env._settle_internal, _no_wait
    try:
        yield
    finally:
        env._settle_internal = settle


def is_hasty(env: Any) -> bool:
    return env._settle_internal is _no_wait
