"""Random play through the real bot. `JUMPDECK_FIGHTS=200 pytest tests/cogs/test_fight_machine.py` plays for longer."""

import asyncio
import os

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from db.records.character import Character
from db.records.fight import Fight
from rules.combat import turns
from rules.combat.bodies import Trooper
from rules.combat.scene import Scene
from rules.combat.templates import Templates
from tests.fights import rifleman
from tests.loaded_dice import loaded
from tests.sheets import BOOK

HIDDEN = "Lurker"
PICK = st.integers(0, 59)
ZONES = st.sampled_from(["Crew", "Opposition", "Room"])
AT_A_ZONE = [
    ("suppress zone", "attacker"),
    ("overwatch set", "attacker"),
    ("combat move", "who"),
    *((f"team {order}", "leader") for order in ("move", "maneuver", "bound", "enter")),
    *((f"explosive {task}", "who") for task in ("breach", "search", "detonate")),
]
ALONE = [
    ("combat reload", "who"),
    ("combat remove", "target"),
    ("combat reveal", "target"),
    ("team assist", "who"),
    ("explosive place", "who"),
    ("stress stim", "character"),
    *((f"medic {care}", "patient") for care in ("stabilise", "first-aid", "drag", "evacuate")),
    *((f"team {order}", "leader") for order in ("ambush", "position", "initiative", "stack")),
]


