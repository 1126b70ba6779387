"""The views of a table and of a shared one."""

from decimal import Decimal
from itertools import groupby

from tests.shown import turns
from tests.shown.expected import rounds
from tests.shown.ledger import doubled


def table_view(ledger, player):
    seat, boxes = ledger.seats[player], range(ledger.rules.max_boxes)
    piles = [pile_view(ledger, player, box, None) for box in boxes]
    side_piles = [
        pile_view(ledger, player, box, name) | {"name": name} | limit_fields(ledger, name)
        for box in boxes
        for name in sorted(ledger.rules.side_bets)
    ]
    next_box, choices = next(iter(ledger.decisions(player).items()), (None, []))
    covered = [choice for choice in choices if ledger.can_afford(player, choice)]
    return {
        "step": ledger.step,
        "balance": seat.balance,
        "free_balance": ledger.free_balance(player),
        **limit_fields(ledger, None),
        "chips": ledger.chips,
        "selected_chip": seat.selected_chip,
        "piles": piles,
        "available": available(ledger, player, piles + side_piles),
        "in_play": ledger.in_play,
        "round": round_at_a_table(ledger, next_box, covered) if ledger.felt else None,
        "commitment": ledger.commitment,
        "player_seed": ledger.player_seed,
        "last_reveal": ledger.last_reveal,
        "side_piles": side_piles,
        "unaffordable": [choice for choice in choices if choice not in covered],
    }


def shared_table_view(ledger, player):
    view, owners = table_view(ledger, player), ledger.owners | ledger.pile_owners
    for_the_host = "deal", "rebet_and_deal", "change_shoe"
    return view | {
        "available": [command for command in view["available"] if command not in for_the_host],
        "player": player,
        "owners": [owners.get(box) for box in range(ledger.rules.max_boxes)],
        "waiting_for": [name for name in ledger.seats if ledger.decisions(name)],
        "player_seeds": ledger.seeds_in_order,
        "net": ledger.won.get(player) if ledger.felt and not ledger.in_play else None,
    }


def limit_fields(ledger, side_bet):
    least, most = ledger.limits(side_bet)
    return {"min_bet": least, "max_bet": most}


def pile_view(ledger, player, box, side_bet):
    spot = box, side_bet
    chips = ledger.piles.get(spot, [])
    return {
        "box": box,
        "amount": Decimal(sum(chips)),
        "stacks": [{"value": value, "count": len(list(alike))} for value, alike in groupby(chips)],
        "can_add_chip": ledger.may_lay_out(player, ledger.with_a_chip(player, spot)),
        "can_remove_chip": spot in ledger.seats[player].piles,
    }


def available(ledger, player, piles):
    seat = ledger.seats[player]
    is_betting = not ledger.in_play and not seat.has_left
    may_bet = is_betting and ledger.is_enough_to_stake(seat.balance)
    may_rebet = ledger.may_lay_out(player, seat.last_piles)
    has_a_hand_in_play = ledger.in_play and player in ledger.owners.values()
    commands = {
        "add_chip": any(pile["can_add_chip"] for pile in piles),
        "remove_chip": seat.piles,
        "bet": may_bet,
        "clear_bets": seat.piles,
        "deal": ledger.may_deal(ledger.piles),
        "rebet": may_rebet,
        "rebet_and_deal": may_rebet and ledger.may_deal(seat.last_piles),
        "double_bet": ledger.may_lay_out(player, doubled(seat.piles or seat.last_piles)),
        "buy_in": not seat.has_left,
        "cash_out": seat.off_the_piles > 0 and not has_a_hand_in_play,
        "set_player_seed": is_betting and not ledger.is_shoe_used,
        "change_shoe": not ledger.in_play,
        "side_bet": may_bet and ledger.rules.side_bets,
    }
    return [command for command in commands if commands[command]]


def round_at_a_table(ledger, next_box, choices):
    """Offers are answered in any order, so a player's own next box is the active one for them."""
    view = rounds.round_view(ledger.felt)
    if view["phase"] in turns.OFFER_PHASES:
        for box in view["boxes"]:
            if box["number"] in ledger.early_answers:
                box["offer"] = None
            if next_box is not None:
                box["hands"][0]["is_active"] = box["number"] == next_box
    own = rounds.choice_fields(choices) | rounds.active_fields(view["boxes"])
    return view | own | {"step": ledger.step}
