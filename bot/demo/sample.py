"""The demo's server, and the campaign that it starts with."""

from simcord import Env, MemberActor


class Sample:
    """A GM and two players in one channel. Their ids are the same on every run, so the database still knows them."""

    def __init__(self, env: Env) -> None:
        # Ids are counted within a millisecond, and the first has given out one for each command that the bot has.
        env.backend.advance_clock(1)
        guild = env.create_guild("Jumpdeck demo")
        self.channel = guild.create_text_channel("table", topic="Type / to see the commands")
        self.gm, *self.players = (self._seat(guild.add_member(env.create_user(name))) for name in ("GM", "Ann", "Bob"))

    @staticmethod
    def _seat(member: MemberActor) -> MemberActor:
        # Asking for a DM channel makes it, and that has to happen while ids are still predictable.
        assert member.user.dm_channel
        return member

    async def start_campaign(self) -> None:
        await self.gm.slash(self.channel, "campaign start", name="Tern's Luck")
