PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: run test check bench screenshots starter

run: .venv/.app
	$(BIN)/wordscope

test: .venv/.dev
	$(BIN)/python -m tests.support.prepare
	$(BIN)/python -m pytest

check: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno fmt --check
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno lint

# ONLY="reading pages" runs just those modules of benchmarks/.
bench: .venv/.dev
	$(BIN)/python -m tests.support.prepare
	$(BIN)/python -m benchmarks $(ONLY)

screenshots: .venv/.dev
	$(BIN)/python -m tests.support.prepare
	$(BIN)/python -m scripts.take_screenshots

starter: .venv/.dev
	$(BIN)/python scripts/build_starter.py

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml requirements.txt | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --editable ".[context]"
	touch $@

.venv/.dev: pyproject.toml requirements.txt | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --editable ".[context,dev]"
	touch $@ .venv/.app
