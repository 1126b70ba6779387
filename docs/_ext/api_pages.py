"""Makes the API pages easier to read: common members first, and short names for argument types."""

from sphinx import addnodes
from sphinx.util.typing import stringify_annotation

from blackjack_rules._base.documents import Path
from blackjack_rules._base.progress import Progress
from blackjack_rules._values.cards import CardLike, Cards
from blackjack_rules._values.money import Amount
from blackjack_rules._values.shuffle import Seed

# What most people need of each class, in order. Its other members follow, as in the source.
FIRST = {
    "Round": "deal apply legal_actions is_over settlement view active_hand boxes dealer next_shoe",
    "LiveRound": "deal awaiting feed peek",
    "Rules": "replace load describe new_shoe",
    "Table": "buy_in bet add_chip deal act view balance cash_out",
    "SharedTable": "join bet deal act view waiting_for leave",
    "Hand": "cards total is_soft is_bust label",
    "RoundView": "boxes dealer active_hand legal_actions is_over settlement to_dict to_svg",
    "Chart": "advise choose",
}

# reference/api.md describes each. One that is part of another comes after it.
ALIASES = {
    CardLike | Cards: "Cards",
    Cards: "Cards",
    CardLike: "CardLike",
    Amount: "Amount",
    Seed: "Seed",
    Path: "FilePath",
    Progress: "Progress",
}


def put_common_members_first(_app, _domain, kind, content):
    names = FIRST.get(content.parent[0].get("fullname"), "").split() if kind == "class" else []
    members = {
        node[0]["fullname"].rpartition(".")[2]: node
        for node in content.children
        if isinstance(node, addnodes.desc)
    }
    if names:
        start = min(map(content.index, members.values()))
        for place, name in enumerate(names, start):  # A name that is no member stops the build.
            content.remove(members[name])
            content.insert(place, members[name])


def use_aliases(_app, _what, _name, _object, _options, signature, returns):
    if signature:
        for alias, name in ALIASES.items():
            spelt_out = stringify_annotation(alias, "smart")
            signature = signature.replace(spelt_out, f"~blackjack_rules.{name}")
    return signature, returns


def setup(app):
    app.connect("object-description-transform", put_common_members_first)
    app.connect("autodoc-process-signature", use_aliases)
    return {"parallel_read_safe": True}
