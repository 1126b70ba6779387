"""Shorthand shared by the tests."""

import csv
import json
import os
import pickle
import subprocess
import sys
import textwrap
import warnings
from pathlib import Path

import pytest

from blackjack_rules import BlackjackError, MoneyEvent, Round, Rules, Shoe, presets

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"


def read_lines(name):
    return [json.loads(line) for line in (DATA / name).read_text("utf-8").splitlines()]


def read_rows(name):
    return list(csv.DictReader((DATA / name).read_text("utf-8").splitlines()))


def rules_of(case):
    """The rules of a line of the test data."""
    base = Rules() if case["preset"] == "standard" else presets.get(case["preset"])
    return base.replace(**case.get("changes", {}))


def suited(cards):
    """Give spades to the cards that are written as a rank alone."""
    return " ".join(card if len(card) > 1 else card + "S" for card in cards.split())


def play(rules, cards, actions="", bets=(10,), side_bets=None):
    """Deal from a stacked shoe (box, upcard, box, hole card, ...) and apply the actions."""
    game = Round.deal(rules, bets, Shoe.stacked(suited(cards)), side_bets=side_bets)
    for action in actions.split():
        game = game.apply(action)
    return game


def walk_away(game):
    while not game.is_over:
        game = game.apply(game.default_action)
    return game


def legal(game):
    return " ".join(game.legal_actions)


def ranks(hand):
    return " ".join(card.rank for card in hand.cards)


def results(game):
    return [(wager.outcome, wager.net) for wager in game.settlement.wagers]


def refusal(call, *arguments, **options):
    """Return the reason and the facts of a call that is refused. A host can send both."""
    with pytest.raises(BlackjackError) as caught:
        call(*arguments, **options)
    return str(caught.value.reason), json.loads(json.dumps(dict(caught.value.facts)))


def booked(events):
    return [event.amount for event in events if isinstance(event, MoneyEvent)]


def play_out_shoe(rules, shoe, boxes):
    """Stand on everything until the shoe is retired, and return the rounds."""
    rounds = [walk_away(Round.deal(rules, [10] * boxes, shoe))]
    while not rounds[-1].retires_shoe:
        rounds.append(walk_away(Round.deal(rules, [10] * boxes, rounds[-1].next_shoe())))
    return rounds


def run_python(code, *, without=(), **options):
    """Run code in a new interpreter, in which some packages cannot be imported."""
    blocked = f"import sys; sys.modules.update(dict.fromkeys({list(without)}))\n"
    command = [sys.executable, "-c", blocked + textwrap.dedent(code)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


def in_a_fork(call):
    """Return what a call returns in a forked child, or the library's error that it raises."""
    if not hasattr(os, "fork"):
        pytest.skip("this system cannot fork")
    reader, writer = os.pipe()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # The test runner has threads.
        child = os.fork()
    if not child:
        try:
            try:
                answer = call()
            except BlackjackError as error:
                answer = error
            os.write(writer, pickle.dumps(answer))
        finally:
            os._exit(0)
    os.close(writer)
    with open(reader, "rb") as pipe:
        answer = pipe.read()
    os.waitpid(child, 0)
    return pickle.loads(answer)


def as_if_forked(monkeypatch):
    """Make this process look like a child of itself, so that its lines count as covered."""
    monkeypatch.setattr(os, "getpid", lambda real=os.getpid(): real + 1)  # noqa: B008


def long(*values):
    """Leave one case of a test to `make test-long`. A whole test takes `@pytest.mark.long`."""
    return pytest.param(*values, marks=pytest.mark.long)


def long_except(cases, *quick):
    """Leave all the cases of a test to `make test-long`, except the quick ones that are named."""
    cases = list(cases)
    assert all(case in cases for case in quick), "a quick case is not among the cases"
    return [case if case in quick else long(case) for case in cases]
