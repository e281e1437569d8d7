"""Effects are added to the engine's turn. Each solver must follow them, or say why it cannot."""

from math import sqrt

import pytest
from msgspec.structs import replace
from scenes import chance, gurps, osr

import mantlet
from mantlet.engine.conditions import Condition, from_modifier
from mantlet.engine.dice import Dice
from mantlet.engine.ledger import Modifier
from mantlet.gurps.turn import GurpsTurns
from mantlet.lab.compare import trials
from mantlet.lab.fights import settle, simplified
from mantlet.lab.match import match_of
from mantlet.lab.simulate import pieces
from mantlet.lab.solve import methods
from mantlet.lab.solve.by_round import solve_by_round
from mantlet.lab.solve.methods import solve
from mantlet.lab.solve.obstacles import NotExactError
from mantlet.lab.tactics.osr import OsrTactics
from mantlet.osr.conditions import STOCK
from mantlet.osr.turn import OsrTurns

HOOKS = ("open", "close", "new_round")
HERO = "Hero"
TWO_TURNS = Condition("gm", 2, name="Timer")


def wounded(fighter, damage):
    fighter = fighter.but(injury=max(0, fighter.status.injury + damage))
    is_fatal = hasattr(fighter, "ht") and damage > 0 and fighter.hp_left <= 0
    return fighter.but(out="dead") if is_fatal else fighter


EFFECTS = {
    "poison": lambda fighter, play: wounded(fighter, 1),
    "passing poison": lambda fighter, play: wounded(fighter, 1 if fighter.status.conditions else 0),
    "late poison": lambda fighter, play: wounded(fighter, 0 if fighter.status.conditions else 2),
    "bleeding": lambda fighter, play: wounded(fighter, 1 if fighter.hurt else 0),
    "regeneration": lambda fighter, play: wounded(fighter, -1),
    "rolled poison": lambda f, play: wounded(f, play.roll("poison", Dice.of(1, 3), f.name) - 1),
    "rage": lambda f, play: f.but(
        conditions=(from_modifier(Modifier("Rage", 6, "damage"), 2),) * f.hurt
    ),
}


@pytest.fixture
def add_to_turn(monkeypatch):
    """Add an effect on the hero to one hook of a game's turn."""

    def add(turns, hook, effect):
        usual = getattr(turns, hook)

        def patched(self, fighter, *play):
            fighter = usual(self, fighter, *play)
            is_hit = fighter.name == HERO and not self.is_out(fighter)
            return effect(fighter, *play or [None]) if is_hit else fighter

        monkeypatch.setattr(turns, hook, patched)
        monkeypatch.setattr(pieces, "_worker", pieces._Worker())  # it keeps tables between matches
        monkeypatch.setattr(trials, "result_of", trials.result_of.__wrapped__)

    return add


def with_conditions(scene, *conditions, names=(HERO,)):
    fighters = (f.but(conditions=conditions) if f.name in names else f for f in scene.fighters)
    return replace(scene, fighters=tuple(fighters))


def old_school(*rules, **changes):
    small = {"defender__hp": "2d3+2", "attacker__hp": 5, "attacker__damage": "1d4"}
    sure = {"attacker__attack_bonus": 6, "defender__attack_bonus": 3, "defender__damage": "1d3"}
    return osr(*rules, defender__name=HERO, **small | sure | changes)


def fourth_edition(**changes):
    fighter = {"hp": 4, "dodge": 6, "weapon": {"skill": 12, "damage": "1d-3 cr", "parry": "no"}}
    hero = fighter | {"name": HERO, "shield": {"db": 1, "dr": 0, "hp": 3, "skill": 10}}
    keys = {"system": "gurps", "rules": ["shield-damage"], "initiative": "attacker"}
    return mantlet.load(keys | {"attacker": fighter | {"hp": 2}, "defender": hero}, changes)


def model(scene):
    return simplified(match_of(scene))[0]


def figures(tally):
    """Each figure for one fight, and about the most that it varies from fight to fight."""
    rounds = tally.rounds / tally.fights
    each = [(s.wins, 0.5) for s in tally.sides] + [(s.hp_left, 3) for s in tally.sides]
    each += [(tally.draws, 0.5), (tally.sides[1].shields_lost, 0.5), (tally.rounds, 0.8 * rounds)]
    return [(total / tally.fights, spread) for total, spread in each]


