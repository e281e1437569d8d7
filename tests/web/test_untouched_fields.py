"""Over many fighters: an untouched form changes nothing, and a field changes only what it names."""

import json
import re

import pytest
from msgspec import to_builtins
from scenes import gurps, osr
from sheets import builders
from web.screen import Screen

import mantlet
from mantlet.table.apply import apply
from mantlet.web.forms import fighter as form
from mantlet.web.forms.filled import Filled

ORC = """Orc
ST 13; DX 11; IQ 9; HT 12. HP 15; Will 10; Per 10; FP 12.
Speed 5.75; Move 5. Dodge 8; Parry 10; Block 10.
DR: 4/2* (torso), 2 (limbs), 3 (skull).
Broadsword (14): 2d cut or 1d+1 cr. Reach 1.
Regular Bow (12): 1d+1 imp. Acc 2, Range 195/260.
Bite (12): 1d-1 cut + follow-up 1d toxic (HT to resist). Reach C.
Traits: Combat Reflexes; High Pain Threshold; Vulnerability (Silver x2).
Skills: Shield-14; Acrobatics-11; Brawling-12.
Equipment: Medium Shield (DB 2)."""
GHOUL = """Ghoul
AC 6 [13], HD 2* (9hp), Att 2 × claw (1d3 + paralysis), 1 × bite (1d3 + paralysis), THAC0 18 [+1], \
MV 90' (30'), SV D12 W13 P14 B15 S16 (2), ML 9"""
BANDIT = "Bandit: AC 6 (leather and shield), HD 1, #AT 1, D 1d8 sword or 1d6 bow, ML 8"
SHEET = json.dumps(
    builders.sheet(
        builders.shield(),
        builders.item(
            "Axe",
            4,
            weapons=[
                builders.melee("Swung", "1d+2 cut", parry="0U"),
                builders.ranged("Thrown", "1d+2 cut", accuracy="2", range="x1/x1.5"),
            ],
        ),
    )
)
ODD_GURPS = {
    "traits": ["combat-reflexes", "shield-wall-training", "fit"],
    "shield": {"name": "Argive Shield", "db": 2, "block": 11, "pair": True},
    "policy": ["block", "dodge"],
    "weapons": [{"name": "Zap", "kind": "spell", "skill": 12, "damage": "1d burn"}],
    "use_weapon": "zap",
    "powers": [{"name": "Cure", "heal": "1d", "or_ends": "nauseated", "instead": True}],
}
TWO_SHIELDS = [{"name": "small", "skill": 11}, {"name": "large", "skill": 13}]
FIGHTS = [name for name in mantlet.example_names() if name != "third-edition"]
SCENES = {
    **{name: lambda name=name: mantlet.load(name) for name in FIGHTS},
    "gurps block": lambda: mantlet.load({"system": "gurps", "attacker": {"statblock": ORC}}),
    "gcs sheet": lambda: mantlet.load({"system": "gurps", "attacker": {"statblock": SHEET}}),
    "old-school blocks": lambda: mantlet.load(
        {"system": "ose", "attacker": {"statblock": GHOUL}, "defender": {"statblock": BANDIT}}
    ),
    "odd keys": lambda: gurps(
        **{f"defender__{key}": value for key, value in ODD_GURPS.items()},
        attacker__shield=TWO_SHIELDS,
    ),
    "magic shields": lambda: osr(defender__shield=["big +1", "buckler"], ac_style="descending"),
}
VARIED = [*(name for name in SCENES if name not in FIGHTS), "knight-and-wizard", "dragons-breath"]
# The parts of a fighter that a field may change, where that is not just the one of its name.
# `#` is the number of the field's row.
WEAPON = r"weapons\.#\."
WAY = r"ways\.#\."
GURPS_PARTS = {
    "st": r"st|hp|weapons\.\d+\.\w+_range",
    "(dx|ht|speed)": r"\1|speed|move|dodge|unarmed.*|status.maneuver",  # the first turn may pass
    "combat_reflexes": "combat_reflexes|dodge",
    "dr": r"armor\.dr\..*",
    r"dr\.(.*)": r"armor\.dr\.(\1|eye|shield-\1)",
    "shield": r"(second_)?shield(\..*)?",
    r"shield\.pair": "second_shield.*",
    r"shield\.(.*)": r"(second_)?shield\.\1",
    "shield_(hp|state)": r"status\.shield\..*",
    "weapon_(hp|state)": r"status\.weapons.*",
    r"trait\..*": "traits.*",
    r"crippled\..*": r"status\.crippled.*",
    "parries": r"status\.parried.*",
    "fp_left": r"status\.fatigue",
    "energy_left": r"status\.drained",
    "luck": r"status\.used.*",
    r"attack\.\d+\.name": WEAPON + r"(name|item)|status\.in_hand|unplayed\.\d+\.weapon",
    r"attack\.\d+\.skill": r"weapons\.\d+\.skill",  # an item's attacks share one
    r"attack\.\d+\.kind": WEAPON + "(kind|parry|natural|sturdy)",
    r"attack\.\d+\.hands": WEAPON + "two_handed",
    r"attack\.\d+\.range": WEAPON + r"\w+_range",
    r"attack\.\d+\.parry": WEAPON + "(parry|unbalanced|fencing)",
    r"attack\.\d+\.(\w+)": WEAPON + r"\1.*",
    r"on_hit\.\d+\..*": WEAPON + "on_hit.*",
}
OSR_PARTS = {
    r"ac.*": "ac",
    "shield": "shields.*",
    "save": "saves?.*",
    "str": r"abilities\.strength",
    "(dex|wis)": r"abilities\.\1",
    r"counted\.(.*)": r"abilities\.\w+_\1",
    "to_hit": r"ways\.\d+\.(attack_bonus|routine\.\d+\.bonus)",
    "(surprised|helpless)": r"status\.conditions.*",
    r"attack\.\d+\.name": WAY + r"name|unplayed\.\d+\.weapon",
    r"attack\.\d+\.bonus": WAY + r"(attack_bonus|routine\.\d+\.bonus)",
    r"attack\.\d+\.(damage|counts_as)": WAY + r"routine\.\d+\.\1.*",
    r"attack\.\d+\.(\w+)": WAY + r"\1",
    r"on_hit\.\d+\..*": WAY + r"routine\.\d+\.on_hit.*",
}
SHARED_PARTS = {
    "(hp_left|damage|heal)": r"status\.(injury|shock|late_shock)",
    "fleeing": r"status\.(conditions|post).*",
    r"powers\.\d+\.remove": "powers.*",
    r"powers\.\d+\..*": r"powers\.#\..*",
    "side": r"side|guards.*|status\.post.*",
    "(.*)": r"(status\.)?\1(\..*)?",
}
# Fields that need more than a 1, or a shield; and those that are no edit, or do nothing alone.
REFUSABLE = ("morale", "trait.vulnerability", "shield.skill", "shield.pair", "shield.wall_bonus")
IDLE = re.compile(r"damage|heal|.*\.(save_modifier|saved)")


