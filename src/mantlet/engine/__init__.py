"""What both games stand on: dice, ledgers, play, choices, conditions and turns."""
