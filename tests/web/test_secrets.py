"""What a seat is told of its foes."""

import json
import random
import re

import pytest
from web.seats import CAVE, DEN, HILD, ORC, PIP, RAIDER, a_gm

MARKED = {"name": "Hexmark", "attack": 1}
VENOM = {"name": "Gravevenom", "damage": "1d6"}
# Each is a scenario, two foes who differ in every secret, and rolls that go the same way for both.
TWINS = {
    "gurps": (
        DEN,
        RAIDER | {"hp": 40, "dr": 1, "dodge": 9, "shield": {"db": 2, "hp": 90, "skill": 12}},
        RAIDER | {
            "hp": 55, "dr": 2, "dodge": 10, "ht": 14, "will": 15, "fp": 17, "conditions": [MARKED],
            "shield": {"db": 2, "dr": 3, "hp": 70, "skill": 14},
            "weapon": RAIDER["weapon"] | {"skill": 15}, "traits": ["high-pain-threshold"],
            "powers": [{"name": "Doom", "skill": 19, "damage": "6d"}],
        },
        {"attack": [10], "defense": [16], "damage": [4], "arm": [4]},
    ),
    "osr": (
        CAVE,
        ORC | {"hp": 40},
        ORC | {
            "hp": 55, "ac": 16, "attack_bonus": 3, "save": 9, "morale": 12, "conditions": [MARKED],
            "powers": [{"name": "Doom", "damage": "6d6"}],
        },
        {"attack": [19], "damage": [4], "shield": [8]},
    ),
}  # fmt: skip


def with_foe(scenario, foe):
    return scenario | {"fighters": [*scenario["fighters"][:-1], foe]}


def all_that_is_told(game, foe, folder):
    scenario, *_, rolls = TWINS[game]
    gm = a_gm(with_foe(scenario, foe), folder)
    name = scenario["fighters"][0]["name"]
    seats, told = (gm.invite(name, acts=True), gm.invite()), []
    fight_id = gm.fight()["id"]

    def look():
        for seat in seats:
            both = json.dumps(seat.fight()) + seat.page()
            told.extend(both.replace(fight_id, "").splitlines())

    look()
    for who, whom in ((name, foe["name"]), (foe["name"], name)):
        gm.swing(who, whom, rolls=rolls, seed=5, choices={})
        while gm.fight()["pending"]:
            look()
            gm.answer("dodge" if gm.fight()["pending"]["name"] == "defense" else None)
        look()
    gm.act(type="heal", who=foe["name"], amount=1)
    gm.act(type="modifier", who=foe["name"], label=f"secret {foe['hp']}", amount=2)
    gm.act(type="set", who=foe["name"], values={"hp": foe["hp"] + 1})
    look()
    return told


@pytest.mark.parametrize("game", TWINS)
def test_foes_who_differ_only_in_secrets_look_the_same(game, tmp_path):
    _, one, other, _ = TWINS[game]
    if game == "gurps":
        one, other = (each | {"policy": ["dodge"]} for each in (one, other))
    told = all_that_is_told(game, one, tmp_path / "one")
    assert told == all_that_is_told(game, other, tmp_path / "other")
    assert '"health": "wounded"' in "".join(told)


GURPS_FOE = RAIDER | {
    "hp": 731, "dr": 1, "ht": 73, "will": 73, "fp": 731, "dodge": 8, "conditions": [MARKED],
    "traits": ["luck", "hard-to-kill"], "shield": {"db": 1, "dr": 0, "hp": 731, "skill": 12},
    "weapon": {"name": "axe", "skill": 73, "damage": "1d cut", "hp": 731},
    "powers": [{"name": "Doom", "skill": 73, "time": 9, "cost": 1, "damage": "1d"}],
}  # fmt: skip
OSR_FOE = ORC | {
    "hp": 731, "attack_bonus": 37, "ac": 11, "conditions": [MARKED], "shield": "medium",
    "hurt_only_by": "silver", "powers": [{"name": "Doom", "damage": "1d6"}],
}  # fmt: skip
BALM, ZAP = {"name": "Balm", "heal": 1}, {"name": "Zap", "damage": "1d6"}
GURPS_POWERS = [BALM, ZAP | {"skill": 15, "save": "will"}]
DUELS = {
    "gurps": (PIP | {"hp": 99, "traits": ["luck"], "powers": GURPS_POWERS}, GURPS_FOE),
    "ose": (HILD | {"hp": 99, "powers": [BALM, ZAP | {"save": "spells"}]}, OSR_FOE),
}
SECRETS = re.compile(
    r"(?<![\w.])(?:7[0-3]\d|7[1-4]|\+3[78])(?![\w.%])|Hexmark|Doom|seed|silver|Hard to Kill"
)


