"""Finding what was prepared for one world, without parsing all that a campaign has saved."""

from db.reading import Records
from db.records.prep import Prep

_FOR_WORLD = """SELECT id FROM records WHERE server = ?1 AND kind = ?2 AND campaign = ?3 AND archived = 0
    AND instr(body, ?4) AND json_extract(body, '$.spread.setting.key') = ?4 ORDER BY stamp DESC"""


async def for_world(records: Records, campaign: str, key: str) -> list[Prep]:
    """Newest first."""
    rows = await records.readers.scan(_FOR_WORLD, records.server, Prep.kind, campaign, key)
    return list((await records.many(Prep, [record_id for (record_id,) in rows])).values())
