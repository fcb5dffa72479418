"""Finding what was prepared for one world, without parsing all that a campaign has saved."""

from db.records.prep import Prep
from db.store import Store

_FOR_WORLD = """SELECT id FROM records WHERE server = ?1 AND kind = ?2 AND campaign = ?3 AND archived = 0
    AND instr(body, ?4) AND json_extract(body, '$.spread.setting.key') = ?4 ORDER BY stamp DESC"""


async def ids_for_world(store: Store, server: int, campaign: str, key: str) -> list[str]:
    """Newest first."""
    return [record_id for (record_id,) in await store.rows(_FOR_WORLD, server, Prep.kind, campaign, key)]
