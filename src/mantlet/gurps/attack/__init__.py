"""One GURPS attack, in the order of play.

`weapons`, `styles` and `declare` make a blow, which `to_hit`, `defenses` and `options` set against
a defender and their `guards`. After any `feints`, `rolls`, `meeting` and `choosing` find what it
strikes, and `criticals`, `damage` and `wounds` what it does there. `effect` sums that up, and
`wear`, `injury`, `doses`, `fumbles` and `slams` apply it in an `aftermath`. `resolve` plays all of
it, and `odds` follows every branch.
"""
