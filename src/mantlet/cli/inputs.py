"""The options that describe a scenario, an attack and its dice."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from mantlet.cli.output import Decorator, options
from mantlet.errors import InputError, blame, quoted
from mantlet.gurps.attack.weapons import RESERVED
from mantlet.gurps.model import DEFENSES
from mantlet.readers.checking import slug
from mantlet.readers.scenarios import Source, example_names, open_source
from mantlet.readers.text import parse_document, read_text
from mantlet.scenario import Scenario

# Flags that are short for a key: the flag, its GURPS key, its old-school key, and its help.
_FIGHTER_FLAGS = (
    ("skill", "attacker.weapon.skill", None, "The attacker's weapon skill."),
    ("bonus", None, "attacker.attack_bonus", "The attacker's attack bonus (old-school)."),
    ("damage", "attacker.weapon.damage", "attacker.damage", "Such as '2d+1 cut' or 1d8."),
    ("attacker-sm", "attacker.sm", "attacker.size", "The attacker's SM or size."),
    ("sm", "defender.sm", "defender.size", "The defender's SM or size."),
    ("hp", "defender.hp", "defender.hp", "The defender's hit points."),
    ("ac", None, "defender.ac", "The defender's ascending AC, without shield (old-school)."),
    ("dr", "defender.dr", None, "The defender's DR."),
    ("dodge", "defender.dodge", None, "The defender's Dodge, without DB."),
    ("shield", "defender.shield", "defender.shield", "The defender's shield, by name or DB."),
    ("shield-skill", "defender.shield.skill", None, "The defender's Shield skill."),
    ("parry-skill", "defender.weapon.skill", None, "The defender's weapon skill."),
    ("posture", "defender.posture", None, "The defender's posture."),
)
_ATTACK_FLAGS = {
    "weapon": "One of the attacker's attacks; in GURPS also punch, kick, bash, rush or slam.",
    "kind": "swing, thrust, arrow, breath...; or melee, missile, boulder, magic.",
    "location": "The place aimed at, shield, or random.",
    "from": "front, shield-side, weapon-side, flank or rear.",
    "deceptive": "The penalty that a Deceptive Attack puts on the defense.",
    "on-failure": "If a desperate defense fails, hit the target, object, arm or worst.",
    "limbs": "Limbs in a Desperate Unarmed Parry.",
    "guard": "What the defender's guard tries: no, block, desperate-block, parry or dodge.",
    "range": "Yards to the target, for a ranged attack.",
    "aimed": "Turns spent on Aim.",
    "evaluated": "Turns spent on Evaluate.",
    "exploits": "What the attack is that a foe may be vulnerable to: silver.",
    "cause": "What the damage is, for limited DR: fire, cold, acid or electricity.",
    "critical": "The GM's own result for the blow: double, triple, most or half-dr.",
    "save-as": "The save against magic: death, wands, paralysis, breath or spells (old-school).",
    "dual-weapon": "main or off: this half of a Dual-Weapon Attack.",
    "counts-as": "silver or magic, against what plain weapons cannot hurt (old-school).",
    "block-die": "The referee's own die for the block (old-school).",
}
_ATTACK_SWITCHES = {
    "retreat": "The defender retreats.",
    "rapid-strike": "Two melee attacks for one, each at -6.",
    "shield-cover": "The shield is cover against the attack roll, in place of its DB.",
    "feverish": "The defender spends 1 FP for +2.",
    "acrobatic": "The defender tries an Acrobatic Dodge.",
    "drop": "The defender drops prone, for +3 to Dodge at range.",
    "mighty-blows": "1 FP for more damage.",
    "flurry": "1 FP an attack to halve a Rapid Strike's penalty.",
    "quick-shot": "A Heroic Archer readies and shoots in one turn.",
    "backstab": "From the rear, at +4 and for double damage (old-school).",
}


def _complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    examples = [CompletionItem(name) for name in example_names() if name.startswith(typed)]
    return examples or [CompletionItem(typed, type="file")]


def scenario_argument(required: bool = True) -> Decorator:
    """A scenario, and the options that change any of its keys."""
    return options(
        click.argument("scenario", required=required, shell_complete=_complete),
        set_option,
        click.option("--system", help="gurps, gurps3, ose, bfrpg, sw or od2."),
        rules_option,
        rule_file_option,
        ruling_option,
    )


set_option = click.option(
    "--set", "sets", multiple=True, metavar="KEY=VALUE", help="Override a key: defender.sm=-2."
)
rules_option = click.option("--rules", help="Rule ids with commas between. '' is the book.")
rule_file_option = click.option(
    "--rule-file", "rule_files", multiple=True, metavar="FILE", help="A file of your own rules."
)
ruling_option = click.option(
    "--ruling", "rulings", multiple=True, metavar="ID=VALUE", help="Change a ruling's switch."
)
seed_option = click.option("--seed", type=int, help="Make the rolls repeatable.")
pair_options = options(
    click.option("--attacker", help="A fighter's name; with no SCENARIO, a sheet or stat block."),
    click.option("--defender", help="The same, for the defender."),
)
weapon_option = click.option("--weapon", metavar="X", help=_ATTACK_FLAGS["weapon"])
fighter_options = options(
    *(click.option(f"--{flag}", metavar="X", help=text) for flag, _, _, text in _FIGHTER_FLAGS)
)
attack_options = options(
    *(click.option(f"--{flag}", metavar="X", help=text) for flag, text in _ATTACK_FLAGS.items()),
    *(
        click.option(f"--{flag}/--no-{flag}", default=None, help=text)
        for flag, text in _ATTACK_SWITCHES.items()
    ),
    click.option(
        "--modifier",
        "modifiers",
        multiple=True,
        metavar="[TO:]LABEL=N",
        help="A modifier of your own: range=-4, or defense:mud=-1.",
    ),
)
defense_option = click.option(
    "--defense",
    metavar="NAME",
    callback=lambda ctx, param, name: None if name is None or slug(name) == "best" else slug(name),
    shell_complete=lambda ctx, param, typed: [e for e in DEFENSES if e.startswith(typed)],
    help=f"{', '.join(DEFENSES)}, or a house rule's own. Default: the best.",
)


def rule_tables(files: Iterable[str], system: str) -> list[dict[str, Any]]:
    """The rules in these rule files, each as its table."""
    from mantlet.readers.house_rules import read_rules, rule_table

    rules = []
    for file in files:
        with blame(file=file):
            rules += read_rules(parse_document(read_text(file)), system)
    return [*map(rule_table, rules)]


def modifier_table(text: str) -> dict[str, Any]:
    """A modifier from `range=-4` or `defense:mud=-1`."""
    label, equals, amount = text.rpartition("=")
    if not equals or not label.strip():
        raise InputError(f"{quoted(text)} will not do. Write it like range=-4.", "--modifier")
    to, colon, rest = label.partition(":")
    if colon and slug(to) in ("attack", "defense", "damage"):
        return {"label": rest, "amount": amount, "to": to}
    return {"label": label, "amount": amount}


def attack_table(flags: dict[str, Any]) -> dict[str, Any]:
    """The keys of `[attack]` that flags have set."""
    keys = (flag.replace("-", "_") for flag in (*_ATTACK_FLAGS, *_ATTACK_SWITCHES))
    table = {key: flags.get(key) for key in keys}
    table["modifiers"] = [modifier_table(text) for text in flags.get("modifiers", ())] or None
    return {key: value for key, value in table.items() if value is not None}


def source_from(flags: dict[str, Any], default: Source | None = None) -> Source:
    """The scenario that the command line names or describes, before it is checked."""
    source = open_source(flags["scenario"]) if flags.get("scenario") else default
    source = source or _source_of_flags(flags)
    changes = [(key, flags[key]) for key in ("system", "rules") if flags.get(key) is not None]
    source = source.changed(dict(changes))
    if files := [str(Path(each).absolute()) for each in flags.get("rule_files", ())]:
        source = source.changed({"rule_files": [*(source.value("rule_files") or ()), *files]})
    is_gurps = "gurps" in slug(source.value("system"))
    fighters, attack = _fighter_keys(flags, is_gurps), attack_table(flags)
    if weapon := attack.get("weapon") or source.value("attack", "weapon"):
        fighters = _keys_for_named_weapon(fighters, str(weapon), is_gurps)
    if "modifiers" in attack and isinstance(old := source.value("attack", "modifiers"), list):
        attack["modifiers"] = old + attack["modifiers"]
    source = source.changed({f"attack.{key}": value for key, value in attack.items()})
    sets = [*(f"rulings.{text}" for text in flags.get("rulings", ())), *flags.get("sets", ())]
    if fighters and any(_picked(flags)):
        fighters = _keys_for_picked_pair(fighters, _narrowed(source.changed(sets), flags))
    return source.changed([*(f"{key}={value}" for key, value in fighters.items()), *sets])


def _fighter_keys(flags: dict[str, Any], is_gurps: bool) -> dict[str, str]:
    keys = {}
    for flag, gurps_key, osr_key, _ in _FIGHTER_FLAGS:
        if (value := flags.get(flag.replace("-", "_"))) is None:
            continue
        if (key := gurps_key if is_gurps else osr_key) is None:
            game = "old-school games" if is_gurps else "GURPS"
            raise InputError(f"this flag is for {game}. Check --system.", f"--{flag}")
        keys[key] = value
    return keys


def _keys_for_named_weapon(keys: dict[str, str], weapon: str, is_gurps: bool) -> dict[str, str]:
    """`--skill` and `--damage` describe the weapon that the attack names, not the usual one."""
    if not is_gurps:
        return {("attack.damage" if k == "attacker.damage" else k): v for k, v in keys.items()}
    changes_it = any(key.startswith("attacker.weapon.") for key in keys)
    picks_it = changes_it and weapon.casefold() not in RESERVED
    return keys | {"attacker.use_weapon": weapon} if picks_it else keys


def _keys_for_picked_pair(keys: dict[str, str], pair: Scenario) -> dict[str, str]:
    """The flags describe the fighters who were picked by name, wherever the file lists them."""
    names = {"attacker": pair.attacker.name, "defender": pair.defender.name}
    moved = {}
    for key, value in keys.items():
        role, _, rest = key.partition(".")
        place = pair.origins[names[role]].place if role in names else role
        if place == "roster":
            raise InputError(f"{names[role]} is in the roster, so change {rest} in that file.")
        moved[f"{place}.{rest}"] = value
    return moved


def pair_from(flags: dict[str, Any]) -> Scenario:
    """The scenario, narrowed to its attacker and defender."""
    return _narrowed(source_from(flags), flags)


def _picked(flags: dict[str, Any]) -> tuple[str | None, ...]:
    return (flags.get("attacker"), flags.get("defender")) if flags.get("scenario") else ()


def _narrowed(source: Source, flags: dict[str, Any]) -> Scenario:
    scenario = source.build()
    with blame(file=source.name):
        return scenario.between(*_picked(flags))


def _source_of_flags(flags: dict[str, Any]) -> Source:
    """A scenario from flags alone."""
    sheets = {role: flags.get(role) for role in ("attacker", "defender")}
    if not (any(sheets.values()) or flags.get("damage") or flags.get("sets")):
        raise InputError(
            "give a scenario file, an example such as halfling-and-ogre (see `mantlet examples`), "
            "or flags such as --skill 14 --damage '2d cut' --dodge 8."
        )
    system = "ose" if flags.get("ac") or flags.get("bonus") else "gurps"
    if not flags.get("system") and (sheet := sheets["attacker"] or sheets["defender"]):
        from mantlet.readers.characters import read_file

        system = read_file(sheet)[0].system
    tables = {role: {"sheet": sheet} if sheet else {} for role, sheet in sheets.items()}
    return Source({"system": system, **tables}, folder=Path())


one_attack_options = options(
    scenario_argument(required=False),
    pair_options,
    fighter_options,
    attack_options,
)
