PYTHON ?= python3
# A uv of our own is fetched into .uv when the machine has none.
UV := $(shell command -v uv 2>/dev/null || echo .uv/bin/uv)

.PHONY: install run test lint bench screenshots

install: $(UV)
	@$(UV) sync --frozen --quiet

run: install
	@.venv/bin/tabletop serve $(ARGS)

test: install
	.venv/bin/pytest $(ARGS)

bench: install
	.venv/bin/python -m tests.benchmarks.hosting $(ARGS)

lint: install
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

screenshots: install
	.venv/bin/python -m tests.screenshots

.uv/bin/uv:
	$(PYTHON) -m venv .uv
	.uv/bin/python -m pip install --quiet uv
