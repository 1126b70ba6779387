"""Tables of figures, in which users' text stays text."""

import csv
import io

import pytest

from blackjack_rules import InputError
from blackjack_rules._base import documents
from blackjack_rules._display import sheets

ROWS = [("Bet", "Edge"), ("<b>\x1b[2J", "1%")]


def test_on_a_terminal():
    assert sheets.as_text(ROWS).splitlines() == ["Bet         Edge", "<b>\\x1b[2J    1%"]


def test_on_a_page():
    page = sheets.as_html(ROWS)
    assert "<tr><th>Bet</th><th>Edge</th></tr>\n<tr><td>&lt;b&gt;" in page


def test_in_a_spreadsheet():
    row = ["=1+1", " @x", "-1+1", "-1.5", -2, "a,b"]
    assert sheets.as_csv([row]) == "'=1+1,' @x,'-1+1,-1.5,-2,\"a,b\"\n"


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "name", ["x;=4+4;y", "x; +4;-4;@y", 'x;"=4+4";y', "x,;=4", "x\t=4+4\ty", "x\n=4", ["x;=4+4;y"]]
)
def test_whatever_the_spreadsheet_splits_on(name, separator):
    text = sheets.as_csv([[name, 1], ["line", name]])
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))] == []


def test_only_what_could_start_a_formula_is_marked():
    row = ["x;=4+4;y", "a; b", "21+3", -1e-05, None]
    assert sheets.as_csv([row]) == "x;'=4+4;y,a; b,21+3,-1e-05,\n"


def test_in_a_file(tmp_path):
    documents.write_file(str(tmp_path / "sheet.csv"), "é\n")
    assert (tmp_path / "sheet.csv").read_bytes() == b"\xc3\xa9\n"
    with pytest.raises(InputError, match="cannot be written"):
        documents.write_file(str(tmp_path), "")
