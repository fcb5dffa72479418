"""Questions that interrupt the fight. Each has a default, so that nobody's absence stalls it."""

from collections.abc import Callable

from rules.combat.scene import Scene
from rules.combat.state import Choice

Resolver = Callable[[Scene, Choice, str], None]

_RESOLVERS: dict[str, Resolver] = {}


def resolves(kind: str) -> Callable[[Resolver], Resolver]:
    """Name the rule that carries out the answer to choices of that kind."""
    return lambda resolver: _RESOLVERS.setdefault(kind, resolver)


def ask(scene: Scene, choice: Choice) -> None:
    """It waits until someone next acts or passes, or else to the end of its `through_round`."""
    scene.battle.choices.append(choice)


def interrupt(scene: Scene, choice: Choice) -> None:
    """Ask it ahead of any question that can wait, since the tracker has buttons for only the first."""
    scene.battle.choices.insert(0, choice)


def answer(scene: Scene, choice: Choice, option: str) -> None:
    scene.battle.choices.remove(choice)
    _RESOLVERS[choice.kind](scene, choice, option)


def take_defaults(scene: Scene, round_ending: int = 0) -> None:
    for choice in list(scene.battle.choices):
        due = choice.through_round is None or choice.through_round <= round_ending
        if due and choice in scene.battle.choices:
            answer(scene, choice, choice.options[0])
