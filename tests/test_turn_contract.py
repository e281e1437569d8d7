"""The lab's plain loop and a saved fight play the same turns.

Both get the same dice. The saved fight is told only what the lab's tactics chose to do, and after
each side's turn every fighter must stand the same in both.
"""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

import mantlet
from mantlet.engine.play import Play
from mantlet.gurps.attack.resolve import Begins
from mantlet.gurps.events import Event
from mantlet.gurps.rules import HOUSE_RULES, RULE_IDS
from mantlet.gurps.status import ATTACKING
from mantlet.lab.match import match_of
from mantlet.lab.simulate.plain import PlainFight
from mantlet.readers.shield_rules import OSR_RULES

ROUNDS = 12
TRAITS = [
    {}, {}, {"high-pain-threshold": True}, {"extra-attack": 1}, {"unliving": True, "brittle": True},
    {"hard-to-kill": 2, "hard-to-subdue": 1, "fit": True}, {"vulnerability": {"cr": 2}},
]  # fmt: skip

CONDITIONS = [[], [], [{"name": "Blessed", "attack": 2, "defense": 1, "morale": 2, "turns": 2}]]
WEAKNESS = {"name": "Weakness", "condition": {"name": "Weak", "damage": -1, "turns": "1d3"}}


class Dice:
    """Each roller's nth roll of a kind is the same, whatever order the rollers come in.

    An attack's dice start afresh with each `turn`, since the lab wastes none on the fallen.
    """

    def __init__(self, seed):
        self.seed, self.turn, self.made = seed, 0, Counter()

    def __call__(self, who, name, dice):
        key = who, name, self.turn if name in ("attack", "shield", "damage") else None
        self.made[key] += 1
        return mantlet.RandomDice(f"{self.seed} {key} {self.made[key]}").roll(name, dice)

    def typed(self):
        return mantlet.TypedDice(ask=lambda request: self(request.who, request.name, request.dice))


class LabPlay(Play):
    keeps_story = True

    def __init__(self, seed):
        super().__init__(Dice(seed))

    def roll(self, name, dice, by, grade=None, target=None, of=""):
        return self.dice(by, name, dice) if dice.pools else 0

    def note(self, event):
        self.story.append(event)


def gurps_fighter(pick):
    sword = {
        "name": "sword",
        "skill": pick(range(15, 20)),
        "damage": pick(["1d+2 cut", "2d cut", "1d+1 imp", "2d+2 cr"]),
        "parry": pick(["0", "0", "0U", "0F"]),
        "weight": pick([1, 3, 9]),
        "hp": pick([3, 12]),
    } | pick([{}, {"on_hit": WEAKNESS | {"save": "ht"}}, {"on_hit": {"fatigue": 4}}])
    shield = {"db": pick([1, 2, 3]), "dr": 2, "hp": pick([3, 16]), "skill": pick([14, 16])}
    return {
        "hp": pick([8, 12, 20]),
        "ht": pick([9, 12, 14]),
        "dx": 11,
        "dr": pick([0, 2]),
        "dodge": pick([6, 9]),
        "shield": pick([False, shield, shield, shield | {"buckler": True}]),
        "weapons": [sword, {"name": "fist", "kind": "unarmed", "skill": 17, "damage": "1d-1 cr"}],
        "maneuver": pick(["attack", "attack", *ATTACKING]),
        "posture": pick(["standing", "standing", "crouching"]),
        "traits": pick(TRAITS) | pick(TRAITS),
        "policy": pick(["least-injury", "desperate-when-hurt", ["desperate-parry", "dodge"]]),
    }


def osr_fighter(pick):
    return {
        "hp": pick([6, 14, "3d8"]),
        "ac": pick([11, 14]),
        "attack_bonus": pick([0, 4]),
        "damage": pick(["1d8", ["1d4", "1d4"], ["1d3", "1d3", "1d6"]]),
        "shield": pick([False, "small", "big", ["small", "medium"]]),
        "size": pick([0, 0, 1]),
        "block": pick(["spare", "always"]),
        "sacrifice": pick(["to-survive", "always"]),
        "surprised": pick([False, False, False, True]),
        "morale": pick([None, 6, 9]),
        "save": pick([None, 12]),
        "level": pick([1, 7]),
        "beside_shield": pick([False, True]),
    }


def generated(game, seed):
    """One to three against one. A lone fighter's side has their name, and so their dice."""
    pick = random.Random(seed).choice
    many = pick([1, 1, 2, 3])
    make = gurps_fighter if game == "gurps" else osr_fighter
    names = [("A", "A")] if many == 1 else [(f"A{n}", "A") for n in range(many)]
    fighters = [make(pick) | {"name": name, "side": side} for name, side in [*names, ("B", "B")]]
    # The table passes over the surprised at another moment, so time would show differently.
    if not any(each.get("surprised") for each in fighters):
        fighters = [each | {"conditions": pick(CONDITIONS)} for each in fighters]
        if game != "gurps":
            fighters = [each | pick([{}, {"on_hit": WEAKNESS}]) for each in fighters]
    if game == "gurps":
        attack = {
            "location": pick(["torso", "torso", "arm", "leg", "face", "random"]),
            "on_failure": pick(["target", "object", "worst"]),
            "retreat": pick([False, True]),
        }
        if many == 1 and fighters[0]["shield"] and not fighters[0]["shield"].get("buckler"):
            attack |= pick([{}, {"weapon": "rush"}])
        keys = {"system": game, "attack": attack, "initiative": pick(["attacker", "coin"])}
        keys["rules"] = pick([HOUSE_RULES, RULE_IDS])
    else:
        mains = [rule for rule, each in OSR_RULES.built_in.items() if not each.extra]
        rules = [pick([*mains, "splintered", "active-block"]), *pick([[], ["attack-penalty"]])]
        system = pick(["ose", "sw", "od2", *(["bfrpg"] if many == 1 else [])])
        keys = {"system": system, "rules": rules, "initiative": pick(["side", "side", "coin"])}
    return mantlet.load(keys | {"fighters": fighters})