def assert_alike(truth, sample):
    within = 4 * sqrt(1 / sample.fights + (truth.fights > 1) / truth.fights)
    for (expected, spread), (got, _) in zip(figures(truth), figures(sample), strict=True):
        assert got == pytest.approx(expected, abs=within * spread)


def obstacle_in(match, rolled=80):
    """What keeps a match from being solved, if anything, once all methods have agreed on it."""
    tables = pieces.simulate(match, 4000, 1)
    assert_alike(tables, pieces.simulate(match, rolled, 1, rolled=True))
    try:
        assert_alike(solve(match), tables)
    except NotExactError as error:
        return error.obstacle, error.who
    return None


def cases():
    every = ((hook, effect) for hook in HOOKS for effect in EFFECTS if effect != "poison")
    return [case for case in every if case != ("new_round", "rolled poison")]  # it has no dice


@pytest.mark.parametrize(("hook", "effect"), cases())
def test_an_old_school_duel(add_to_turn, hook, effect):
    add_to_turn(OsrTurns, hook, EFFECTS[effect])
    expected = ("between-rounds", HERO) if hook == "new_round" and effect != "rage" else None
    assert obstacle_in(model(with_conditions(old_school(), TWO_TURNS))) == expected


@pytest.mark.parametrize(
    ("hook", "effect", "obstacle"),
    [
        ("open", "late poison", None),
        ("open", "rolled poison", None),
        ("open", "regeneration", "heals"),
        ("close", "rage", None),
        ("close", "bleeding", "falls-after-striking"),
        ("new_round", "passing poison", "between-rounds"),
    ],
)
def test_a_gurps_duel(add_to_turn, hook, effect, obstacle):
    add_to_turn(GurpsTurns, hook, EFFECTS[effect])
    match = model(with_conditions(fourth_edition(), TWO_TURNS))
    assert obstacle_in(match, rolled=60) == (obstacle and (obstacle, HERO))


@pytest.mark.parametrize(
    ("hook", "effect", "obstacle"),
    [
        ("open", "late poison", "turn-changes-hp"),
        ("close", "rolled poison", "turn-rolls"),
        ("close", "rage", "depends-on-hp"),
        ("new_round", "regeneration", "turn-changes-hp"),
    ],
)
def test_one_against_a_group(add_to_turn, hook, effect, obstacle):
    add_to_turn(OsrTurns, hook, EFFECTS[effect])
    scene = with_conditions(old_school(attacker__count=2, attacker__hp=2), TWO_TURNS)
    assert obstacle_in(model(scene)) == (obstacle, HERO)


@pytest.mark.parametrize(
    ("hook", "rounds_to_strike", "rounds"), [("open", 3, 4), ("close", 4, 4), ("new_round", 4, 5)]
)
def test_poison_in_closed_form(add_to_turn, hook, rounds_to_strike, rounds):
    """The hero has 4 HP, and fells a harmless foe 8 times in 20. Poison sets the limit."""
    add_to_turn(OsrTurns, hook, EFFECTS["poison"])
    scene = osr(defender__name=HERO, defender__hp=4, attacker__hp=1)
    harmless = replace(scene.attacker, routine=())
    match = match_of(replace(scene, fighters=(harmless, scene.defender)))
    result = settle(match, None, 1, fallback=20_000)
    within = 1e-9 if result.method == "exact" else 0.01
    assert (result.method == "exact") == (hook != "new_round")
    assert result.p_attacker_wins == pytest.approx(0.6**rounds_to_strike, abs=within)
    assert result.p_draw == pytest.approx(0.6**3 * 0.4 * (hook == "close"), abs=within)
    mean_rounds = sum(0.6**number for number in range(rounds))
    assert result.mean_rounds == pytest.approx(mean_rounds, abs=4 * within)


@pytest.mark.parametrize(
    ("changes", "obstacle"),
    [
        ({"defender.hp": 14}, ("heals", HERO)),
        ({"defender.maneuver": "other", "defender.dr": 2, "defender.hp": 2}, ("endless", "")),
    ],
)
def test_gurps_healing_that_is_too_much_to_solve(add_to_turn, changes, obstacle):
    """The second hero strikes no blow, and once they outlast the foe's rage is safe for ever."""
    add_to_turn(GurpsTurns, "close", EFFECTS["regeneration"])
    scene = fourth_edition(**changes | {"defender.shield": False, "attacker.name": "Foe"})
    with pytest.raises(NotExactError) as raised:
        solve(
            model(
                with_conditions(
                    scene, from_modifier(Modifier("Rage", 2, "damage"), 2), names=["Foe"]
                )
            )
        )
    assert (raised.value.obstacle, raised.value.who) == obstacle


