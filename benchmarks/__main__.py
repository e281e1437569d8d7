"""Run the benchmarks, or those whose names hold an argument, and print a Markdown table."""

import sys

from benchmarks import attacks, battles, comparisons, duels, seats, site
from benchmarks.timing import print_table

_ALL = (
    attacks.exact_odds,
    attacks.start_up,
    attacks.long_fight,
    duels.old_school,
    duels.gurps_bare,
    duels.gurps_shields,
    battles.ten_against_ten,
    battles.stalling,
    comparisons.compare_gurps,
    comparisons.compare_old_school,
    comparisons.lab_view,
    seats.seat_load,
    site.site_size,
    site.site_start,
    site.site_attack,
)


if __name__ == "__main__":
    chosen = (each for each in _ALL if all(word in each.__name__ for word in sys.argv[1:]))
    print_table(row for benchmark in chosen for row in benchmark())
