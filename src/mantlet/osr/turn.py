"""An old-school turn."""

from msgspec.structs import replace

from mantlet.engine.conditions import after_waiting, hp_each_turn, into_a_new_fight, run_down
from mantlet.engine.dice import Dice
from mantlet.engine.initiative import Roller
from mantlet.engine.play import Play
from mantlet.osr.conditions import STOCK
from mantlet.osr.effects import change_hp
from mantlet.osr.games import bonus_for
from mantlet.osr.limits import renewed
from mantlet.osr.model import Fighter
from mantlet.osr.rules import Rules


class OsrTurns:
    """See `mantlet.engine.turns.Turns`."""

    simultaneous = True

    def __init__(self, rules: Rules) -> None:
        self.rules, self.game, self.morale = rules, rules.base, rules.base.morale
        self.initiative_each = rules.base.initiative_each

    @staticmethod
    def muster(fighter: Fighter, play: Play) -> Fighter:
        rolled = fighter.hp.value(play.roll("hp", fighter.hp, fighter.name))
        if conditions := fighter.status.conditions:
            fighter = fighter.but(conditions=into_a_new_fight(conditions))
        return replace(fighter, hp=Dice(add=max(1, rolled)))

    def quickness(self, fighter: Fighter) -> tuple[float, ...]:
        return ()

    def roller(self, fighter: Fighter) -> Roller:
        dex, wis = fighter.abilities.dex, fighter.abilities.wis
        bonus = bonus_for(dex, self.game.dex_attack) if self.initiative_each else 0
        return Roller(fighter.name, fighter.side, bonus, max(dex or 0, wis or 0) or None)

    def is_slow(self, fighter: Fighter) -> bool:
        return fighter.slow

    def is_out(self, fighter: Fighter) -> bool:
        return fighter.hp_left <= 0

    def is_helpless(self, fighter: Fighter) -> bool:
        return fighter.status.helpless

    def is_surprised(self, fighter: Fighter) -> bool:
        return fighter.status.has("no-turn")

    def is_idle(self, fighter: Fighter) -> bool:
        return fighter.status.has("no-actions")

    def new_round(self, fighter: Fighter) -> Fighter:
        """The shield's uses come back."""
        status = fighter.status
        if not (status.uses or status.hits or status.cancels or status.conditions):
            return fighter
        left = after_waiting(run_down(status.conditions, "round-starts"), status.injury > 0)
        return replace(
            fighter, status=renewed(replace(status, conditions=left), "round", self.rules)
        )

    def renew(self, fighter: Fighter) -> Fighter:
        return fighter

    def open(self, fighter: Fighter, play: Play) -> Fighter:
        if not (conditions := fighter.status.conditions):
            return fighter
        fighter = fighter.but(conditions=run_down(conditions, "turn-starts"))
        for name, change in hp_each_turn(conditions):
            if not self.is_out(fighter) and (change < 0 or fighter.status.injury):
                fighter = change_hp(fighter, change, name, play)
        return fighter

    def actions_allowed(self, fighter: Fighter) -> int:
        return 1

    def close(self, fighter: Fighter, play: Play) -> Fighter:
        """A turn pays for a block, even if no attack was made in it."""
        if conditions := fighter.status.conditions:
            fighter = fighter.but(conditions=STOCK.after_turn(conditions, fighter.name, play))
        return fighter.but(owes_attack=False) if fighter.status.owes_attack else fighter
