"""What the table counts for a whole side: those in melee, the toss, and losses."""

from fractions import Fraction

from scenes import osr

import mantlet


def test_those_who_surround_a_shield_are_counted_afresh_each_round(table):
    """The shield meets three attackers. At +1, an orc needs 14 against it and 13 without."""
    fight = table(osr("book", "bypass", attacker__count=4, initiative="attacker"))

    def last_orc_hits():
        return fight.saved.odds("Orc 4", "Hild").swings[0].p_hit

    for orc in ("Orc 1", "Orc 2", "Orc 3"):
        fight.do("attack", {"attack": 2}, who=orc, whom="Hild")
    assert last_orc_hits() == Fraction(8, 20)
    while fight.fight.round == 1:
        fight.do("next")
    assert last_orc_hits() == Fraction(7, 20)


def test_a_side_that_joins_before_the_first_blow_has_the_coin_tossed_again(table):
    fight = table(osr(initiative="coin"), initiative=[5, 3])
    wolf = {"name": "Wolf", "hp": 9, "ac": 12, "damage": "1d6"}
    tied, settled = [4, 2, 4], [1, 6, 3]  # for the orc, Hild and the wolf
    fight.do("add", {"initiative": tied + settled}, fighter=wolf, side="Wolves")
    assert [each.name for each in fight.fight.combatants] == ["Hild", "Wolf", "Orc"]


def test_one_who_flees_does_not_bring_a_side_to_half_strength(table):
    """Of four, one falls and one flees. The check at half strength waits for a second to fall."""
    band = [("Snag", 9), ("Coward", 5), ("Grub", 9), ("Chief", 9)]
    fighters = [{"name": "Hild", "side": "Party"}]
    fighters += [{"name": name, "side": "Orcs", "morale": morale} for name, morale in band]
    keys = {"system": "ose", "initiative": "attacker"}
    fight = table(mantlet.load(keys | {"fighters": [each | {"hp": 4} for each in fighters]}))

    fight.do("damage", {"morale": 7}, who="Snag", amount=4)
    fight.do("next")
    assert [name for name, _ in band if fight[name].fled] == ["Coward"]
    fight.do("damage", {"morale": 10}, who="Grub", amount=4)
    assert fight["Chief"].fled
