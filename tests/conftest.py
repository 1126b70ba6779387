import gc
import os

from hypothesis import HealthCheck, is_hypothesis_test, settings

# `make test` is quick and `make test-long` is full, each with the same examples on every run.
# HYPOTHESIS_PROFILE=deep searches for new ones, at length.
common = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=20, **common)
settings.register_profile("full", derandomize=True, max_examples=150, **common)
settings.register_profile("deep", derandomize=False, max_examples=3000, **common)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

# The tests already run side by side, so more threads would only get in each other's way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# The rule graphs are millions of objects, and the collector would spend much of the run on them.
gc.set_threshold(50_000, 20, 20)

CORE = (
    "base",
    "display",
    "values",
    "options",
    "rulebook",
    "round",
    "table",
    "schemas",
    "test_pickles.py",
    "test_stored.py",
    "test_first_guesses.py",
)


def pytest_configure(config):
    # Named in pyproject.toml, it would import the library before coverage starts.
    config.addinivalue_line("filterwarnings", "error::blackjack_rules.BlackjackWarning")


def pytest_itemcollected(item):
    """Coverage counts plain tests only, so that it does not depend on which examples are drawn."""
    part = item.path.relative_to(item.config.rootpath).parts[1]
    if part in CORE and not is_hypothesis_test(getattr(item, "obj", None)):
        item.add_marker("covers")