def test_a_low_roll_for_hit_points_is_not_a_wound_to_heal(add_to_turn):
    add_to_turn(OsrTurns, "open", EFFECTS["regeneration"])
    scene = old_school(defender__hp="1d6", attacker__conditions="blind")
    for fights, within in ((None, 1e-9), (200, 0.5), (4000, 0.12)):
        hp_left = mantlet.duel(scene, simulate=fights, seed=1).sides[1].hp_left
        assert hp_left == pytest.approx(3.5, abs=within)


def test_the_turn_of_the_surprised_still_closes(add_to_turn):
    add_to_turn(OsrTurns, "close", EFFECTS["poison"])
    scene = old_school(defender__hp=3, defender__surprised=True, attacker__conditions="blind")
    for fights in (10, 2000):
        assert mantlet.battle(scene, fights, rounds=2).sides[1].hp_left == 1


@pytest.mark.parametrize(
    ("hook", "minds"),
    [
        ("open", lambda status: status.blocked),
        ("open", lambda status: status.shield.damage == 2),
        ("close", lambda status: status.stunned),
    ],
    ids=["a block", "damage to the shield", "stun"],
)
def test_a_turn_that_minds_what_gurps_states_merge(monkeypatch, hook, minds):
    usual = getattr(GurpsTurns, hook)

    def patched(self, fighter, play):
        return usual(self, wounded(fighter, 2 if minds(fighter.status) else 0), play)

    monkeypatch.setattr(GurpsTurns, hook, patched)
    match = model(fourth_edition(**{"defender.policy": ["block"]}))
    assert solve(match) == solve(replace(match, merges_states=False))


def test_a_shield_that_is_still_being_worn_down_is_no_stalemate():
    """No blow can wound, and each round ends with the Block spent. In the end the shield breaks."""
    armored = {"attacker.dr": 50, "defender.dr": 50, "defender.shield.hp": 12, "defender.speed": 9}
    scene = fourth_edition(**armored, **{"defender.policy": ["block"], "initiative": "speed"})
    assert mantlet.duel(scene, simulate=1500, seed=1).sides[1].shields_lost == 1


def test_merging_gurps_states_changes_no_figure():
    match = model(fourth_edition(**{"attacker.weapon.damage": "1d cut", "attack.retreat": True}))
    merged, apart = (figures(solve(replace(match, merges_states=on))) for on in (True, False))
    assert [each for each, _ in merged] == pytest.approx([each for each, _ in apart])


@pytest.mark.parametrize(("fights", "turns"), [(None, 30), (100, 30), (3000, 30), (3000, 70)])
def test_blindness_that_outlasts_the_search_for_a_stalemate(fights, turns):
    blind = replace(STOCK.new("blind"), turns=turns)
    scene = osr(initiative="attacker", attacker__hp=1, defender__hp=1)
    result = mantlet.duel(with_conditions(scene, blind, names=("Orc", "Hild")), simulate=fights)
    # In OSE the blind make no attack. The orc sees first; then hits on 7 in 20, and is hit on 8.
    ends, within = 1 - 0.65 * 0.6, 2.5 / sqrt(fights) if fights else 1e-9
    assert result.p_attacker_wins == pytest.approx(0.35 / ends, abs=within)
    assert result.mean_rounds == pytest.approx(turns + 1 / ends, abs=3 * within)
    assert result.notes == ()


def test_a_bonus_that_runs_out_in_closed_form():
    """Any hit kills. The attacker strikes first, with +4 on the first turn alone."""
    scene = osr(initiative="attacker", attacker__hp=1, defender__hp=1, attacker__name=HERO)
    blessed = with_conditions(scene, from_modifier(Modifier("Bless", 4, "attack"), 1))
    later = 0.35 / (1 - 0.65 * 0.6)
    assert mantlet.duel(blessed).p_attacker_wins == pytest.approx(0.55 + 0.45 * 0.6 * later)

    deadly = {"weapon": {"skill": 10, "damage": "1d+60 imp", "parry": "no"}, "dodge": 8}
    scene = gurps(
        rules=[], initiative="attacker", attacker=deadly | {"name": HERO}, defender=deadly
    )
    blessed = with_conditions(scene, from_modifier(Modifier("Bless", 2, "attack"), 1))
    first, usual = (chance(4) + (chance(n) - chance(4)) * (1 - chance(8)) for n in (12, 10))
    later = usual / (1 - (1 - usual) ** 2)
    expected = first + (1 - first) * (1 - usual) * later
    assert mantlet.duel(blessed).p_attacker_wins == pytest.approx(float(expected))