@pytest.mark.parametrize("system", DUELS)
def test_no_secret_shows_in_a_whole_fight(system):
    hero, foe = DUELS[system]
    gm = a_gm({"system": system, "initiative": "attacker", "fighters": [hero, foe]})
    me, them, pick = hero["name"], foe["name"], random.Random(3).choice
    player = gm.invite(me, acts=True)
    turns = [{"type": "attack", "whom": them}, {"type": "use", "power": "Zap", "whom": them}]
    foes_turns = [{"type": "attack", "whom": me}]
    if system == "gurps":
        turns.append({"type": "maneuver", "maneuver": "feint", "whom": them})
        foes_turns.append({"type": "use", "power": "Doom", "whom": me})
    told = [player.page(f"turn=1+0+{me}&power={power}") for power in ("Zap", "Balm")]
    assert f"> {them}</label>" in told[-1]
    for number in range(12):
        for who, deeds in ((me, turns), (them, foes_turns)):
            gm.act(type="heal", who=me, amount=99)
            deed = deeds[number % len(deeds)] | {"who": who}
            gm("POST", "actions", {"action": deed, "hold": True, "seed": number}, None)
            while asked := gm.fight()["pending"]:
                told.append(json.dumps(player.fight()))
                gm.answer(pick(asked["choice"]["options"])["id"])
            told.append(json.dumps(player.fight()))
    told = re.sub(r"<svg.*?</svg>", "", "".join(told), flags=re.S)
    assert SECRETS.findall(told) == []
    assert len(SECRETS.findall(gm("GET", "log").text)) > 20


def test_what_the_gm_reveals_is_shown_until_it_is_hidden_again():
    gm = a_gm()
    pip = gm.invite("Pip")
    rolls = {"attack": 10, "defense": 16, "damage": 4}
    gm.act(type="attack", who="Pip", whom="Raider", defense="dodge", body={"rolls": rolls})

    def shown():
        seen = pip.fight()
        return seen["fighters"]["Raider"].get("hp"), seen["story"][-1]["steps"][4]["text"]

    hidden = None, "Raider's torso is wounded."
    assert shown() == hidden
    gm("POST", "sharing", {"reveal": ["Foes"]})
    assert shown() == (21, "Raider's torso takes 9 injury: (6 - DR 0) x 1.5.")
    gm("POST", "sharing", {"hide": ["Raider"]})
    assert shown() == hidden


@pytest.mark.parametrize(
    ("hp_left", "word"),
    [(30, "unhurt"), (29, "wounded"), (10, "wounded"), (9, "badly wounded"), (-150, "down")],
)
def test_a_foes_health_is_a_word(hp_left, word):
    gm = a_gm()
    gm.act(
        type="set",
        who="Raider",
        values={"hp_left": hp_left} | ({"out": "dead"} if hp_left < 0 else {}),
    )
    assert gm.invite().fight()["fighters"]["Raider"]["health"] == word


@pytest.mark.parametrize(
    ("odds", "for_a_defense", "for_an_attack"),
    [("none", False, False), ("own", True, False), ("all", True, True)],
)
def test_the_gm_chooses_which_odds_are_shown(odds, for_a_defense, for_an_attack):
    gm = a_gm()
    pip = gm.invite("Pip", acts=True)
    gm("POST", "sharing", {"odds": odds})
    assert "needs 13 or under" in pip.page()
    assert ("to wound" in pip.page()) == for_an_attack
    gm.swing()
    dodge = next(e for e in pip.fight()["pending"]["choice"]["options"] if e["id"] == "dodge")
    assert (dodge["target"], "p_injury" in dodge, "% hurt" in dodge["outlook"]) == (
        10,
        *[for_a_defense] * 2,
    )


