"""Importing the Gymnasium module, each time in a new interpreter."""

import pytest

from tests.helpers import run_python


def test_without_gymnasium_it_names_the_extra():
    code = """
        from blackjack_rules import MissingExtraError
        try:
            import blackjack_rules.gym
        except MissingExtraError as error:
            print(error.extra, error)
    """
    output = run_python(code, without=["gymnasium", "numpy"]).stdout
    assert output.startswith("gym this needs gymnasium")
    assert '"blackjack-rules[gym]"' in output


def test_gymnasium_can_import_it_from_the_id():
    pytest.importorskip("gymnasium")
    code = """
        import gymnasium
        print(gymnasium.make("blackjack_rules.gym:BlackjackRules-v0").unwrapped.rules.name)
    """
    result = run_python(code)
    assert (result.stdout, result.stderr) == ("Classic Blackjack\n", "")
