"""Pictures of rounds, hands and cards."""

import io
import pickle
import random
import string
from xml.etree import ElementTree

import attrs
import pytest

from blackjack_rules import Card, Hand, LiveRound, Round, Rules, Table, presets
from blackjack_rules._display.drawing import WHITE, on_felt, svg, text
from tests.helpers import play, walk_away

SVG = "{http://www.w3.org/2000/svg}"
SHAPES = {"svg", "title", "g", "rect", "circle", "path", "text"}


def parsed(shown):
    """Read a picture, which must be one that is safe in any page."""
    picture = shown._repr_svg_()
    root = ElementTree.fromstring(picture)
    assert picture.isascii()
    assert root.tag == f"{SVG}svg"
    assert root.get("viewBox") == f"0 0 {root.get('width')} {root.get('height')}"
    assert (root.get("role"), root.get("aria-label")) == ("img", root[0].text)
    for element in root.iter():
        assert element.tag.removeprefix(SVG) in SHAPES
        assert not {"id", "class", "style", "href", "onload"} & set(element.attrib)
    return root


def lines_in(element):
    """Lettering has its words as a title."""
    found = (e.text if e.tag == f"{SVG}text" else e.findtext(f"{SVG}title") for e in element.iter())
    return [words for words in found if words]


def written(shown):
    return lines_in(parsed(shown)[1])


def says(shown):
    return "|".join(written(shown))


def totals(shown):
    """Return what is written on each lozenge."""
    groups = [group for group in parsed(shown).iter(f"{SVG}g") if group[0].get("height") == "24"]
    return [lines_in(group)[0].split(" · ")[0] for group in groups]


@pytest.mark.parametrize("name", presets.names())
def test_every_step_of_random_rounds_shows_the_views_totals_and_no_hidden_card(name):
    rules, chance = presets.get(name), random.Random(name)
    for seed in range(4):
        game = Round.deal(rules, [10] * min(rules.max_boxes, 2), rules.new_shoe(seed))
        while True:
            view = game.view()
            hands = [view.dealer, *(hand for box in view.boxes for hand in box.hands)]
            assert totals(view)[: len(hands)] == [hand.label for hand in hands]
            assert game._repr_svg_() == view.to_svg()
            if game.is_over:
                break
            assert game.resample(seed)._repr_svg_() == view.to_svg()
            game = game.apply(chance.choice(game.legal_actions))


def test_the_hole_card_and_the_shoe_make_no_difference():
    one, other = play(Rules(), "T 9 6 8 2"), play(Rules(), "T 9 6 KH 5D 4C")
    assert one.view().to_svg() == other.view().to_svg()
    assert one.void().view().to_svg() == other.void().view().to_svg()


def test_a_plain_round_is_small_and_described_in_words():
    game = play(Rules(), "AS 9D 6H 8C")
    assert len(game.view().to_svg()) < 5500  # Its letters are 1,600 of that.
    assert parsed(game).get("aria-label") == (
        "Dealer; 9 of diamonds, a card face down; total 9; "
        "to play: ace of spades, 6 of hearts; total 7/17; stake 10; may Hit, Stand, Double"
    )


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "expected"),
    [
        (Rules(), "T 9 6 8 K", "hit", "|10|6|K|26|10|Bust -10|Net -10"),
        (Rules(), "A 9 K 8", "", "|A|K|21|10|Blackjack +15|Net +15"),
        (Rules(), "A A K 8", "", "|A|K|21 · Blackjack|10|Even money|Decline"),
        (Rules(), "T 6 Q T K", "stand", "Dealer|6|10|K|26 · Bust|"),
        (Rules(), "T A 9 K", "insure", "21 · Blackjack|10|9|19|10|Lose -10|Insurance|5|Win +10"),
        (Rules(), "8 6 8 T T K 2", "split hit", "|8|10|K|28 · Bust|10|8|2|10|10|"),
        (presets.POWER, "T 6 Q T 6", "stand", "|6|22 · Push|10|Q|20|10|Push on 22|Net 0"),
        (Rules(), "T 6 Q T 6", "stand", "|6|22 · Bust|10|Q|20|10|Win +10|"),
        (presets.POWER, "T 6 Q T 7", "stand", "|7|23 · Bust|"),
        (presets.POWER, "6 9 5 2", "power_double", "|6|5|2|13|20|Doubled|Keep|Replace"),
        (presets.POWER, "T 6 6 9", "power_split", "|10|9|19|10|6|6|10|Power Split|"),
        (presets.FREE_BET, "8 6 8 T 3 9 2", "split double", "|10 + 10 free|Doubled|8|2|10|10 free"),
        (presets.DOUBLE_EXPOSURE, "T 6 4 T", "", "Dealer|6|10|16|10|4|14|"),
        (Rules(max_doubles=2), "2 6 3 T 4 9 2", "double double", "|40|Doubled 2 times|"),
    ],
)
def test_what_a_round_says(rules, cards, actions, expected):
    assert expected in says(play(rules, cards, actions))


