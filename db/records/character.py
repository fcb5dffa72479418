"""A player's character."""

from typing import Annotated

from pydantic import Field

from db.record import Record
from rules.cepheus.sheet import Sheet
from rules.drifters.sheet import Drifter
from rules.errors import Refusal
from rules.model import GAME_NAMES

AnySheet = Annotated[Sheet | Drifter, Field(discriminator="game")]

NOTES_LENGTH = 4000
Notes = Annotated[str, Field(max_length=NOTES_LENGTH)]


def out_of_the_fight(sheet: AnySheet) -> AnySheet:
    """A copy without the conditions that a fight has put on it, which nothing elsewhere would ever lift."""
    copy = sheet.model_copy(deep=True)
    if isinstance(copy, Sheet):
        copy.conditions = [each for each in copy.conditions if not each.from_fight]
    return copy


class Character(Record):
    """Its stamp moves when its owner chooses it: their active character is the one with the latest stamp.

    `deals` counts its payments. A button that pays carries the count, so that it works once. A retired character is
    archived. `offer` is the member who may accept it as their own, and `offer_is_gms` means that its owner
    did not make that offer.
    """

    kind = "character"

    sheet: AnySheet
    notes: Notes = ""
    has_portrait: bool = False
    deals: int = 0
    offer: int | None = None
    offer_is_gms: bool = False

    @property
    def label(self) -> str:
        return self.sheet.name

    @property
    def portrait_id(self) -> str:
        return f"{self.id}p"

    @property
    def ledger_id(self) -> str:
        return f"{self.id}l"

    @property
    def cepheus(self) -> Sheet:
        """The sheet, for a rule that only 334 Cepheus has."""
        if not isinstance(self.sheet, Sheet):
            game = GAME_NAMES[self.sheet.game]
            raise Refusal(f"{self.label} is a {game} character, and that rule exists only in 334 Cepheus.")
        return self.sheet
