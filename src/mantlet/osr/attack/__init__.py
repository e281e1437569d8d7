"""One old-school attack routine, in the order that it is played.

`declare` is the attacker's half, and `defenses` sets it against a defender. `rolls` are one
attack's dice, and `lending` lets a guard's shield in. `resolve` plays the whole routine, and
`odds` gives its chances.
"""
