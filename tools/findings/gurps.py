"""The GURPS findings."""

from functools import cache, partial
from statistics import fmean
from typing import Any

import mantlet
from mantlet.gurps.attack.damage import cover_dr
from mantlet.gurps.catalog import build_shield
from mantlet.gurps.fitting import HEAVY_SHARE
from mantlet.render.document import Chart, Grid, Heading, amount, number, percent, signed
from tools.findings.common import Blocks, fallen_to_arrows, points, scene

BASIC_SET = ("small", "medium", "large")
LOW_TECH = ("small-heavy", "medium-light", "medium-heavy", "large-heavy")


def swordsmen(**changes: Any) -> Any:
    """The guard against a raider who has no shield and never goes desperate."""
    plain = {"attacker__shield": False, "attacker__policy": "never-desperate"}
    return scene("sword-and-board", plain | changes)


@cache
def guard_wins(**changes: Any) -> float:
    result = mantlet.duel(swordsmen(**changes))
    assert result.method == "exact"
    return result.p_defender_wins


def giant_shields() -> Blocks:
    yield Heading("Stats for DB 4 and up")
    designs = {db: mantlet.build_for_db(db) for db in range(3, 9)}
    assert all(each.db == 3 and each.sized_for == db - 3 for db, each in designs.items())
    yield (
        "Each is the Basic Set's large shield, built for a larger wielder, in whose hands it is DB "
        "3 again. Weight and cost scale as in Low-Tech Companion 2 (p. 21), HP by the cube root of "
        "that, and DR stays. They are extrapolated, and not official. For a human, DB 5 and up is "
        "cover to hide behind. `mantlet build --db 5` prints any of them, and `--iron` an iron one."
    )
    rows = [
        [
            db,
            signed(e.sized_for),
            amount(e.weight),
            amount(e.cost),
            e.dr,
            e.hp,
            cover_dr(e.dr, e.hp),
        ]
        for db, e in designs.items()
    ]
    yield Grid(["DB for a human", "Built for SM", "lb", "$", "DR", "HP", "Cover DR"], rows)


def desperate() -> Blocks:
    yield Heading("How much do Desperate Defenses help a shield?")
    rows, gains = [], {}
    for name in (*BASIC_SET, *LOW_TECH):
        block, bold = (
            mantlet.duel(
                swordsmen(defender__shield__name=name, defender__policy=[first, "parry", "dodge"])
            )
            for first in ("block", "desperate-block")
        )
        gains[name] = bold.p_defender_wins - block.p_defender_wins
        figures = (
            block.p_defender_wins,
            bold.p_defender_wins,
            block.sides[1].shields_lost,
            bold.sides[1].shields_lost,
        )
        rows.append(
            [name, "Basic Set" if name in BASIC_SET else "Low-Tech", *map(percent, figures)]
        )
    assert gains["medium"] > gains["medium-heavy"] > gains["medium-light"]
    yield (
        "That depends on the shield table. Always blocking desperately with the Basic Set's "
        f"medium shield (DR 7, HP 40) gains {points(gains['medium'])}, and the shield nearly "
        "always lasts. With Low-Tech's heavy medium shield (DR 4, HP 20) it gains "
        f"{points(gains['medium-heavy'])}, and with the light one (DR 2, HP 16) "
        f"{points(gains['medium-light'])}, and the shield often breaks. Use Low-Tech's table if "
        "going desperate should be a choice."
    )
    yield Grid(
        ["Shield", "Table", "Wins: Block", "Wins: desperate", "Breaks: Block", "Breaks: desperate"],
        rows,
    )

    yield Heading("When does going desperate pay?")
    dice, saved = [f"{count}d" for count in range(1, 13)], {}
    for name in ("medium", "medium-heavy", "medium-light"):
        blows = (
            swordsmen(defender__shield__name=name, attacker__weapon__damage=f"{d} cut")
            for d in dice
        )
        saved[name] = [
            float(odds["block"].mean_injury - odds["desperate-block"].mean_injury)
            for odds in (mantlet.odds(each).defenses for each in blows)
        ]
    limits = {
        name: [d for d, gain in zip(dice, row, strict=True) if gain > 0][-1]
        for name, row in saved.items()
    }
    assert all(row[0] > 0 > row[-1] for row in saved.values())
    yield (
        "While the shield's cover DR stops most of the blow. An ordinary Block that succeeds well "
        "stops everything, and a desperate one never stops more than cover DR. Against cuts, "
        f"going desperate lessens injury up to {limits['medium']} with the Basic Set's medium "
        f"shield, {limits['medium-heavy']} with Low-Tech's heavy one, and {limits['medium-light']} "
        "with its light one."
    )
    title = "Mean injury saved by a Desperate Block, against an ordinary one"
    yield Chart("lines", title, dice, dict(saved), "Cutting damage", percent=False)


def postures() -> Blocks:
    yield Heading("Crouching or kneeling?")
    arrow = {"attacker__weapon": {"skill": 14, "damage": "1d+2 imp", "kind": "arrow"}}
    figures = {
        posture: (
            *(
                mantlet.odds(swordsmen(defender__posture=posture, **blow)).mean_injury
                for blow in ({}, arrow)
            ),
            guard_wins(defender__posture=posture),
        )
        for posture in ("standing", "crouching", "kneeling")
    }
    stand, crouch, kneel = figures.values()
    assert crouch[0] < stand[0] <= kneel[0]
    assert crouch[1] < kneel[1]
    assert kneel[2] < crouch[2] < stand[2]
    yield (
        "Crouch. Both add 1 to DB, but kneeling costs 2 on every defense, so a crouching fighter "
        "takes less from swords and from arrows. Neither wins a melee: the posture's -2 to attack "
        "comes on top of the -2 for a medium shield that is now DB 3. Crouch under arrows, and "
        "stand to fight."
    )
    rows = [
        [name, number(cut), number(shot), percent(wins)]
        for name, (cut, shot, wins) in figures.items()
    ]
    yield Grid(["Medium shield", "Injury from a sword", "From an arrow", "Wins the duel"], rows)


