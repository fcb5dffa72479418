"""What play does to a character's body and nerves. Pools are kept as losses, so they follow END when it changes."""

from pydantic import NonNegativeInt

from rules.model import State


class Health(State):
    stamina_lost: NonNegativeInt = 0
    lifeblood_lost: NonNegativeInt = 0
    unconscious: bool = False
    dead: bool = False


class Stress(State):
    """`threshold` is set only where a stat block prints one of its own."""

    points: NonNegativeInt = 0
    permanent: NonNegativeInt = 0
    threshold: int | None = None
