"""Things that characters carry, in either game. Each holds a copy of its definition, so it outlives a house rule."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from rules.dice.formula import Formula
from rules.model import Data, Source, State
from rules.names import Name


class Goods(Data):
    """`traits` are the words that rules look for, such as "night-vision" or "optic"."""

    name: Name
    cost: NonNegativeInt = 0
    source: Source = "house"
    traits: tuple[str, ...] = ()


class Weapon(Goods):
    """`length` orders weapons for close quarters, from 0 (a knife) to 5 (heavy). No magazine means no ammunition."""

    kind: Literal["weapon"] = "weapon"
    damage: Formula
    range_class: str
    skill: str
    magazine: NonNegativeInt = 0
    length: NonNegativeInt = 0


class Armour(Goods):
    kind: Literal["armour"] = "armour"
    rating: NonNegativeInt
    slot: Literal["body", "head", "shield"] = "body"


class Equipment(Goods):
    kind: Literal["equipment"] = "equipment"


Gear = Annotated[Weapon | Armour | Equipment, Field(discriminator="kind")]


class Arm(State):
    """A carried weapon. `spares` counts full magazines by type of ammunition."""

    weapon: Weapon
    loaded: NonNegativeInt = 0
    ammunition: str = "standard"
    spares: dict[str, NonNegativeInt] = Field(default_factory=dict)


class Stack(State):
    gear: Annotated[Armour | Equipment, Field(discriminator="kind")]
    count: int = Field(default=1, ge=1)
    worn: bool = False


class Inventory(State):
    """The first of `arms` is the weapon in hand."""

    arms: list[Arm] = Field(default_factory=list)
    stacks: list[Stack] = Field(default_factory=list)

    def add(self, gear: Gear, count: int = 1, *, spares: int = 0, equip: bool = False) -> None:
        """A weapon comes loaded. Armour is put on if asked, or if nothing is worn there."""
        if isinstance(gear, Weapon):
            for _ in range(count):
                magazines = {"standard": spares} if gear.magazine and spares else {}
                arm = Arm(weapon=gear, loaded=gear.magazine, spares=magazines)
                self.arms.insert(0 if equip else len(self.arms), arm)
            return
        stack = next((stack for stack in self.stacks if stack.gear == gear), None)
        if stack:
            stack.count += count
        else:
            self.stacks.append(stack := Stack(gear=gear, count=count))
        if isinstance(gear, Armour) and (equip or not self.worn(gear.slot)):
            self.wear(stack)

    def take(self, stack: Stack, count: int = 1) -> None:
        stack.count -= count
        if stack.count <= 0:
            self.stacks.remove(stack)

    def wear(self, stack: Stack) -> None:
        for other in self.stacks:
            if isinstance(other.gear, Armour) and isinstance(stack.gear, Armour) and other.gear.slot == stack.gear.slot:
                other.worn = other is stack

    def worn(self, slot: str) -> Armour | None:
        for stack in self.stacks:
            if stack.worn and isinstance(stack.gear, Armour) and stack.gear.slot == slot:
                return stack.gear
        return None

    def with_trait(self, trait: str) -> Stack | None:
        """Equipment that is carried, or armour that is worn, with that trait."""
        for stack in self.stacks:
            if trait in stack.gear.traits and (stack.worn or isinstance(stack.gear, Equipment)):
                return stack
        return None
