"""A trainer that deals from the whole chart, and comes back to the cells that you got wrong.

Run ``python examples/trainer.py power``. Mistakes are kept in a file from one run to the next.
"""

import argparse
import json
import random
from collections import Counter
from pathlib import Path

from blackjack_rules import IllegalActionError, InputError, Round, Rules, presets
from blackjack_rules.strategy import Cell, Chart, basic_strategy, drill, review

SHARE_OF_REPEATS = 0.5


def next_cell(chart: Chart, mistakes: Counter[Cell], chance: random.Random) -> Cell:
    """Pick a weak spot, weighted by its mistakes, or else any cell."""
    if mistakes and chance.random() < SHARE_OF_REPEATS:
        return chance.choice(list(mistakes.elements()))
    rows = chart.to_dict()
    return chance.choice([Cell(row, upcard) for row in rows for upcard in rows[row]])


def next_round(rules: Rules, chart: Chart, mistakes: Counter[Cell], chance: random.Random) -> Round:
    """Deal the next question, passing over any cell of the chart that the decks cannot deal."""
    while True:
        cell = next_cell(chart, mistakes, chance)
        try:
            return drill(rules, *cell, seed=chance.getrandbits(256))
        except InputError:  # With one deck, a hand of four aces never faces an ace.
            if cell.upcard not in chart.to_dict().get(cell.row, ()):
                raise


def ask(game: Round) -> Round:
    """Show the decision, and return the round after the player's answer."""
    view = game.view()
    hands = [hand for box in view.boxes for hand in box.hands]
    shown = [hand for hand in hands if hand.is_active or "switch" in view.legal_actions]
    held = " and ".join(f"{hand} ({hand.label}{', free' * bool(hand.free)})" for hand in shown)
    print(f"\nYou have {held} against {view.dealer}.")
    while True:
        try:
            typed = input(f"{', '.join(view.legal_actions)}? ")
            return game.apply("_".join(typed.lower().split()))
        except IllegalActionError as error:
            print(error)


def grade(game: Round, chart: Chart, mistakes: Counter[Cell]) -> None:
    """Judge the last decision. A right answer takes one mistake off its cell."""
    decision = review(game, chart)[-1]
    cell = chart.cell(game.at(decision.step).view())
    cells = Counter([cell] if cell else [])
    if decision.action == decision.advised:
        print("Right.")
        mistakes -= cells
        return
    mistakes += cells
    where = f" for {cell.row} against {cell.upcard}" if cell else ""
    print(f"The chart says {decision.advised}{where}.")
    if decision.cost is not None and decision.cost > 0:
        print(f"That costs {decision.cost:.1%} of the bet.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="classic", choices=presets.names())
    parser.add_argument("--file", type=Path, help="for the mistakes (default: mistakes-GAME.json)")
    parser.add_argument("--seed", type=int, help="to get the same questions again")
    options = parser.parse_args()
    rules, chance = presets.get(options.game), random.Random(options.seed)
    chart, file = basic_strategy(rules), options.file or Path(f"mistakes-{options.game}.json")
    try:
        saved = json.loads(file.read_bytes()) if file.exists() else []
        mistakes = Counter(Cell(*cell) for cell in saved)
    except (OSError, TypeError, ValueError) as error:
        parser.error(f"cannot read the mistakes in {file}: {error}")

    print(f"{rules.name}. Type an action, or press Ctrl-C to stop.")
    try:
        while True:
            grade(ask(next_round(rules, chart, mistakes, chance)), chart, mistakes)
            file.write_text(json.dumps(list(mistakes.elements())), "utf-8")
    except InputError as error:  # The file is another game's.
        parser.error(f"{file}: {error}")
    except (EOFError, KeyboardInterrupt):
        print()
    for cell, count in mistakes.most_common(5):
        print(f"To practise: {cell.row} against {cell.upcard} ({count})")


if __name__ == "__main__":
    main()
