BIN := .venv/bin
READY := .venv/.ready

# The first of these that is new enough is used. `make play PYTHON=/path/to/python` names another.
PYTHONS := $(if $(PYTHON),"$(PYTHON)",python3 python3.15 python3.14 python3.13 python3.12 python3.11 python)
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))

# A .venv is made again if it is half made, or if its Python is too old, upgraded or gone.
STALE := $(shell $(BIN)/python -c 'import pip; $(NEW_ENOUGH)' 2>/dev/null || echo venv)

.PHONY: play test check bench venv

play: $(READY)
	@$(BIN)/python -m nightbany_tui

test: $(READY)-dev
	$(BIN)/pytest -q -n auto

check: $(READY)-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)-dev
	$(BIN)/python -m tests.bench $(ARGS)

venv:
	@for python in $(PYTHONS); do \
		if "$$python" -c '$(NEW_ENOUGH)' 2>/dev/null; then \
			echo "Setting up .venv with $$python."; \
			"$$python" -m venv --clear .venv && exit; \
		fi; \
	done; \
	echo "nightbany needs Python 3.11 or newer, with its venv module. Tried:" $(PYTHONS) >&2; \
	echo "Install one from python.org or your package manager, and run make again." >&2; \
	exit 1

$(READY): pyproject.toml $(STALE)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(READY)-dev: $(READY)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@
