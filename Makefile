PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed

.PHONY: install demo test lint format bench bench-bots

install: $(READY)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

demo: $(READY)
	$(BIN)/arena play xonix greedy random

test: $(READY)
	$(BIN)/pytest --numprocesses auto --dist worksteal

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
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
	for topic in referee fairness scale site seeking puzzles cluster; do \
		echo "== $$topic"; $(BIN)/python -m benchmarks.$$topic || exit; \
	done

bench-bots: $(READY)
	$(BIN)/python -m benchmarks.filling
	$(BIN)/python -m benchmarks.strength
