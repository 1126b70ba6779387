# Each target sets up the virtual environment that it needs, so Python and make are enough.
PYTHON ?= python3
BIN := .venv/bin
PLAY := .venv-play/bin
PYTEST := $(BIN)/python -m pytest -n auto --maxprocesses 8 --dist worksteal

.PHONY: play web test test-long coverage lint docs package bench clean

play: .venv-play/ready
	@$(PLAY)/python examples/terminal.py $(GAME)

web: .venv-play/flask
	@$(PLAY)/python examples/web/app.py $(ARGS)

test: .venv/test
	$(PYTEST) $(ARGS)

# All that `test` leaves out, and the property tests again with their full number of examples.
test-long: .venv/test
	HYPOTHESIS_PROFILE=$${HYPOTHESIS_PROFILE:-full} $(PYTEST) -m "long or hypothesis" $(ARGS)

coverage: .venv/test
	$(PYTEST) --cov -q -m covers tests/base tests/display tests/values tests/options tests/rulebook tests/round tests/table tests/schemas tests/test_pickles.py tests/test_stored.py tests/test_first_guesses.py

lint: .venv/test .venv/lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

docs: .venv/docs
	$(BIN)/sphinx-build -E -W --keep-going -n -b html docs docs/_build/html

package: .venv/package
	PYTHON=$(BIN)/python bash .ci/check-package

bench: .venv/bench
	for script in rounds analysis simulation gym_steps import_time; do $(BIN)/python benchmarks/$$script.py || exit 1; done

clean:
	rm -rf .venv .venv-play dist docs/_build

.venv-play/ready: pyproject.toml
	@echo "Setting up .venv-play..."
	@$(PYTHON) -m venv .venv-play
	@$(PLAY)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv-play/flask: .venv-play/ready
	@$(PLAY)/python -m pip install --quiet --disable-pip-version-check "flask>=3"
	@touch $@

.venv/ready: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --editable ".[analysis,fast,gym]"
	@touch $@

# One stamp for each dependency group of pyproject.toml.
.venv/test .venv/lint .venv/docs .venv/package .venv/bench: .venv/ready
	$(BIN)/python -m pip install --quiet --group $(notdir $@)
	@touch $@
