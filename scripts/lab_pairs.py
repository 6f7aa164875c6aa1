"""Run every pair of the lab's species, and write which last and why to the manual.

`python scripts/lab_pairs.py FOLDER` takes about 40 minutes on one core, and goes on from the runs
that FOLDER already holds. It exits with 1 if a real food chain lasts in under three quarters of its
runs. With `--species FILE` it runs the pairs of that file's species instead, and prints the table.
"""

import argparse
import sys
from itertools import permutations
from pathlib import Path
from statistics import fmean

from pondlight.lab import sweep
from pondlight.lab.experiment import Experiment
from pondlight.lab.results import Results
from pondlight.lab.species_file import read_species
from pondlight.scenes.tank.ecology.advice import FATES, problems, usual_fate
from pondlight.scenes.tank.ecology.species import RULES, SPECIES

PAGE = Path(__file__).parents[1] / "docs/teaching/lab-pairs.md"
TABLE_STARTS = "## Every pair"
REAL_SEEDS, MOST_SEEDS = 8, 100
REAL = (
    ("Largemouth bass", "Bluegill"),
    ("Largemouth bass", "Gizzard shad"),
    ("Largemouth bass", "Fathead minnow"),
    ("Largemouth bass", "Western mosquitofish"),
    ("Walleye", "Yellow perch"),
    ("Walleye", "Gizzard shad"),
    ("Walleye", "Fathead minnow"),
    ("Burbot", "Yellow perch"),
    ("Yellow perch", "Fathead minnow"),
    ("Atlantic cod", "European anchovy"),
)


def run_pair(a, b, own, asked):
    """Return whether both lasted in three quarters of the runs, and the pair's row of the table."""
    seeds = max(asked.seeds, REAL_SEEDS) if (a, b) in REAL and not own else asked.seeds
    experiment = Experiment(
        question=f"Do {a} and {b} both last?",
        repeats=MOST_SEEDS,
        duration=asked.years,
        seed=1,
        settings={"species_a": a, "species_b": b},
        sweep={},
        own_species={name: own[name] for name in (a, b) if name in own},
        rules=RULES,
    )
    results = Results.begin(asked.folder / f"{a} - {b}", experiment)
    with sweep.local_workers(asked.workers) as workers:
        missing = [number for number in results.unfinished() if number <= seeds]
        sweep.run_rows(results, missing, workers, lambda share: None)
    runs = [results.trial(number + 1).figures for number in range(seeds)]
    settings = experiment.tank_settings({})
    lasted = sum(run.a_extinct_year is None and run.b_extinct_year is None for run in runs)
    why = problems(settings) or ["A food chain."]
    for kind, name in ("a", a), ("b", b):
        if lost := [run for run in runs if getattr(run, f"{kind}_extinct_year") is not None]:
            deaths = {it: sum(getattr(run, f"{kind}_{it}") for run in lost) for it in FATES}
            why.append(f"{name} died out in {len(lost)}: {usual_fate(deaths)}.")
    means = f"{fmean(it.mean_a for it in runs):.0f} / {fmean(it.mean_b for it in runs):.0f}"
    cells = a, b, f"{settings.temperature:g}", f"{lasted} of {len(runs)}", means, " ".join(why)
    return lasted >= 0.75 * seeds, f"| {' | '.join(cells)} |"


def once_each(rows):
    """Keep the shorter of a pair's two rows, unless they lasted in different numbers of runs."""
    kept = {}
    for row in sorted(rows, key=len):
        a, b, _, lasted = row.strip("| ").split(" | ")[:4]
        kept.setdefault((frozenset((a, b)), lasted), row)
    return [row for row in rows if row in kept.values()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--species", type=Path)
    parser.add_argument("--seeds", type=int, default=8)
    parser.add_argument("--years", type=float, default=80)
    parser.add_argument("--workers", type=int)
    asked = parser.parse_args()
    own = read_species(asked.species) if asked.species else {}
    pairs, found = list(permutations(own or SPECIES, 2)), {}
    for pair in sorted(pairs, key=lambda pair: pair not in REAL):
        found[pair] = run_pair(*pair, own, asked)
        print(found[pair][1], flush=True)
    lasting = {pair for pair in pairs if found[pair][0]}
    if own:
        return 0
    table = [
        TABLE_STARTS,
        "",
        f"In {len(lasting)} of the {len(pairs)} pairs, counting both ways round, both species last "
        f"{asked.years:g} years in at least three quarters of the runs.",
        "",
        "| A | B | °C | Both last | Mean A / B | Why |",
        "|---|---|---|---|---|---|",
        *once_each([found[pair][1] for pair in pairs]),
    ]
    opening = PAGE.read_text(encoding="utf-8").partition(TABLE_STARTS)[0]
    PAGE.write_text(opening + "\n".join(table) + "\n", encoding="utf-8")
    return not lasting.issuperset(REAL)


if __name__ == "__main__":
    sys.exit(main())
