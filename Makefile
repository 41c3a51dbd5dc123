PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed
CATALOGUES := $(patsubst %.po,%.mo,$(wildcard arena/locales/*/LC_MESSAGES/arena.po))

.PHONY: install demo test test-lowest test-windows lint format translations bench bench-bots sweep

install: $(READY) $(CATALOGUES)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

%.mo: %.po | $(READY)
	$(BIN)/python -c 'from arena.locales.catalogues import compile_all; compile_all()'

translations: $(READY)
	$(BIN)/python arena/locales/catalogues.py

demo: install
	$(BIN)/arena play xonix greedy random

# One more than there are cores, since many tests spend time waiting.
WORKERS ?= $(shell $(PYTHON) -c 'import os; print(os.cpu_count() + 1)')
test: install
	$(BIN)/pytest --numprocesses $(WORKERS) --dist worksteal

# Installs each dependency at the lower bound that pyproject.toml declares, then plays and serves.
LOWEST := .venv/lowest
test-lowest:
	$(PYTHON) -m venv --clear $(LOWEST)
	grep -oE '"[A-Za-z0-9_-]+>=[0-9.]+' pyproject.toml | sed 's/"//; s/>=/==/' > $(LOWEST)/bounds.txt
	$(LOWEST)/bin/python -m pip install --quiet --constraint $(LOWEST)/bounds.txt '.[cluster]'
	cd $(LOWEST) && export XDG_CACHE_HOME=$$PWD/cache XDG_STATE_HOME=$$PWD/state \
		&& bin/arena league new league flood greedy random --size 5x5 --rounds 1 --run \
		&& bin/arena league add league voronoi && bin/arena league run league --json \
		&& bin/arena league site league site && bin/arena replay league:1 --plain \
		&& bin/python $(CURDIR)/tests/lowest.py league \
		&& bin/python -c 'import arena.views.viewer.app, arena.tournaments.executors.dask.cluster'

test-windows: install
	tests/windows/under_wine.sh

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin arena
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 --exclude 'process/(linux|posix)/' arena
	for game in xonix flood; do \
		MYPYPATH=bots/$$game $(BIN)/mypy bots/$$game/*.py || exit; \
	done
	$(BIN)/lint-imports

format: $(READY)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

# The peer's many other games need gigabytes of packages, and the one that we play needs two.
.venv/peer: | $(READY)
	$(BIN)/python -m pip install --quiet --target $@.new --no-deps kaggle-environments==1.33.2
	$(BIN)/python -m pip install --quiet --target $@.new jsonschema requests
	mv $@.new $@

bench: $(READY)
	-$(MAKE) --no-print-directory .venv/peer
	for topic in waits referee move fairness rounds pondering scale site seeking puzzles problems cluster server; do \
		echo "== $$topic"; $(BIN)/python -m benchmarks.$$topic || exit; \
	done
	$(BIN)/python -m benchmarks.server --tasks 10 --games 100000

bench-bots: $(READY)
	$(BIN)/python -m benchmarks.filling
	$(BIN)/python -m benchmarks.strength
	$(BIN)/python -m benchmarks.lessons

sweep: $(READY)
	$(BIN)/python -m benchmarks.openspiel
