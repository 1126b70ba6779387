"""Reading and writing the options that hold pay lines: bonuses and side bets (L1 to L3)."""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, get_args

import attrs

from .._base import checks
from .._base.errors import InputError
from .._base.records import FrozenMap
from .._base.text import printable, show
from .._values import pay_lines
from .._values.cards import CARD_OF_RANK, Card, Rank, Suit, has_suit, to_cards
from .._values.hands import add_value
from .._values.pay_lines import CARDS_OF, BetOn, Counted, Likeness, Marks, PayLine, SideBet
from . import built_in_lines
from . import option_values as values

MOST_LINES = 32
MOST_OWN_BETS, MOST_SIDE_BETS = 12, 16
LONGEST_NAME = 40
MOST_CARDS_BY_FACES = 3  # In a bonus that asks about ranks or suits.
FACE_KEYS = ("ranks", "same", "suit", "run")
SET_SIZE = values.Between(1, 4)

_EVENS = Fraction(1)
_OWN_KEYS = ("of", "lines", "natural_pushes")
_WHAT_FITS = {
    None: "a winning hand",
    "hand": "two cards",
    "hand_and_upcard": "three cards",
    "pair": "four cards",
    "dealer": "the dealer's final cards",
}
# The keys that only some tables may use: what those tables are of, and how to say so.
_SIDE_BETS = set(get_args(BetOn))
ONLY_FOR: dict[str, tuple[Collection[str | None], str]] = {
    **dict.fromkeys(("natural", "unsplit", "always"), ({None}, "bonuses")),
    "dealer_natural": (_SIDE_BETS, "side bets"),
    "matches": ({"hand_and_upcard"}, "side bets of 'hand_and_upcard'"),
    "suited_matches": ({"hand_and_upcard"}, "side bets of 'hand_and_upcard'"),
    "sets": (_SIDE_BETS - {"dealer"}, "side bets that are not of 'dealer'"),
}
_FIELDS = attrs.fields_dict(PayLine)


def read_name(value: object, what: str) -> str:
    name = checks.text(value, what, LONGEST_NAME)
    is_blank = not any(character.isprintable() for character in name.replace(" ", ""))
    if is_blank or printable(name) != name:
        raise InputError(f"{what} must be printable and not empty, not {show(name)}")
    return name


def _words(value: object, what: str) -> tuple[object, ...]:
    if isinstance(value, str):
        return tuple(value.replace(",", " ").split())
    return checks.items(value, what)


def read_ranks(value: object, what: str) -> tuple[Rank, ...]:
    cards = to_cards(_words(value, what), suits_optional=True)  # type: ignore[arg-type]
    if any(map(has_suit, cards)):
        raise InputError(f"{what} must be ranks with no suits, such as '6 7 8'")
    return tuple(sorted((card.rank for card in cards), key=list(Rank).index))


def read_same(value: object, what: str) -> tuple[object, ...]:
    words = [str(word).strip().lower().replace("color", "colour") for word in _words(value, what)]
    each = f"{what} is a list, and each of its words"
    given = [values.one_of(Likeness)(word, each) for word in words]
    return tuple(word for word in get_args(Likeness) if word in given)


def read_suit(value: object, what: str) -> Suit:
    try:
        return Card.parse(f"A {value}").suit
    except InputError:
        raise InputError(f"{what} must be S, H, D or C, not {show(value)}") from None


def read_sets(value: object, what: str) -> tuple[int, ...]:
    sizes = [int(word) if word in ("1", "2", "3", "4") else word for word in _words(value, what)]
    return tuple(sorted((SET_SIZE(size, f"each of {what}") for size in sizes), reverse=True))


LINE_READERS: dict[str, values.Reader] = {
    "name": read_name,
    "pays": values.odds,
    "min_cards": values.Between(1, 21),
    "max_cards": values.Between(1, 21),
    "totals": values.TotalsBetween(2, 40),
    "hard_totals": values.TotalsBetween(2, 40),
    "ranks": read_ranks,
    "same": read_same,
    "suit": read_suit,
    **dict.fromkeys(("matches", "suited_matches"), values.Between(1, 2)),
    "sets": read_sets,
    **dict.fromkeys(("run", "natural", "dealer_natural", "unsplit", "always"), checks.flag),
}
SIDE_LINE_READERS = LINE_READERS | {"pays": values.odds_or_push}


