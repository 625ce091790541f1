"""Seeded Yuletide Skirmish matches: how strong the practice opponent is, and how fair the starter rules are.

python -m tests.benchmarks.selfplay [--matches 540] [--seed 0]
"""

import argparse
import random
import time
from collections import Counter, defaultdict
from itertools import cycle, islice, permutations, product

from rules.dice import RandomDice
from rules.games.yuletide_skirmish import opponent, turns
from rules.games.yuletide_skirmish.referee import Referee, question
from rules.games.yuletide_skirmish.sheets import Team, line_up
from rules.games.yuletide_skirmish.squares import COLOURS, OTHER

TEAMS = Team.ready_made()


def at_random(position, seed):
    return random.Random(seed).choice(question(position).options())


def play(red, green, players, seed, watch=lambda position: None):
    """Play a whole match. `players` holds a chooser for each colour; `watch` sees every position."""
    position = line_up("starter", red, green)
    referee = Referee(position, RandomDice(seed))
    seeds = random.Random(f"choices {seed}")
    turns.begin(referee)
    while not position.result:
        watch(position)
        referee.answer(players[question(position).side](position, seeds.getrandbits(32)))
    return position


def share(position, side):
    return {side: 1, None: 0.5}.get(position.result.winner, 0)


def line(label, scores, low, high=1.0):
    mean = sum(scores) / len(scores)
    margin = 1.96 * (sum((score - mean) ** 2 for score in scores)) ** 0.5 / len(scores)
    target = f"{low:.0%} to {high:.0%}" if high < 1 else f"{low:.0%}"
    verdict = "met" if low <= mean <= high else "MISSED"
    print(f"  {label:<20}{mean:6.1%} ± {margin:.1%} of {len(scores)}  (target {target}: {verdict})")


def against_random(matches, seed):
    thinking, wins = [], []

    def timed(position, seed):
        start = time.perf_counter()
        option = opponent.choose(position, seed)
        thinking.append(time.perf_counter() - start)
        return option

    pairings = islice(cycle(product(TEAMS.values(), TEAMS.values(), COLOURS)), matches)
    for number, (red, green, side) in enumerate(pairings, seed):
        position = play(red, green, {side: timed, OTHER[side]: at_random}, number)
        wins.append(position.result.winner == side)
    print("The practice opponent against random play (a draw is not a win)")
    line("Wins", wins, 0.85)
    mean = sum(thinking) / len(thinking)
    print(f"  Thinking: mean {1000 * mean:.1f} ms, longest {1000 * max(thinking):.0f} ms")


def against_itself(matches, seed):
    shares, endings = defaultdict(list), Counter()
    for number, (red, green) in enumerate(islice(cycle(permutations(TEAMS.values(), 2)), matches), seed):
        position = play(red, green, dict.fromkeys(COLOURS, opponent.choose), number)
        shares["First player"].append(share(position, position.first))
        shares[red.name].append(share(position, "red"))
        shares[green.name].append(share(position, "green"))
        wiped_out = not all(position.standing(side) for side in COLOURS)
        endings[
            "drawn" if not position.result.winner else "by the last piece" if wiped_out else "on points"
        ] += 1
    print("The practice opponent against itself (sides swapped, a draw is half)")
    for label, scores in shares.items():
        line(label, scores, 0.4, 0.6)
    print("  Endings:", ", ".join(f"{count} {how}" for how, count in endings.most_common()))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=540, help="in each of the two parts")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if args.matches < 1:
        parser.error("--matches must be at least 1")
    start = time.perf_counter()
    against_random(args.matches, args.seed)
    against_itself(args.matches, args.seed + args.matches)
    print(f"{2 * args.matches} matches in {time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    main()
