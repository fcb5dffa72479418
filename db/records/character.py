"""A player's character."""

from typing import Annotated

from pydantic import Field

from db.record import Record
from rules.cepheus.sheet import Sheet
from rules.drifters.sheet import Drifter
from rules.errors import Refusal
from rules.model import GAME_NAMES

AnySheet = Annotated[Sheet | Drifter, Field(discriminator="game")]


class Character(Record):
    """Its stamp moves when its owner chooses it: their active character is the one with the latest stamp."""

    kind = "character"

    sheet: AnySheet

    @property
    def label(self) -> str:
        return self.sheet.name

    @property
    def cepheus(self) -> Sheet:
        """The sheet, for a rule that only 334 Cepheus has."""
        if not isinstance(self.sheet, Sheet):
            game = GAME_NAMES[self.sheet.game]
            raise Refusal(f"{self.label} is a {game} character, and that rule exists only in 334 Cepheus.")
        return self.sheet