def _table(value: object, what: str, keys: Iterable[str]) -> Mapping[Any, object]:
    if not isinstance(value, Mapping):
        raise InputError(f"{what} must be a table of keys and values, not {show(value)}")
    for key in value:
        if key not in keys:
            hint = checks.did_you_mean(str(key), keys) or f" (known: {', '.join(keys)})"
            raise InputError(f"{what} has the unknown name {show(key)}{hint}")
    return value


def _read_line(value: object, of: str | None) -> PayLine:
    """``of`` is what a side bet is on, or ``None`` for a bonus."""
    given = _table(
        _conditions(value) if isinstance(value, PayLine) else value, "a line", LINE_READERS
    )
    place = f"line {show(given['name'])}" if "name" in given else "a line"
    if missing := [key for key in ("name", "pays") if given.get(key) is None]:
        raise InputError(f"{place} needs {' and '.join(missing)}")
    readers = SIDE_LINE_READERS if of else LINE_READERS
    fields: dict[str, Any] = {
        key: readers[key](written, f"{place}: {key}")
        for key, written in given.items()
        if key in ("name", "pays") or not (written is False or written is None)
    }
    line = PayLine(**fields)
    if problem := _problem(line, of):
        raise InputError(f"{place} {problem}")
    return line


@lru_cache(maxsize=256)
def _problem(line: PayLine, of: str | None) -> str | None:
    if line == PayLine(name=line.name, pays=line.pays, always=line.always):
        return "needs at least one condition"
    for key, (tables, which) in ONLY_FOR.items():
        if getattr(line, key) and of not in tables:
            return f"has {key}, which is for {which}"
    goes_by_faces = any(getattr(line, key) for key in FACE_KEYS)
    most = pay_lines.most_cards(line)
    if not of and goes_by_faces and (most is None or most > MOST_CARDS_BY_FACES):
        return f"asks about ranks or suits, so it needs max_cards of at most {MOST_CARDS_BY_FACES}"
    if not _can_fit(line, of):
        return f"can never fit: its conditions cannot all hold of {_WHAT_FITS[of]}"
    return None


def _can_fit(line: PayLine, of: str | None) -> bool:
    """Search for cards that fit, under any rules. One suit is enough to try."""
    cards = [
        (c.value, pay_lines.marks_of([line], Card(c.rank, line.suit or "S")))
        for c in CARD_OF_RANK.values()
    ]
    waiting: list[tuple[int, bool, int, Marks]] = [(0, False, 0, ())]
    tried = set(waiting)
    while waiting:
        hard, is_soft, size, marks = waiting.pop()
        total = hard + 10 * is_soft
        if of in CARDS_OF:
            is_final, goes_on, is_natural = size == CARDS_OF[of], size < CARDS_OF[of], True
        else:
            is_natural = (total, size) == (21, 2)
            is_final = total >= 17 if of else size >= 2 and total <= 21
            goes_on = total < 17 + is_soft if of else hard < 21
        counted = Counted(hard, total, size, is_natural)
        if is_final and pay_lines.fitting_lines([line], marks, counted):
            return True
        for value, more in cards if goes_on else ():
            joined = pay_lines.join([line], marks, more, size + 1)
            after = *add_value(hard, is_soft, value), size + 1, joined
            if all(joined) and after not in tried:
                tried.add(after)
                waiting.append(after)
    return False


def _read_lines(value: object, what: str, of: str | None) -> tuple[PayLine, ...]:
    if isinstance(value, Mapping):
        raise InputError(f"{what} must be a list of lines, written [[{what}]] in TOML")
    given = checks.items(value, what)
    if len(given) > MOST_LINES:
        raise InputError(f"{what} must have at most {MOST_LINES} lines, not {len(given)}")
    lines = tuple(_read_line(line, of) for line in given)
    names = [line.name for line in lines]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two lines are named {show(twice[0])}")
    return lines


def read_bonuses(value: object, what: str) -> tuple[PayLine, ...]:
    return _read_lines(value, what, None)


@cache
def built_in(name: str) -> SideBet:
    return _own_bet(built_in_lines.SIDE_BETS[name])


