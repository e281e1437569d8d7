"""Exact duels against published figures, closed forms, icepool, and fights played with dice."""

import pytest
from agreement import SMALL_GURPS, assert_agree, rolled
from msgspec.structs import replace
from scenes import chance, gurps, osr, said

import mantlet
from benchmarks import duels, peers
from mantlet.engine.play import Play
from mantlet.gurps.attack.declare import declare
from mantlet.gurps.attack.odds import choose_defense
from mantlet.gurps.attack.to_hit import confront
from mantlet.gurps.rules import DETAILS
from mantlet.lab.match import match_of
from mantlet.lab.results import Losses, Tally, result_of
from mantlet.lab.solve.by_layer import chains_of
from mantlet.lab.solve.by_round import solve_by_round
from mantlet.lab.solve.methods import solve
from mantlet.lab.tactics.gurps import GurpsTactics
from mantlet.lab.tactics.protocol import open_and_send
from mantlet.readers.shield_rules import OSR_RULES


@pytest.mark.parametrize(
    ("rule", "plain", "hampered"),
    [
        ("book", 83.1, 68.7),
        ("cover", 85.9, 72.8),
        ("block-value", 89.2, 77.9),
        ("ac-bonus", 90.6, 80.2),
        ("random-ac", 92.4, 83.3),
    ],
)
def test_the_fighter_and_the_orc(rule, plain, hampered):
    for rules, expected in (([rule], plain), ([rule, "attack-penalty"], hampered)):
        result = mantlet.duel(mantlet.load("fighter-and-orc", {"rules": rules}))
        assert round(100 * result.p_defender_wins, 1) == expected


@pytest.mark.parametrize(
    ("initiative", "first", "together"),
    [("attacker", 1, 0), ("coin", 1 / 2, 0), ("side", 15 / 36, 1 / 6)],
)
def test_one_hit_kills_in_closed_form(initiative, first, together):
    result = mantlet.duel(osr(initiative=initiative, attacker__hp=1, defender__hp=1))
    mine, theirs = 7 / 20, 8 / 20
    ends = 1 - (1 - mine) * (1 - theirs)
    assert result.p_attacker_wins == pytest.approx(mine * (1 - theirs + theirs * first) / ends)
    assert result.p_draw == pytest.approx(mine * theirs * together / ends)
    assert result.mean_rounds == pytest.approx(1 / ends)


def test_gurps_where_any_wound_kills_in_closed_form():
    deadly = {"weapon": {"skill": 12, "damage": "1d+60 imp", "parry": "no"}}
    scene = gurps(
        rules=[],
        initiative="attacker",
        attacker=deadly | {"dodge": 10},
        defender=deadly | {"dodge": 8},
    )
    mine, theirs = (chance(4) + (chance(12) - chance(4)) * (1 - chance(d)) for d in (8, 10))
    ends = float(1 - (1 - mine) * (1 - theirs))
    result = mantlet.duel(scene)
    assert (result.p_attacker_wins, result.mean_rounds) == pytest.approx((mine / ends, 1 / ends))


def test_icepool_agrees_on_an_old_school_duel():
    theirs = peers.osr_duel(8, peers.osr_blow(13, 8, 3), peers.osr_blow(13, 8))
    assert mantlet.duel(osr("block-value")).p_attacker_wins == pytest.approx(theirs, abs=1e-11)


def test_plain_stepping_agrees_on_a_gurps_duel():
    scene = duels.swordsmen(False, hp=5)
    match = duels.model(scene)
    theirs = duels.stepped_by_numpy(chains_of(match, 2**30))
    assert mantlet.duel(scene).p_attacker_wins == pytest.approx(theirs, abs=1e-8)


@pytest.mark.parametrize("initiative", ["side", "attacker", "coin"])
def test_the_race_and_stepping_agree(initiative):
    match = match_of(mantlet.load("ogre-at-the-gate", {"initiative": initiative}))
    raced, stepped = solve(match), solve_by_round(match, 2**30)
    for one, other in zip(raced.sides, stepped.sides, strict=True):
        assert (one.wins, one.hp_left) == pytest.approx((other.wins, other.hp_left))
    assert (raced.draws, raced.rounds) == pytest.approx((stepped.draws, stepped.rounds))


@pytest.mark.parametrize("rule", list(OSR_RULES.built_in))
def test_every_old_school_rule_solved_and_played(rule):
    scene = osr(
        rule,
        attacker__damage=["1d4"] * 3,
        attacker__hp="2d6",
        attacker__shield="small",
        defender__block="always",
    )
    exact = mantlet.duel(scene)
    assert_agree(exact, mantlet.duel(scene, simulate=20_000, seed=5))
    assert_agree(exact, rolled(match_of(scene), 500))


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"rules": []},
        {"rules": ["shield-damage"], "initiative": "attacker"},
        {"defender.policy": "desperate-when-hurt", "defender.speed": 7},
        {"defender.policy": ["desperate-parry", "dodge"], "attack.on_failure": "worst"},
        {"attacker.maneuver": "all-out-double", "defender.posture": "crouching", "defender.sm": -1},
        {"attack.deceptive": 2, "attacker.hp_left": 0},
    ],
    ids=str,
)
def test_gurps_solved_and_played(changes):
    scene = mantlet.load("sword-and-board", SMALL_GURPS | changes)
    exact = mantlet.duel(scene)
    assert exact.left_out == DETAILS
    assert exact.p_attacker_wins + exact.p_defender_wins == pytest.approx(1, abs=1e-9)
    assert_agree(exact, mantlet.duel(scene, simulate=20_000, seed=5))
    assert_agree(exact, rolled(duels.model(scene), 800))