@pytest.mark.parametrize(("pushes", "call"), [(True, "22 · Push"), (False, "22 · Bust")])
def test_a_22_is_called_by_the_rules_even_if_no_hand_is_left_to_meet_it(pushes, call):
    rules = Rules(dealer_22_pushes=pushes, side_bets=["push_22"])
    game = play(rules, "T 6 5 T K 6", "hit", side_bets={0: {"push_22": 1}})
    assert call in written(game)
    assert call in written(game.void())


@pytest.mark.parametrize("rules", [presets.POWER, Rules()])
def test_a_view_that_an_earlier_release_pickled_calls_a_22_by_its_results(rules):
    view, old = (play(rules, "T 6 Q T 6", "stand").view() for _ in range(2))
    del vars(old)["dealer_has_push_22"]
    assert pickle.loads(pickle.dumps(old)).to_svg() == view.to_svg()


def test_a_box_shows_what_it_did_while_others_play_on():
    surrendered = play(Rules(surrender="late"), "T T 9 6 7 8", "surrender", [10, 5])
    assert "Box 0|10|6|16|10|Surrendered|Box 1" in says(surrendered)
    assert "Even money|Box 1" in says(play(Rules(), "A T A K 7 8", "even_money decline", [10, 5]))
    switched = play(presets.SWITCH, "T 5 9 6 T 8", "switch", [10, 10])
    assert "|10|10|20|10|Switched|Box 1|5|6|11|" in says(switched)


def test_a_power_double_card_is_described_as_waiting():
    game = play(presets.POWER, "6 9 5 2H", "power_double")
    assert "and 2 of hearts to keep or replace" in parsed(game).get("aria-label")


def test_a_void_round_and_a_live_one():
    assert says(play(Rules(), "T 9 6 8").void()).endswith("|Void|Void: stakes returned")
    live = LiveRound.deal(Rules(), {2: 10, 5: "7.5"}).feed("TS")
    assert says(live) == "Dealer|Box 2|10|10|10|Box 5|7.5|Dealing"


def test_a_full_table_goes_on_to_a_second_row():
    game = Round.deal(Rules(), [10] * 7, Rules().new_shoe(1))
    assert int(parsed(game).get("width")) < 700


@pytest.mark.parametrize("name", ['</text><script>"&amp;', "' onload='x", "]]><!--", "ЖW配当🂡"])
def test_users_names_stay_text(name):
    lines = [{"name": name, "pays": 10, "suit": "S"}]
    rules = Rules(side_bets={name: {"of": "hand", "lines": lines}})
    game = walk_away(play(rules, "T 9 6 8", side_bets={0: {name: 1}}))
    assert written(game).count(name) == 2


def test_characters_that_xml_cannot_hold_are_written_as_escapes():
    view = play(Rules(side_bets=["buster"]), "T 9 6 8", side_bets={0: {"buster": 1}}).view()
    (box,) = view.boxes
    bet = attrs.evolve(box.side_bets[0], name="a\x00\ud800\uffff")
    view = attrs.evolve(view, boxes=(attrs.evolve(box, side_bets=(bet,)),))
    assert r"a\x00\ud800\uffff" in written(view)


def test_hands_and_cards_draw_themselves():
    assert written(Hand("AS 6D")) == written(Hand("A 6")) == ["A", "6", "7/17"]
    assert written(Hand()) == ["0"]
    assert written(play(Rules(), "T 9 6 8").view().active_hand) == ["10", "6", "16"]
    assert parsed(Card.parse("QH")).get("aria-label") == "queen of hearts"


def test_a_tables_view_draws_its_round_if_it_has_one():
    table = Table(Rules(), balance=100)
    assert table.view()._repr_svg_() is None
    table.bet(10)
    table.deal()
    assert table.view()._repr_svg_() == table.view().round.to_svg()


def by_resvg(picture):
    resvg, pygame = pytest.importorskip("resvg_py"), pytest.importorskip("pygame")
    png = resvg.svg_to_bytes(svg_string=picture, skip_system_fonts=True)
    return pygame.image.tobytes(pygame.image.load(io.BytesIO(png), "round.png"), "RGB")


def by_pygame(picture):
    pygame = pytest.importorskip("pygame")
    return pygame.image.tobytes(pygame.image.load(io.BytesIO(picture.encode()), "round.svg"), "RGB")


@pytest.mark.parametrize("pixels", [by_resvg, by_pygame])
def test_with_no_font_each_rank_amount_and_letter_looks_different(pixels):
    cards = [Card.parse(f"{rank}S")._repr_svg_() for rank in "A23456789TJQK"]
    rounds = [play(Rules(), "T 9 6 8", bets=[bet]).view().to_svg() for bet in (20, 30)]
    letters = string.ascii_letters + string.digits + string.punctuation + " ·àáâãäåçčíïÉÇ"
    lines = [svg(on_felt(text(letter, WHITE), 60)) for letter in letters]
    pictures = cards + rounds + lines
    assert len(set(map(pixels, pictures))) == len(pictures)


@pytest.mark.parametrize(
    ("words", "needs_a_font"),
    [("Zoë\u00a0d\u2019Arc", False), ("e\u0301", False), ("Иван", True), ("Việt", True)],
    ids=ascii,
)
def test_only_a_letter_that_has_no_strokes_is_left_to_a_font(words, needs_a_font):
    assert ("<text" in text(words).markup) == needs_a_font
