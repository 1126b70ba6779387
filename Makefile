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
test-long: .venv/test tests/node_modules/ready
	HYPOTHESIS_PROFILE=$${HYPOTHESIS_PROFILE:-full} $(PYTEST) -m "long or hypothesis" $(ARGS)

coverage: .venv/test tests/node_modules/ready
	$(PYTEST) --cov -q -m covers tests/base tests/display tests/values tests/options tests/rulebook tests/round tests/table tests/schemas tests/test_pickles.py tests/test_stored.py tests/test_first_guesses.py

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

docs: .venv/docs
	$(BIN)/sphinx-build -E -W --keep-going -n -b html docs docs/_build/html

package: .venv/dev
	PYTHON=$(BIN)/python bash .ci/check-package

bench: .venv/dev
	for script in rounds analysis simulation gym_steps import_time; do $(BIN)/python benchmarks/$$script.py || exit 1; done

clean:
	rm -rf .venv .venv-play dist docs/_build tests/node_modules

.venv-play/ready: pyproject.toml
	@echo "Setting up .venv-play..."
	@$(PYTHON) -m venv .venv-play
	@$(PLAY)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv-play/flask: .venv-play/ready
	@$(PLAY)/python -m pip install --quiet --disable-pip-version-check "flask>=3"
	@touch $@

.venv/ready:
	$(PYTHON) -m venv .venv
	@touch $@

# One stamp for each extra of pyproject.toml.
.venv/test .venv/docs .venv/dev: .venv/ready pyproject.toml
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$(notdir $@)]"
	@touch $@

# Without npm, the tests that use Ajv and pyright skip.
tests/node_modules/ready: tests/package.json
	-cd tests && npm install --no-audit --no-fund && touch node_modules/ready
