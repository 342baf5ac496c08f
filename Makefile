# Any Python from 3.9 will do here: scripts/environment.py finds one that Wordscope runs on.
PYTHON ?= $(if $(filter Windows_NT,$(OS)),py,python3)
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PLOTLY := 4.1.1

.PHONY: run test check bench screenshots starter wheels plotly dev

run:
	$(PYTHON) scripts/start.py

# Tests start many processes, and where Python writes no bytecode each would compile it all again.
test: dev
	$(BIN)/python -m compileall -q embeddings tests/support
	$(BIN)/python -m tests.support.prepare
	$(BIN)/python -m pytest --numprocesses 3 --dist loadfile

check: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno fmt --check
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno lint

# ONLY="reading pages" runs just those modules of benchmarks/.
bench: dev
	$(BIN)/python -m tests.support.prepare
	$(BIN)/python -m benchmarks $(ONLY)

screenshots: dev
	$(BIN)/python -m tests.support.prepare
	$(BIN)/python -m scripts.take_screenshots

starter: dev
	$(BIN)/python scripts/build_starter.py

# Every package has a wheel for each system, so nobody needs a compiler.
wheels: dev
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/python scripts/check_wheels.py

plotly:
	mkdir -p build
	cd build && tar xzf $$(npm pack plotly.js-cartesian-dist-min@$(PLOTLY))
	gzip -9nc build/package/plotly-cartesian.min.js > embeddings/data/plotly/plotly-cartesian.min.js.gz
	cp build/package/LICENSE embeddings/data/plotly/

dev:
	$(PYTHON) scripts/environment.py --dev
