"""A house rule against a few typical attacks, for one who is making it."""
