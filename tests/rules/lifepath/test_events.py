import tomllib
from pathlib import Path

import pytest

from rules.lifepath.careers import Careers
from rules.lifepath.effects import Effect
from rules.rulebook import Rulebook
from tests.lives import Living
from tests.sheets import BOOK


@pytest.mark.parametrize(("rolled", "row"), [(41, "11"), (61, "31"), (66, "36"), (36, "36")])
def test_agent_events_from_41_up_read_from_the_top(rolled, row):
    events = BOOK[Careers].careers["Agent"].events
    assert events.row(rolled) is events.rows[row]


def test_the_dangerous_investigation_gives_a_skill_and_a_named_enemy():
    path = Living("event", career="Agent")
    assert path.go(3, 1).options[:3] == ["Investigation", "Deception", "Gun Combat"]
    path.say("Deception")
    [enemy] = path.ties("Enemy")
    assert (path.sheet.skills, enemy.met) == ({"Deception": 1}, "the suspect who got away (Agent, met at 18)")
    assert f"Made an enemy of {enemy.name}, the suspect who got away." in path.background.history[-1].lines


def test_a_disaster_is_a_mishap_that_does_not_end_the_career():
    path = Living("survival", career="Agent", customs={"hardcore": True})
    assert path.go(6, 6, 1, 1, 2).topic == "skill table"
    assert path.sheet.scores["SOC"] == 5


@pytest.mark.parametrize(("dice", "allies", "standing"), [((3, 3), 1, 7), ((2, 3), 0, 6)])
def test_a_false_accusation_is_met_with_the_better_skill(dice, allies, standing):
    path = Living("event", career="Agent", skills={"Advocate": 0, "Investigation": 2})
    path.go(2, 3, *dice)
    assert (len(path.ties("Ally")), path.sheet.scores["SOC"]) == (allies, standing)


def test_an_informant_network_is_1d3_contacts_with_different_names():
    path = Living("event", career="Agent")
    path.go(1, 4, 3)
    assert len({tie.name for tie in path.ties("Contact")}) == 3


def test_being_recruited_makes_reenlistment_automatic():
    assert Living("event", "reenlistment", career="Agent").go(2, 6, 1, 1).topic == "stay"


def test_a_betrayal_turns_a_friend_or_else_makes_a_new_enemy():
    path = Living(Effect(ally="a friend"), career="Agent")
    path.go()
    [friend] = path.ties("Ally")
    path.life.agenda.append("event")
    path.go(3, 6, 2, 2)
    assert path.background.ties == path.ties("Enemy") == [friend]
    alone = Living("event", career="Agent")
    alone.go(3, 6, 2, 2)
    assert len(alone.ties("Enemy")) == 1


def test_an_event_can_help_this_terms_advancement():
    path = Living(Effect(advancement=2), "advancement", career="Agent")
    path.go(2, 3)
    assert path.service.rank == 1


def test_a_house_table_that_rolls_on_itself_for_ever_is_refused():
    rows = {str(number): {"roll": "injury"} for number in range(1, 7)}
    book = Rulebook({"cepheus/creation": {"injuries": {"rows": rows}}})
    with pytest.raises(ValueError, match="loop for ever"):
        Living(book=book)


def test_the_career_in_the_manual_can_be_lived():
    manual = (Path(__file__).parents[3] / "docs/careers.md").read_text(encoding="utf-8")
    book = Rulebook({"cepheus/careers": tomllib.loads(manual.split("```toml")[1].split("```")[0])})
    path = Living("event", career="Courier", book=book)
    assert path.go(6).options == ["Deliver it", "Open it"]
    path.say("Open it", dice=(4, 4))
    assert path.life.term.advancement_dm == 2


def test_an_event_that_comes_round_again_says_so():
    path = Living("event", "event", career="Agent")
    path.go(3, 5, 3, 5)
    assert path.background.history[-1].lines == ["Was handed a team to run.", "Once again, was handed a team to run."]
    assert path.sheet.skills == {"Leadership": 2}


def test_the_agents_ranks_give_what_is_printed():
    agent = BOOK[Careers].careers["Agent"]
    assert {rank.name: rank.summary() for rank in agent.ranks.values()} == {
        "Rookie": "no effect",
        "Field Agent": "Investigation 1",
        "Senior Agent": "no effect",
        "Special Agent": "Deception 1",
        "Assistant Director": "no effect",
        "Director": "SOC +1",
        "Section Chief": "no effect",
    }


def test_a_check_of_the_survival_skill_is_not_rerolled_with_a_careers_survival():
    trial = {"of": "Survival", "target": 8, "success": {"ally": "a guide"}, "failure": {"enemy": "a guide"}}
    path = Living(Effect(check=trial), "survival", career="Agent")
    path.rerolls = {"Survival": 0}
    path.go(1, 1, 1, 1, 1, 2, 6, 6, 3, 5)
    assert (len(path.ties("Enemy")), path.rerolls, path.life.benefits) == (1, {"Survival": 2}, 1)