def best_shields() -> Blocks:
    yield Heading("The best shield for a halfling, and for an ogre")
    bodies = {
        "halfling": {
            "defender__sm": -2,
            "defender__st": 8,
            "defender__hp": 8,
            "defender__weapon__damage": "1d cut",
        },
        "ogre": {
            "defender__sm": 1,
            "defender__st": 18,
            "defender__hp": 18,
            "defender__weapon__skill": 11,
            "defender__weapon__damage": "3d cut",
        },
    }
    for who, body in bodies.items():
        lift, rows = body["defender__st"] ** 2 / 5, []
        for sized_for in (body["defender__sm"], 0):
            for base in ("small-heavy", "medium-heavy", "large-heavy"):
                design = build_shield(base, sized_for)
                db = mantlet.shield(base, sm=body["defender__sm"], sized_for=sized_for).wielded.db
                wins = guard_wins(
                    **body, defender__shield__name=base, defender__shield__sized_for=sized_for
                )
                rows.append([design.name, db, percent(design.weight / lift), percent(wins)])
        light = [row for row in rows if row[2].value <= HEAVY_SHARE]
        best, heavy = (max(among, key=lambda row: row[3].value) for among in (light, rows))
        more = f" The {heavy[0]} wins {heavy[3]}, but is too heavy."
        bare = guard_wins(**body, defender__shield=False)
        yield (
            f"For the {who} (SM {body['defender__sm']:+}, ST {body['defender__st']}) it is the "
            f"{best[0]}: DB {best[1]}, and {best[3]} of duels won, against {percent(bare)} "
            "with none." + more * (heavy is not best)
        )
    yield (
        "These duels do not charge Dodge for a shield's weight, so the choice is among those "
        f"within {HEAVY_SHARE:.0%} of Basic Lift. A shield with no SM in its name is human-sized."
    )


def ranks() -> Blocks:
    yield Heading("Hunkering, and the shield wall")

    fallen = partial(fallen_to_arrows, "hunkered-line")

    def wall(count: int, foe: dict[str, Any]) -> list[float]:
        """Four guards' chance to win: apart, in a wall, and in a wall with training."""
        four = {"defender__count": 4, "defender__shield__name": "medium", "attacker__count": count}
        rows = mantlet.compare(swordsmen(**four, **foe), tries=["wall"], fighter="Guard").rows
        return [row.p_win for row in rows[-3:]]

    standing, hunkered = fallen(defender__posture="standing"), fallen()
    assert fallen(defender__shield__name="large-heavy") == 0 < hunkered < standing
    bandit = {"attacker__hp": 10, "attacker__weapon": {"skill": 12, "damage": "1d+2 cut"}}
    goblin = {"attacker__hp": 6, "attacker__dr": 0, "attacker__dodge": 7}
    goblin |= {"attacker__weapon": {"skill": 10, "damage": "1d-1 cut"}}
    few, many = wall(8, bandit), wall(24, goblin)
    assert abs(few[1] - few[0]) < 0.01
    assert many[0] + 0.05 < many[1]
    yield (
        f"Five turns from 10 longbows drop {percent(standing)} of 10 spearmen who stand and "
        f"defend, {percent(hunkered)} hunkered behind medium shields, and none behind large ones."
    )
    yield (
        "A wall pays when a mob would otherwise get round the shields. Four guards with medium "
        f"shields beat 24 goblins {many[0]:.0%} of the time apart, {many[1]:.0%} in a wall, and "
        f"{many[2]:.0%} with Shield-Wall Training too. Against 8 bandits, who all come from the "
        f"front, it is {few[0]:.0%}, {few[1]:.0%} and {few[2]:.0%}. These are good to 2 points. "
        "Nobody retreats here, which flatters the wall."
    )


def model_gap() -> Blocks:
    yield Heading("How far is the exact GURPS model from the full rules?")
    cases = {
        "Low-Tech shields": {},
        "Basic Set shields": {
            "attacker__shield__name": "medium",
            "defender__shield__name": "medium",
        },
        "no Desperate Defenses": {"rules": ["size", "posture", "relative-size", "shield-damage"]},
        "no shields": {"attacker__shield": False, "defender__shield": False},
    }
    rows, gaps = [], []
    for name, changes in cases.items():
        fight = scene("sword-and-board", changes)
        exact, full = mantlet.duel(fight), mantlet.duel(fight, full=True, simulate=20_000, seed=1)
        gaps.append(abs(exact.p_attacker_wins - full.p_attacker_wins))
        wins = [percent(each.p_attacker_wins) for each in (exact, full)]
        rows.append([name, *wins, *(number(each.mean_rounds or 0, 1) for each in (exact, full))])
    yield (
        f"In these duels the chance to win differs by {points(fmean(gaps))} on average, and by "
        f"{points(max(gaps))} at most. The full figures are from 20,000 duels, within 0.7 points."
    )
    yield Grid(
        ["sword-and-board with", "Raider wins: exact", "Full", "Rounds: exact", "Full"], rows
    )


QUESTIONS = (giant_shields, best_shields, postures, desperate, ranks, model_gap)
