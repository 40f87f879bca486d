PYTHON ?= python3
BIN := .venv/bin
PACKAGE := __init__.py py.typed client workers jobs common
KERNEL_TESTS := tests/common/lyrics tests/common/runtime tests/common/duplicates tests/jobs/test_pairs.py \
	tests/jobs/recommend/test_tastes.py $(wildcard tests/common/learning/test_style_*.py)
OLDEST_NUMBA = $(shell sed -n 's/^ *"numba>=\(.*\)",/\1/p' pyproject.toml)
# pip writes no bytecode for an editable install, and PYTHONDONTWRITEBYTECODE may keep Python from it.
COMPILE := $(BIN)/python -m compileall -q $(PACKAGE)
export PATH := $(CURDIR)/.programs/bin:$(PATH)

.PHONY: run test test-bounds test-oldest-numba lint compose-check

run: .venv/installed
	$(BIN)/versemill score data/sample.csv
	$(BIN)/versemill score data/sample.csv --detail -o out/scores.parquet
	$(BIN)/versemill report out/scores.parquet -o out/report.html

test: .venv/installed-dev
	@sh tools/install-program.sh redis-server redis
	@sh tools/install-program.sh postgres postgresql postgresql
	@sh tools/install-program.sh chromium chromium
	$(BIN)/pytest --numprocesses 2 --dist loadfile

# Kernels check no index, so their tests run once more with checks compiled in.
test-bounds: .venv/installed-dev
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest --numprocesses 2 --dist loadfile $(KERNEL_TESTS)

test-oldest-numba: .venv/installed-dev
	$(BIN)/python -m pip install --quiet --upgrade --target .venv/oldest-numba 'numba==$(OLDEST_NUMBA)'
	PYTHONPATH=$(CURDIR)/.venv/oldest-numba $(BIN)/pytest --numprocesses 2 --dist loadfile $(KERNEL_TESTS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

compose-check:
	@sh tools/install-program.sh docker-compose docker-compose
	REDIS_PASSWORD=unused docker-compose --profile gpu --profile client --profile stack config --quiet

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else \
		"versemill needs Python 3.11 or later: run make PYTHON=/path/to/python3.11")'
	$(PYTHON) -m venv .venv

# The editable install imports `versemill` through these links.
.dev/versemill:
	mkdir -p $@
	for name in $(PACKAGE); do ln -s ../../$$name $@/$$name; done

.venv/installed: pyproject.toml | $(BIN)/python .dev/versemill
	$(BIN)/python -m pip install --quiet --editable .
	$(COMPILE)
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python .dev/versemill
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	$(COMPILE)
	touch $@ .venv/installed
