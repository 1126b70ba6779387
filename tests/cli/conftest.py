import csv
import json
import shlex

import pytest

from blackjack_rules._cli import main


class Command:
    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, line):
        """Return the exit status, the standard output and the standard error."""
        try:
            status = main(shlex.split(line))
        except SystemExit as stop:
            status = stop.code
        return status, *self._capsys.readouterr()

    def text(self, line):
        status, output, errors = self(line)
        assert (status, errors) == (0, "")
        return output

    def words(self, line):
        """Return each line of the output, with one space between its columns."""
        return [" ".join(row.split()) for row in self.text(line).splitlines()]

    def json(self, line):
        return json.loads(self.text(f"{line} --json"), parse_constant=pytest.fail)

    def csv(self, line):
        rows = list(csv.reader(self.text(f"{line} --csv").splitlines()))
        return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "loose.toml").write_text('extends = "power"\npower_double_after_split = true')
    (tmp_path / "bad.toml").write_text('dekcs = 2\n"a\\nb" = 1\ncharlie = 3')
    (tmp_path / "plays.csv").write_text(
        "row,upcard,action,index\nhard 12,3,stand,2\ninsurance,A,insure,1"
    )
    return Command(capsys)
