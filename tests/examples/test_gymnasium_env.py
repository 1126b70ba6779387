"""The Gymnasium demo."""

import importlib

import pytest

pytest.importorskip("gymnasium")
example = importlib.import_module("examples.gymnasium_env")


def test_the_demo(capsys):
    example.demo()
    assert capsys.readouterr().out.count("reward") == 5
