"""What a character has in either game."""

from pydantic import Field, NonNegativeInt

from rules.gear import Inventory
from rules.model import State
from rules.names import Name


class Person(State):
    name: Name
    credits: NonNegativeInt = 0
    debt: NonNegativeInt = 0
    inventory: Inventory = Field(default_factory=Inventory)