def _own_bet(value: object) -> SideBet:
    given = _table(value, "it", _OWN_KEYS)
    of: Any = values.one_of(BetOn)(given.get("of"), "of")
    if not (lines := _read_lines(given.get("lines", ()), "lines", of)):
        raise InputError("it needs at least one line")
    pushes = checks.flag(given.get("natural_pushes", False), "natural_pushes")
    return SideBet(of=of, lines=lines, natural_pushes=pushes)


def _is_own(value: object) -> bool:
    return not isinstance(value, Mapping) or bool(value.keys() & {"of", "lines"})


def _read_bet(name: str, value: object) -> SideBet:
    if name not in built_in_lines.SIDE_BETS:
        if not _is_own(value):
            hint = checks.did_you_mean(name, built_in_lines.SIDE_BETS)
            known = ", ".join(built_in_lines.SIDE_BETS)
            raise InputError(f"it is not built in{hint}: give its of and lines, or use {known}")
        return _own_bet(value)
    if isinstance(value, Mapping) and _is_own(value):
        if name in built_in_lines.RESERVED_NAMES:
            raise InputError("a bet of your own may not take this built-in name")
        return _own_bet(value)
    bet = built_in(name)
    changes = _table(value, "it", ["pays"]).get("pays", {})
    odds = _table(changes, "pays", [line.name for line in bet.lines])
    lines = (
        attrs.evolve(line, pays=values.odds_or_push(odds.get(line.name, line.pays), line.name))
        for line in bet.lines
    )
    return attrs.evolve(bet, lines=tuple(lines))


def read_side_bets(value: object, what: str) -> Mapping[str, SideBet]:
    pairs: Collection[tuple[object, object]]
    pairs = value.items() if isinstance(value, Mapping) else [(n, {}) for n in _words(value, what)]
    not_built_in = [name for name, _ in pairs if str(name) not in built_in_lines.SIDE_BETS]
    if len(pairs) > MOST_SIDE_BETS or len(not_built_in) > MOST_OWN_BETS:
        most = f"at most {MOST_OWN_BETS} bets of your own and {MOST_SIDE_BETS} in all"
        raise InputError(f"{what} must have {most}, not {len(pairs)}")
    bets = {}
    for written, bet in pairs:
        name = read_name(written, "a side bet's name")
        try:
            if isinstance(bet, SideBet):
                checked = _own_bet({key: getattr(bet, key) for key in _OWN_KEYS})
                bet = _plain_bet(name, checked)
            bets[name] = _read_bet(name, bet)
        except InputError as error:
            raise InputError(f"{show(name)}: {error}") from None
    return FrozenMap(bets.items())


def _conditions(line: PayLine) -> dict[str, Any]:
    fields = {key: getattr(line, key) for key in _FIELDS}
    return {key: value for key, value in fields.items() if value != _FIELDS[key].default}


def plain_line(line: PayLine) -> dict[str, Any]:
    """Give a line as a file holds it, with only the conditions that it has."""
    fields = _conditions(line)
    spellings = {"pays": _plain_odds(line), "ranks": " ".join(line.ranks)}
    return {key: spellings.get(key, values.plain(value)) for key, value in fields.items()}


def _plain_odds(line: PayLine) -> int | str:
    return int(line.pays) if line.pays.denominator == 1 else values.ratio_text(line.pays)


def _plain_bet(name: str, bet: SideBet) -> dict[str, Any]:
    """Give a bet in full, or else how its odds differ from those of the built-in one."""
    usual = built_in(name) if name in built_in_lines.SIDE_BETS else None
    if usual is None or _at_evens(usual) != _at_evens(bet):
        pushes = {"natural_pushes": True} if bet.natural_pushes else {}
        return {"of": bet.of, **pushes, "lines": list(map(plain_line, bet.lines))}
    odds = {line.name: _plain_odds(line) for line in bet.lines if line not in usual.lines}
    return {"pays": odds} if odds else {}


def _at_evens(bet: SideBet) -> SideBet:
    return attrs.evolve(bet, lines=tuple(attrs.evolve(line, pays=_EVENS) for line in bet.lines))


def plain_bonuses(lines: tuple[PayLine, ...]) -> object:
    return list(map(plain_line, lines))


def plain_side_bets(bets: Mapping[str, SideBet]) -> object:
    """Give a list of names where that says it all."""
    written = {name: _plain_bet(name, bet) for name, bet in bets.items()}
    return written if any(written.values()) else list(written)