@pytest.mark.parametrize("detail", ["falls", "fumbles", "death-rolls"])
def test_a_kept_detail_is_solved_as_it_is_played(detail):
    scene = mantlet.load(
        "sword-and-board", SMALL_GURPS | {"attacker.shield": False, "attacker.hp": 4}
    )
    exact = mantlet.duel(scene, keep=[detail])
    assert detail not in exact.left_out
    assert_agree(exact, mantlet.duel(scene, keep=[detail], simulate=20_000, seed=5))


def test_remembered_situations_are_those_that_the_rules_give():
    scene = mantlet.load("sword-and-board", {"defender.policy": "desperate-when-hurt"})
    game, blow = GurpsTactics(scene.rules, []), declare(scene.attacker, scene.attack, scene.rules)
    for injury in range(24):
        worn = replace(scene.defender.status.shield, damage=injury)
        fighter = scene.defender.but(injury=injury, shock=injury % 5, shield=worn)
        exchange = confront(fighter, blow, scene.rules)
        assert game.situation(fighter, (blow,)) == (exchange, choose_defense(fighter, exchange))


def test_full_detail_leaves_nothing_out():
    result = mantlet.duel(mantlet.load("sword-and-board"), full=True, simulate=200, seed=1)
    assert (result.method, result.left_out, result.p_unfinished) == ("simulated", (), 0)


def test_past_the_budget_it_simulates_and_says_so(cli):
    result = cli.json("duel sword-and-board --memory 1 --seed 1 --workers 1")
    assert (result["method"], result["fights"]) == ("simulated", 100_000)
    assert 0 < result["margin"] < 0.004
    assert "budget" in result["notes"][0]


@pytest.mark.parametrize("fights", [None, 20, 5000])
@pytest.mark.parametrize(
    "scene",
    [
        osr(system="sw", attacker__ac=40, defender__ac=40),
        osr("adnd", system="sw", attacker__ac=40, defender__ac=40),
        gurps(attacker__dr=50, defender__dr=50),
    ],
    ids=["race", "stepping", "sweeping"],
)
def test_a_fight_that_cannot_end(scene, fights):
    result = mantlet.duel(scene, simulate=fights)
    assert (result.p_unfinished, result.mean_rounds) == (pytest.approx(1), None)


def test_one_fight_is_narrated_to_its_end():
    result, steps = mantlet.narrate(mantlet.load("sword-and-board"), seed=2)
    assert f"Round {result.mean_rounds:.0f}." in said(steps)
    assert "unconscious" in said(steps[-6:]) or "dead" in said(steps[-6:])
    assert mantlet.narrate(mantlet.load("sword-and-board"), seed=2)[1] == steps


def test_the_command_reports_a_stalemate_and_bystanders(cli):
    stuck = cli.json("duel goblin-mob --system sw --set attacker.ac=40 --set defender.ac=40")
    assert (stuck["mean_rounds"], stuck["p_unfinished"]) == (None, 1)
    assert "the other 8" in stuck["notes"][0]


def test_a_rare_stalemate_stays_out_of_the_length():
    """Nine fights of 2 rounds, and one called off after 100."""
    tally = Tally(10, (Losses(wins=9), Losses()), rounds=9 * 2 + 100, rounds_squared=9 * 4 + 100**2)
    result = result_of(tally, ["a", "b"], [{"a": 1}, {"b": 1}], exact=False, endless_after=100)
    assert (result.mean_rounds, result.p_unfinished) == pytest.approx((2, 0.1))


@pytest.mark.parametrize("flag", ["--keep falls", "--simulate 9"])
def test_narration_refuses_flags_that_it_would_ignore(cli, flag):
    assert "one duel in full" in cli.refusal(f"duel sword-and-board --narrate {flag}")


def test_a_stunned_all_out_attacker_defends_after_the_lost_turn():
    scene = gurps(defender__maneuver="all-out-determined", defender__stunned=True)
    tactics = GurpsTactics(scene.rules, [(scene.defender, scene.attack)])
    play = Play(mantlet.TypedDice({"recovery": 18}))
    guard = tactics.turns.close(open_and_send(tactics, scene.defender, play)[0], play)
    blow = declare(scene.attacker, scene.attack, scene.rules)
    assert tactics.situation(guard, (blow,))[0].offer("dodge").target == 8 + 2 - 4