def flat(value, path=""):
    if isinstance(value, dict | list | tuple):
        parts = value.items() if isinstance(value, dict) else enumerate(value)
        return {k: v for key, part in parts for k, v in flat(part, f"{path}{key}.").items()}
    return {path[:-1]: value}


def parts_of(fighter):
    """Every value of a fighter by its path, with the attacks in the form's order."""
    whole = to_builtins(fighter)
    if isinstance(fighter, mantlet.OsrFighter):
        usual = ("weapon", "kind", "routine", "attack_bonus", "save_as", "area")
        whole = {key: value for key, value in whole.items() if key not in usual}
        whole["ways"] = to_builtins(fighter.every_way)
    return flat(whole)


def allowed(game, field, row):
    table = (GURPS_PARTS if game == "gurps" else OSR_PARTS) | SHARED_PARTS
    found = ((re.fullmatch(name, field), parts) for name, parts in table.items())
    match, parts = next(pair for pair in found if pair[0])
    return re.compile(parts.replace(r"\1", match[1] if match.groups() else "").replace("#", row))


def retyped(field, text, options):
    """Another value for a field. An empty text unticks a box."""
    if options == ["true"]:
        return "" if text else "true"
    if len(set(options)) > 1 and field not in ("name", "heal"):  # other forms have those too
        return next(
            each for each in reversed(options) if each not in (text, "by-name", "own", "none")
        )
    if field.endswith(("name", "side")):
        return f"Old {text}"
    step = -1 if field.endswith(("_left", "_hp")) else 1
    return re.sub(r"\d+", lambda n: str(int(n[0]) + step), text, count=1) if text else "1"


def saved_with(fight, who, sent, was):
    entries = []
    for action in form.actions_from(fight, who, Filled(sent, was)):
        fight, entry = apply(fight, mantlet.parse_action(action), mantlet.RandomDice(1))
        entries.append(entry)
    return form.find(fight, who).fighter, entries


def forms_of(home, scene):
    """The fight, and the form of one fighter of each kind as a browser would send it."""
    screen = Screen(home, SCENES[scene]())
    fight = screen.saved.now().fight
    for each in {repr(each.keys): each for each in fight.combatants}.values():
        page = screen.get("/fighter", who=f"#{each.id}")
        sent = page.forms["fighter-form"]
        yield fight, each, page, json.loads(sent.pop("was")), sent


@pytest.mark.parametrize("scene", SCENES)
def test_an_untouched_form_changes_nothing(home, scene):
    for fight, each, _, was, sent in forms_of(home, scene):
        assert form.actions_from(fight, f"#{each.id}", Filled(sent, was)) == []


@pytest.mark.parametrize("scene", VARIED)
def test_a_field_changes_only_what_it_names_and_the_log_says_so(home, scene):
    faults, changes = [], 0
    for fight, each, page, was, sent in forms_of(home, scene):
        before = parts_of(each.fighter)
        for field in sorted((sent.keys() | was.keys()) & page.controls.keys()):
            row = "".join(re.findall(r"^\w+\.(\d+)\.", field))
            is_spare = field.startswith(("attack.", "on_hit.")) and not was[f"attack.{row}.damage"]
            if is_spare or field.startswith("powers.new."):
                continue
            text = retyped(field, sent.get(field, ""), page.controls[field])
            try:
                fighter, entries = saved_with(fight, f"#{each.id}", sent | {field: text}, was)
            except mantlet.MantletError as refusal:
                faults += [(each.name, field, text, refusal)] * (field not in REFUSABLE)
                continue
            after = parts_of(fighter)
            changed = [path for path in before | after if before.get(path) != after.get(path)]
            if each.keys.get("use_weapon") and row:  # the fighter lists that row first
                row = r"\d+"
            may_change = allowed(fight.game, field, row)
            stray = [path for path in changed if not may_change.fullmatch(path)]
            is_unsaid = changed and "→" not in entries[0].summary and not IDLE.fullmatch(field)
            faults += [(each.name, field, text, stray or changed)] * bool(stray or is_unsaid)
            changes += bool(changed)
    assert faults == []
    assert changes > 30