def gurps_actions(fighter, story, foe):
    """What the lab had a fighter do, as the GM would say it."""
    who = {"who": fighter.name}
    events = (each for each in story if isinstance(each, Event) and each.who == fighter.name)
    moves = [
        who | {"type": "maneuver", "maneuver": "ready"}
        if event.what == "readies"
        else who | {"type": "maneuver", "maneuver": "change-posture", "posture": event.subject}
        for event in events
        if event.what in ("readies", "posture", "rises")
    ]
    blows = (event.exchange.blow for event in story if isinstance(event, Begins))
    attacks = (
        {"weapon": blow.weapon.name, "location": blow.attack.location}
        for blow in blows
        if blow.by == fighter.name
    )
    return moves + [who | {"type": "attack", "whom": foe, "attack": keys} for keys in attacks]


class Both:
    """One fight, in the lab and at the table."""

    def __init__(self, scenario, seed):
        self.is_gurps = scenario.system == "gurps"
        self.dice, self.play = Dice(seed), LabPlay(seed)
        match = replace(match_of(scenario), morale=True, rounds=ROUNDS)
        self.lab = match.run(PlainFight, self.play)
        self.saved = mantlet.SavedFight(f"seed {seed}")
        self.saved.start(scenario, self.dice.typed())
        self.now = self.saved.now(0)

    def act(self, action):
        self.saved.act(action, self.dice.typed())
        self.now = self.saved.now(0)

    def play_out(self):
        """Play each side's turn in the lab, and then at the table."""
        up = [band.standing() for band in self.lab.bands]
        for sides in self.lab.phases():
            actors = []
            for side in sides:
                mine, theirs = self.lab.bands[side], self.lab.bands[1 - side]
                fighters = [mine.fighters[index] for index in up[side]]
                actors += self.take_turns(fighters, theirs.fighters[up[1 - side][0]].name)
            if self.has_the_turn(actors):
                self.compare(lambda name: name not in actors)  # noqa: B023
                self.act({"type": "next"})
            self.compare(actors.__contains__)
            self.play.story.clear()
            self.dice.turn = self.play.dice.turn = self.dice.turn + 1
            up = [band.standing() for band in self.lab.bands]

    def has_the_turn(self, names):
        fight = self.now.fight
        return fight.current in names and fight.round == self.lab.round

    def take_turns(self, fighters, foe):
        """Have the table do as the lab did, and leave the last turn open. Returns who took one."""
        if not self.is_gurps:
            names = [each.name for each in fighters if not each.status.surprised]
            waiting = [each.name for each in self.now.fight.combatants if not each.done]
            if names and self.has_the_turn(waiting):
                self.act({"type": "attack", "who": names, "whom": foe})
            return names
        took = []
        for fighter in fighters:
            if self.has_the_turn(took):
                self.act({"type": "next"})
            if self.has_the_turn([fighter.name]):
                took.append(fighter.name)
                for action in gurps_actions(fighter, self.play.story, foe):
                    self.act(action)
        return took

    def compare(self, wanted):
        table = {each.name: each for each in self.now.fight.combatants}
        for band in self.lab.bands:
            for index, fighter in enumerate(band.fighters):
                if wanted(fighter.name):
                    seated = table[fighter.name]
                    assert self.state(seated.fighter, seated.routed) == self.state(
                        fighter, index in band.fled
                    ), f"{fighter.name}, in round {self.lab.round} of {self.saved.name}"

    def state(self, fighter, fled):
        """All that a fight changes. The lab numbers a later attacker who is retreated from."""
        if self.is_gurps:
            retreated = fighter.status.retreated
            fighter = fighter.but(conditions=()) if fighter.status.out else fighter
            return fighter.but(retreated=retreated and retreated.partition(" #")[0])
        if fighter.hp_left <= 0:
            return "out"
        renewed = self.lab.tactics.turns.new_round(fighter)
        return fighter.hp_left, fled, renewed.but(fleeing=False).status


@pytest.mark.parametrize("game", ["gurps", "osr"])
@pytest.mark.parametrize("batch", range(4))
def test_the_lab_and_the_table_agree_after_every_turn(game, batch):
    for seed in range(40 * batch, 40 * batch + 40):
        both = Both(generated(game, seed), seed)
        both.play_out()
        standing = [band.squads[0].fighter.side for band in both.lab.bands if band.standing()]
        if len(standing) < 2:
            assert (both.now.over, both.now.winner) == (True, next(iter(standing), None)), seed
