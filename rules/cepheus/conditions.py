"""Named things that help or hinder a character's checks."""

from collections.abc import Collection

from rules.model import State


class Condition(State):
    """`applies` lists the skills, characteristics and kinds of check (such as "attack") that it touches, or "all".

    One with a `when` depends on the story, so a check mentions it and leaves the choice to the table.
    """

    name: str
    applies: tuple[str, ...] = ("all",)
    dm: int = 0
    boon: bool = False
    bane: bool = False
    when: str = ""

    def touches(self, tags: Collection[str]) -> bool:
        return any(tag == "all" or tag in tags for tag in self.applies)