@pytest.mark.parametrize("stat", ["attack", "defense"])
def test_timed_conditions_against_a_group(stat):
    scene, bonus = (
        old_school("splintered", attacker__count=2),
        from_modifier(Modifier("Bless", 4, stat), 2),
    )
    assert obstacle_in(model(with_conditions(scene, bonus))) is None
    on_the_foes = with_conditions(scene, bonus, names=("Orc",))
    assert obstacle_in(model(on_the_foes)) == ("turn-changes-foes", "Orc")


def test_a_modifier_for_one_roll_of_another_fight_is_left_behind():
    for scene in (old_school(), fourth_edition()):
        lucky = with_conditions(scene, from_modifier(Modifier("Luck", 9, "attack"), None))
        assert mantlet.duel(lucky) == mantlet.duel(scene)


def test_a_party_that_may_flee_is_not_solved_as_if_it_could_not():
    """The hero fells one of two with each hit, and the other holds on 2d6 at or under 7."""
    scene = osr(
        system="sw", attacker__attack_bonus=30, attacker__ac=60,
        defender__count=2, defender__hp=1, defender__morale=7,
    )  # fmt: skip
    result = settle(replace(match_of(scene), morale=True), None, 1, fallback=20_000)
    assert result.sides[1].fled == pytest.approx(15 / 36, abs=0.015)
    assert "morale" in result.notes[0]


def test_every_question_gives_the_reason(add_to_turn):
    add_to_turn(OsrTurns, "new_round", EFFECTS["poison"])
    source = mantlet.open_source("fighter-and-orc").changed({"defender.name": HERO})
    reason = "what happens to Hero between rounds, so the fight is simulated."
    answers = (
        mantlet.duel(source.build()).notes,
        mantlet.compare(source.build(), tries=["cover"], fights=1100).caveats,
        mantlet.find(source.build(), 5, within=20, count=1, fights=1100).caveats,
        mantlet.sweep(source, {"defender.hp": [3, 9]}, "rounds", fights=1100).notes,
    )
    assert all(any(note.endswith(reason) for note in notes) for notes in answers)


@pytest.mark.parametrize("rule", ["book", "shield-hp", "active-block"])
@pytest.mark.parametrize("initiative", ["side", "coin"])
def test_a_breath_that_runs_out_is_solved_alike_by_both_methods(rule, initiative):
    ways = [
        {"name": "Breath", "kind": "magic", "damage": "1d6", "uses": 2},
        {"name": "Bite", "damage": ["1d3", "1d4"]},
    ]
    dragon = {"name": "Dragon", "hp": "3d6", "ac": 13, "attacks": ways}
    hero = {"hp": 16, "ac": 14, "save": 12, "damage": ["1d4", "1d4"], "shield": "small"}
    scene = {"system": "ose", "rules": [rule], "initiative": initiative}
    match = match_of(mantlet.load(scene | {"attacker": dragon, "defender": hero}))
    quick = methods._by_countdown(OsrTactics(match.rules, match.attacks), match, 2**30)
    slow = solve_by_round(match, 2**30)
    for figure in ("wins", "hp_left", "shields_lost"):
        expected = [getattr(side, figure) for side in slow.sides]
        assert [getattr(side, figure) for side in quick.sides] == pytest.approx(expected)
    assert (quick.rounds, quick.draws) == pytest.approx((slow.rounds, slow.draws))


def test_rows_share_no_wounds_if_the_engine_minds_what_they_carry(add_to_turn):
    def bleeds_without_a_shield(fighter, play):
        return wounded(fighter, 0 if fighter.shield else 3)

    add_to_turn(GurpsTurns, "open", bleeds_without_a_shield)
    frail = {"defender.name": HERO, "defender.hp": 6, "attacker.hp": 6}
    scene = mantlet.load("sword-and-board", frail)
    given = mantlet.compare(scene, tries=["standing"], fights=4000).rows[2]
    assert given.p_win == pytest.approx(mantlet.duel(scene).p_defender_wins, abs=2 * given.margin)
