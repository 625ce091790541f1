PYTHON ?= python3
# A uv of our own is fetched into .uv when the machine has none.
UV := $(shell command -v uv 2>/dev/null || echo .uv/bin/uv)
# Only lint and format need Node. npm writes this file at the end of an install.
NODE_TOOLS := node_modules/.package-lock.json
# Many containers set this, and then every tool compiles its libraries again at each start.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install run test lint format bench screenshots adventures

install: $(UV)
	@$(UV) sync --frozen --quiet

run: install
	@.venv/bin/tabletop serve $(ARGS)

test: install
	.venv/bin/pytest --numprocesses=auto --maxprocesses=4 $(ARGS)

bench: install
	.venv/bin/python -m tests.benchmarks $(ARGS)

lint: install $(NODE_TOOLS)
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/python -m tests.front_end.check
	.venv/bin/mypy
	.venv/bin/lint-imports --no-logo

format: install $(NODE_TOOLS)
	.venv/bin/ruff check --fix-only --quiet .
	.venv/bin/ruff format .
	.venv/bin/python -m tests.front_end.check --format

adventures: install
	.venv/bin/python -m adventures.build

screenshots: install
	.venv/bin/python -m tests.screenshots

$(NODE_TOOLS): package-lock.json
	@command -v npm >/dev/null || { echo "Checking the front end needs Node 18 or later, with npm."; exit 1; }
	npm ci --prefer-offline --ignore-scripts --loglevel=error

.uv/bin/uv:
	$(PYTHON) -m venv .uv
	.uv/bin/python -m pip install --quiet uv
