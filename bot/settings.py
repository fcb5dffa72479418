"""The host's settings, from the environment or else from `.env` in the current folder."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import load_dotenv

from rules.errors import Refusal

# A variable that each of these hosts sets. Unless a volume is mounted, they start every deploy with an empty disk.
_WIPING_HOSTS = {
    "DYNO": "Heroku or Dokku",
    "RAILWAY_PROJECT_ID": "Railway",
    "FLY_APP_NAME": "Fly.io",
    "RENDER": "Render",
    "KOYEB_APP_NAME": "Koyeb",
    "K_SERVICE": "Cloud Run",
}
_WHERE_TOKENS_ARE = "from the Bot page at https://discord.com/developers/applications"
REJECTED_TOKEN = f"Discord rejected the token: get a new one {_WHERE_TOKENS_ARE} and put it in DISCORD_TOKEN."


@dataclass(frozen=True)
class Settings:
    """`wiped_by` names the host, if it may wipe the database's disk."""

    database: Path
    token: str = field(repr=False)
    replica: str = field(repr=False)
    wiped_by: str

    def require_token(self) -> str:
        if not self.token:
            raise Refusal(f"DISCORD_TOKEN is not set: put your bot's token, {_WHERE_TOKENS_ARE}, in .env.")
        if not (self.token.isascii() and self.token.isprintable()) or " " in self.token:
            raise Refusal(f"DISCORD_TOKEN holds more than a token: copy it again {_WHERE_TOKENS_ARE}.")
        return self.token

    def require_lasting_storage(self) -> None:
        if self.wiped_by and not self.replica:
            raise Refusal(
                f"{self.wiped_by} wipes its disk, which would lose every campaign. Set JUMPDECK_REPLICA_URL, "
                "or put JUMPDECK_DATABASE on a mounted volume and set JUMPDECK_DISK_IS_PERSISTENT=1."
            )


def load() -> Settings:
    try:
        # Notepad may start the file with a byte-order mark.
        load_dotenv(".env", encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError):
        raise Refusal("The .env file cannot be read: save it as UTF-8 text that this user may open.") from None
    return read(os.environ)


def read(environment: Mapping[str, str]) -> Settings:
    def value(name: str) -> str:
        return environment.get(name, "").strip().strip("\"'")

    persistent = value("JUMPDECK_DISK_IS_PERSISTENT").lower()
    host = next((host for name, host in _WIPING_HOSTS.items() if value(name)), "This host" if persistent else "")
    return Settings(
        database=Path(value("JUMPDECK_DATABASE") or "jumpdeck.db").expanduser(),
        token=value("DISCORD_TOKEN").removeprefix("Bot "),
        replica=value("JUMPDECK_REPLICA_URL"),
        wiped_by="" if persistent in ("1", "true", "yes") else host,
    )
