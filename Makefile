PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: play test check bench

play: $(READY)
	@$(BIN)/nightbany

test: $(READY)-dev
	$(BIN)/pytest -q -n auto

check: $(READY)-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)-dev
	$(BIN)/python -m tests.bench $(ARGS)

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(READY)-dev: $(READY)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@