class Fighting(RuleBasedStateMachine):
    """Hypothesis runs in a thread of its own, and hands each interaction to the bot's loop."""

    def __init__(self, game, loop):
        super().__init__()
        self.game, self.loop = game, loop
        self.history = []

    def wait(self, action):
        return asyncio.run_coroutine_threadsafe(action, self.loop).result()

    async def new_channel(self):
        channel = self.game.guild.create_text_channel("fight")
        await self.game.env.settle()
        return channel

    def run(self, command, who=None, /, **options):
        return self.wait(self.game.run(who or self.game.gm, command, where=self.where, **options))

    def look(self):
        (fight,) = self.wait(self.game.stored(Fight, channel=self.where.id))
        characters = self.wait(self.game.stored(Character, campaign=fight.campaign))
        kept = {each.id: Trooper(sheet=each.sheet) for each in characters}
        self.scene, self.stored = Scene(BOOK, None, fight.battle, kept), [r.model_dump() for r in (fight, *characters)]

    def change(self, attempt):
        """A refusal must cost nothing, and anything else is remembered for undo."""
        before, seen = self.stored, self.wait(attempt)
        self.look()
        assert "went wrong" not in seen.text
        if self.stored != before:
            assert {"Next", "GM view"} & set(seen.buttons)
            self.history.append(before)
        self.revealed |= any(HIDDEN in who.name for who in self.scene.visible())
        return seen

    def do(self, command, /, **options):
        return self.change(self.game.run(self.game.gm, command, where=self.where, **options))

    def someone(self, pick):
        names = [who.name for who in self.scene.battle.combatants] or ["Nobody"]
        return names[pick % len(names)]

    @initialize(seed=st.integers(0, 999), pace=st.sampled_from(["live", "by-post"]))
    def start(self, seed, pace):
        game, self.revealed = self.game, False
        game.rng.seed(seed)
        self.where = self.wait(self.new_channel())
        self.run("campaign start", name="Trial", pace=pace)
        for player, name in ((game.ann, "Kade"), (game.bob, "Mira")):
            made = rifleman(
                name,
                ["Assault rifle", "Knife", "Mesh", "Frag grenade", "Satchel charge"],
                {"Slug Rifle": 1, "Tactics": 1},
            )
            self.wait(game.give(player, made, self.where))
        self.run("combat start")
        self.run("combat zone", name="Room", metres=6, enclosed=True, corner=True, cover="light")
        self.run("combat add", npc="Insurgent", count=2)
        self.run("combat add", npc="Mercenary", name=HIDDEN, hidden=True)
        self.look()

    @rule(npc=st.sampled_from(list(BOOK[Templates].templates)), count=st.integers(1, 3), zone=ZONES)
    def add(self, npc, count, zone):
        self.do("combat add", npc=npc, count=count, zone=zone)

    @rule(
        one=PICK, other=PICK, shot=st.sampled_from(["torso", "arm", "leg"]), mode=st.sampled_from(["single", "burst"])
    )
    def attack(self, one, other, shot, mode):
        self.do("combat attack", attacker=self.someone(one), target=self.someone(other), shot=shot, mode=mode)

    @rule(one=PICK, order=st.sampled_from(AT_A_ZONE), zone=ZONES)
    def act_on_a_zone(self, one, order, zone):
        self.do(order[0], zone=zone, **{order[1]: self.someone(one)})

    @rule(one=PICK, order=st.sampled_from(ALONE))
    def act(self, one, order):
        self.do(order[0], **{order[1]: self.someone(one)})

    @rule(one=PICK, action=st.sampled_from(["go prone", "dodge", "delay", "step in"]))
    def small_action(self, one, action):
        self.do("combat act", who=self.someone(one), action=action)

    @rule(one=PICK, zone=ZONES)
    def throw_a_grenade(self, one, zone):
        self.do("explosive throw", who=self.someone(one), target=zone, explosive="Frag")

    @rule(zone=ZONES, timer=st.sampled_from([{}, {"timer": 1}]))
    def plant_a_mine(self, zone, timer):
        self.do("explosive plant", zone=zone, **timer)

    @rule(one=PICK, amount=st.integers(0, 20))
    def damage(self, one, amount):
        self.do("combat damage", target=self.someone(one), amount=amount)

    @rule(one=PICK, values=st.sampled_from([{"lifeblood": 7}, {"stress": 12}, {"initiative": 20}, {"side": "Crew"}]))
    def set_value(self, one, values):
        self.do("combat set", target=self.someone(one), **values)

    @rule(one=PICK, name=st.sampled_from(["Pinned", "Hesitating", "Dazed"]), rounds=st.integers(1, 2))
    def condition(self, one, name, rounds):
        self.do("combat condition", target=self.someone(one), name=name, rounds=rounds)

    @rule(one=PICK)
    def form_a_team(self, one):
        self.do("team form", name="Alpha", leader=self.someone(one))

    @rule(picks=st.lists(PICK, min_size=3, max_size=3))
    def press_any_button(self, picks):
        game, seen = self.game, self.run("combat status", self.game.ann)
        for pick in picks:
            buttons = [label for label in seen.buttons if label != "End fight"]
            use, labels = (game.pick, seen.options) if seen.options else (game.press, buttons)
            if labels:
                seen = self.change(use(game.gm, seen, labels[pick % len(labels)]))

    @rule()
    def next_always_moves_on(self):
        before = self.scene.battle.round, self.scene.battle.at
        self.do("combat next")
        assert (self.scene.battle.round, self.scene.battle.at) > before

    @rule()
    def undo_restores_exactly(self):
        if self.history:
            self.run("undo")
            self.look()
            assert self.stored == self.history.pop()

    @invariant()
    def nothing_is_negative_and_everyone_has_one_place(self):
        scene = self.scene
        for who in scene.battle.combatants:
            body = scene.body(who)
            assert all(0 <= left <= full for left, full in body.pools.values())
            assert all(0 <= arm.loaded <= arm.weapon.magazine for arm in body.inventory.arms)
            assert who.record or (who.state, who.able) == (body.state, body.able)
            assert who.record or who.stress == (body.nerves.stress.points if body.nerves else 0)
        placed = [member for turn in scene.battle.order for member in turn]
        # A robot that began the round landed has no place until the next one.
        owed = {who.id for who in scene.visible() if not who.link or (not who.passive and who.turn != "done")}
        assert len(placed) == len(set(placed)) and owed <= set(placed) <= {who.id for who in scene.visible()}

    def teardown(self):
        """Every timed effect ends once nobody renews it, and the sheets leave the fight clean."""
        if not hasattr(self, "scene"):
            return
        scene = Scene(BOOK, loaded(), self.scene.battle, self.scene.kept, by_gm=True)
        last = scene.battle.round + 4
        while scene.battle.round < last:
            turns.pass_turn(scene, turns.actors(scene))
            turns.settle(scene)
        timed = [each.name for who in scene.battle.combatants for each in who.effects if each.until != "removed"]
        assert set(timed) <= {"Lost nerve"}
        assert not scene.battle.choices
        self.run("combat end")
        assert self.revealed or HIDDEN not in self.game.all_seen_by(self.game.ann, self.where)
        assert not any(each.sheet.conditions for each in self.wait(self.game.stored(Character)))


async def test_random_fights_keep_their_pools_turns_effects_and_undo_sound(game):
    loop, fights = asyncio.get_running_loop(), int(os.environ.get("JUMPDECK_FIGHTS", 8))
    limits = settings(max_examples=fights, stateful_step_count=30, suppress_health_check=list(HealthCheck))
    await asyncio.to_thread(run_state_machine_as_test, lambda: Fighting(game, loop), settings=limits)
