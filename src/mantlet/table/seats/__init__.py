"""Seats: a player's own screen on a fight, with what it may see and what it may do."""
