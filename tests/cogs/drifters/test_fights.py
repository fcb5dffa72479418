import pytest

from db.records.character import Character
from rules.cepheus.catalogue import Catalogue
from tests.drifters import drifter
from tests.fights import battle
from tests.harness import file_of
from tests.sheets import BOOK


def armed(*args, weapon="Assault rifle", **values):
    made = drifter(*args, **values)
    made.inventory.add(BOOK[Catalogue].named(weapon), spares=2)
    return made


async def fight(game, sheet, npc="Militia Defender"):
    """The drifter is up, and then the NPC."""
    await game.give(game.ann, sheet)
    await game.run(game.gm, "combat start")
    game.rng.load(1, 1)
    return await game.run(game.gm, "combat add", npc=npc)


@pytest.mark.parametrize(
    ("species", "readiness", "faces", "number"),
    [("Human", "on-watch", (4, 4, 5), 11 + 1), ("Human", "surprised", (2,), 5), ("Felina", "surprised", (2, 3), 7)],
)
async def test_initiative_is_savvy_on_watch_and_willpower_when_surprised(campaign, species, readiness, faces, number):
    await campaign.give(campaign.ann, drifter(species=species, Savvy=3, Willpower=1))
    campaign.rng.load(*faces)
    await campaign.run(campaign.gm, "combat start", readiness=readiness)
    assert (await battle(campaign)).combatants[0].initiative == number


async def test_a_drifter_shoots_is_shot_and_keeps_the_wounds(campaign):
    game = campaign
    await fight(game, armed(skills={"Firearms": 1}, Might=3, ranged_defense=1))
    game.rng.load(4, 2, 1, 1, 2, 3, 3, 3)
    seen = await game.run(game.ann, "combat attack", target="militia")
    assert "Davan hits Militia Defender for 11 damage" in seen.text
    assert "1 basic, 1 upgraded, 1 boon, 2 difficulty (Aim)" in seen.text
    game.rng.load(6, 6, 1, 1, 1)
    seen = await game.run(game.gm, "combat attack", target="Davan")
    assert "after 2 Resistance: Wounded" in seen.text
    await game.run(game.gm, "combat end")
    davan = await game.sheet("Davan")
    assert (davan.wounds > 0, davan.inventory.arms[0].loaded) == (True, 29)


@pytest.mark.parametrize(("defense", "verb"), [("melee_defense", "hits"), ("ranged_defense", "misses")])
async def test_only_ranged_defense_spoils_a_shot(campaign, defense, verb):
    await fight(campaign, drifter(**{defense: 3}))
    campaign.rng.load(4, 5)
    seen = await campaign.run(campaign.gm, "combat attack", attacker="militia", target="Davan")
    assert f"{verb} Davan" in seen.text


@pytest.mark.parametrize(("species", "bane"), [("Human", "2 bane"), ("Felina", "1 bane")])
async def test_cover_and_dim_light_are_bane_dice_and_low_light_eyes_removes_one(campaign, species, bane):
    await fight(campaign, armed(species=species))
    await campaign.run(campaign.gm, "combat zone", name="Opposition", cover="medium", light="dim")
    assert f"2 difficulty, {bane}" in (await campaign.run(campaign.ann, "combat attack", target="militia")).text


async def test_impact_tolerance_works_once_and_is_ready_again_after_the_fight(campaign):
    await fight(campaign, drifter(species="Dhoran"))
    for _ in range(2):
        await campaign.run(campaign.gm, "combat damage", target="Davan", amount=4, armour=True, impact=True)
    await campaign.run(campaign.gm, "combat end")
    davan = await campaign.sheet("Davan")
    assert (davan.wounds, davan.used) == (5, [])


async def test_a_drifter_with_no_points_left_is_down_until_the_gm_says_otherwise(campaign):
    await fight(campaign, drifter())
    seen = await campaign.run(campaign.gm, "combat damage", target="Davan", amount=30, stamina_only=True)
    assert "Down" in seen.text
    await campaign.run(campaign.gm, "combat set", target="Davan", stamina=5, lifeblood=10)
    davan = await campaign.sheet("Davan")
    assert (davan.strain, davan.wounds) == (7, 2)


async def test_suppression_is_only_for_334_characters(campaign):
    await fight(campaign, armed())
    assert (await campaign.run(campaign.ann, "suppress zone", zone="Opposition")).refused("only in 334")


async def test_a_drifter_is_made_equipped_fights_advances_and_moves_to_another_server(game):
    await game.start(game="void-drifters")
    await game.run(game.ann, "chargen quick", name="Vex", career="Gunner")
    await game.run(game.ann, "gear buy", item="Pistol")
    await game.run(game.gm, "combat start")
    await game.run(game.gm, "combat add", npc="Militia Defender")
    assert "stand-in dice" in (await game.run(game.gm, "combat attack", attacker="Vex", target="Militia")).text
    await game.run(game.gm, "combat end")
    await game.run(game.gm, "advance award", xp=15)
    await game.run(game.ann, "advance buy", skill="Gunnery")
    vex = await game.sheet("Vex")
    assert (vex.skills["Gunnery"], vex.inventory.arms[0].loaded) == (3, 14)
    file = await file_of(await game.run(game.ann, "character export"))
    other = game.env.create_guild()
    await game.run(
        other.add_member(game.ann.user), "character import", where=other.create_text_channel("new"), file=file
    )
    assert [each.sheet for each in await game.store.draft(other.id).find(Character)] == [vex]


async def test_a_drifter_is_nobodys_buddy_or_leader(campaign):
    await fight(campaign, armed())
    await campaign.run(campaign.gm, "combat add", npc="Militia", name="Guide", side="Crew")
    assert (await campaign.run(campaign.gm, "team buddy", who="Guide", buddy="Davan")).refused("only in 334")
    assert (await campaign.run(campaign.gm, "team leader", who="Davan")).refused("only in 334")
