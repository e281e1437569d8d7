"""Rolls as text for Foundry VTT's chat."""

import re

_CHAT_SYNTAX = re.compile(r"[\[\]\"'“”‘’&|?*<>{}@/\\\x00-\x1f]")


def label(text: str) -> str:
    """Text without the characters that would end a label, or start a roll or markup."""
    return " ".join(_CHAT_SYNTAX.sub(" ", text).split())


def gurps_roll(name: str, kind: str, target: int) -> str:
    """A roll as GURPS Game Aid reads it, such as `["Desperate Block" Block14]`."""
    roll = f"{kind}{max(1, target)}"  # 3 and 4 always succeed, so any lower target rolls alike
    return f"[{roll}]" if name == kind else f'["{label(name)}" {roll}]'


def dice_roll(name: str, dice: str) -> str:
    """A roll as Foundry itself reads it."""
    return f"[[/r {dice}]]{{{label(name)}}}"
