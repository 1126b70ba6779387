"""Sphinx settings. The site builds offline, so it links to no other project's inventory."""

import sys
from pathlib import Path

from blackjack_rules import Table, __version__, analysis, simulation, strategy  # noqa: F401
from blackjack_rules._base.records import HOMES

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

# A class goes by its public module, but its fields' docstrings are where it was written.
for kind, home in HOMES.items():
    kind.__module__ = home

project = "blackjack-rules"
author = "The blackjack-rules contributors"
copyright = author
release = __version__

extensions = ["myst_parser", "sphinx.ext.autodoc", "api_pages", "generated"]
exclude_patterns = ["_build", "_description.md"]
myst_enable_extensions = ["deflist"]
myst_heading_anchors = 3

html_theme = "furo"
html_title = f"{project} {release}"
html_static_path = ["_static"]
html_css_files = ["site.css"]
html_show_sourcelink = False

add_module_names = False
autodoc_default_options = {"members": True}
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
python_maximum_signature_line_length = 80
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"

nitpicky = True
nitpick_ignore_regex = [
    (
        "py:.*",
        r"(collections|concurrent|decimal|enum|fractions|json|numpy|os|types|typing|typing_extensions)\..*",
    ),
    # Types that only describe arguments. The reference explains them in words.
    (
        "py:class",
        r"blackjack_rules\._options\.options\.OptionArguments",
    ),
    # The tuple that is also a table, which the guide to results describes.
    ("py:class", r"(blackjack_rules\._display\.rows\.)?Rows"),
]
