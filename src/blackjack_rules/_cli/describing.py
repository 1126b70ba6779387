"""The subcommands that describe games and formats, and work nothing out."""

import sys
from argparse import Namespace

from .. import presets
from .._options.preset_options import to_key
from .._options.toml_writer import escape_toml
from .._schemas.sent import json_schema
from .games import game_of
from .output import answer, as_json


def list_presets(options: Namespace) -> str:
    titles = {key: presets.get(key).name for key in presets.names()}
    width = max(map(len, titles))
    return answer(
        options,
        {"presets": [{"preset": key, "name": name} for key, name in titles.items()]},
        [("preset", "name"), *titles.items()],
        "\n".join(f"{key:<{width}}  {name}" for key, name in titles.items()),
    )


def rules(options: Namespace) -> str:
    game = game_of(options)
    if options.json:
        return as_json(game.to_dict())
    if not options.toml:
        return game.describe()
    # TOML is UTF-8, so in any other encoding only ASCII reads back the same.
    is_utf8 = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    return escape_toml(game.to_toml().rstrip(), lambda letter: is_utf8 or letter.isascii())


def schema(options: Namespace) -> str:
    return as_json(json_schema(to_key(options.name)))
