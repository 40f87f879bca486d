PYTHON ?= python3
BIN := .venv/bin
PACKAGE := __init__.py py.typed client workers jobs common
export PATH := $(CURDIR)/.programs/bin:$(PATH)

.PHONY: run test lint compose-check

run: .venv/installed
	$(BIN)/versemill score data/sample.csv
	$(BIN)/versemill score data/sample.csv --detail -o out/scores.parquet
	$(BIN)/versemill report out/scores.parquet -o out/report.html

test: .venv/installed-dev
	@sh tools/install-program.sh redis-server redis
	@sh tools/install-program.sh chromium chromium
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

compose-check:
	@sh tools/install-program.sh docker-compose docker-compose
	REDIS_PASSWORD=unused docker-compose --profile gpu --profile client config --quiet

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
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python .dev/versemill
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/installed