def test_where_to_strike_has_no_odds_since_they_would_tell_the_foes_dr():
    gm = a_gm(with_foe(DEN, PIP | {"name": "Raider", "side": "Foes"}))
    pip = gm.invite("Pip")
    gm.swing("Pip", "Raider", rolls={"attack": 10, "defense": 15})
    assert "mean_injury" in gm.answer("desperate-block")["choice"]["options"][0]
    options = pip.fight()["pending"]["choice"]["options"]
    assert [(each["outlook"], "mean_injury" in each) for each in options] == [("", False)] * 3


def test_what_a_hit_carries_has_no_name_until_it_lands():
    gm = a_gm(
        with_foe(DEN, RAIDER | {"weapon": RAIDER["weapon"] | {"on_hit": VENOM | {"damage": "1d"}}})
    )
    pip = gm.invite("Pip")
    assert "% Gravevenom" in gm.swing()["choice"]["options"][0]["outlook"]
    assert "% something worse" in pip.page()
    assert "Gravevenom" not in pip.page() + json.dumps(pip.fight())

    gm("DELETE")
    gm = a_gm(
        CAVE
        | {
            "rules": ["splintered"],
            "fighters": [HILD | {"save": 12}, ORC | {"on_hit": VENOM | {"save": "death"}}],
        }
    )
    hild = gm.invite("Hild")
    gm.swing("Orc", "Hild", rolls={"attack": 19, "damage": 3})
    outlooks = [each["outlook"] for each in hild.fight()["pending"]["choice"]["options"]]
    assert outlooks == [
        "no damage, 8 hp left, and no risk of something worse",
        "3 damage, 5 hp left, and 55% something worse",  # she saves on 12 or more
    ]
    gm("POST", "sharing", {"odds": "none"})
    assert "worse" not in hild.page()
    question = "Hild has 8 hp, and is about to take 3. Does Hild give up the shield?"
    assert hild.fight()["pending"]["choice"]["question"] == question


def test_an_old_school_attack_roll_does_not_say_what_it_needs():
    gm = a_gm(CAVE)
    hild = gm.invite("Hild", acts=True)
    asked = hild.act(type="attack", who="Hild", whom="Orc", body={"ask": True})
    assert (gm.fight()["pending"]["needs"]["target"], asked["needs"]["target"]) == (13, None)
    gm("POST", "sharing", {"reveal": ["Orc"]})
    assert hild.fight()["pending"]["needs"]["target"] == 13


def test_rivals_and_turncoats_learn_nothing_and_the_screen_shows_what_all_may_see():
    gm = a_gm()
    screen = gm.invite()

    def known(seat):
        return [name for name, each in seat.fight()["fighters"].items() if "hp" in each]

    assert known(screen) == []
    pip = gm.invite("Pip")
    assert known(screen) == known(pip) == ["Pip", "Bo"]
    rival = gm.invite("Raider")
    assert (known(screen), known(rival)) == ([], ["Raider"])
    gm.act(type="set", who="Pip", values={"side": "Foes"})
    assert known(pip) == ["Pip"]


def test_the_foes_of_the_next_fight_are_not_seen_while_the_gm_adds_them():
    gm = a_gm()
    pip = gm.invite("Pip", acts=True)
    gm("POST", "rename", {"name": "first"})
    gm("POST", "/api/fights", {"name": "den", "from": "first", "side": "Party"})
    gm.act(type="add", fighter=RAIDER | {"name": "Vampire"})
    gm.act(type="roll", who="Vampire", what="HT", body={"hold": True, "ask": True})
    refusal = pip.act(403, type="attack", who="Pip", whom="?")
    assert "Vampire" not in pip.page() + json.dumps([pip.fight(), refusal])
    assert not re.search(r"\bden\b", pip.page())
    assert "Show them now" in gm("GET", "/fights/den").text
    gm.answer(10)
    gm.act(type="use", who="Pip", power="Balm", whom="Bo", new=True, values={"heal": 1})
    assert "Vampire" not in pip.page()
    gm("POST", "sharing", {"curtain": False})
    assert list(pip.fight()["fighters"]) == ["Pip", "Bo", "Vampire"]
    gm("POST", "sharing", {"curtain": True})
    gm.swing("Vampire")
    assert pip.fight()["fighters"]["Vampire"]["health"] == "unhurt"
