PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
PYTEST := $(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile
# For tests that start real servers: they wait a good deal, and are dealt out one at a time.
ONE_BY_ONE := $(BIN)/pytest -q -n 3 --dist load --maxschedchunk 1
# The site's tests that lean on the database's own ways: locks, plain SQL, files and the work list.
AGAIN_ON_POSTGRESQL := $(addprefix tests/site/, transfer/test_backups.py telling/test_inbox.py market/test_races.py \
	leagues/test_corrections.py leagues/test_totals.py play/test_moves.py test_bad_input.py \
	test_background_work.py test_leaving.py test_presses.py test_rate_limits.py test_streams.py)
# Tests start many processes, and each would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-browser test-services test-slow audit check bench install

run: $(INSTALLED)
	$(BIN)/longroom serve $(ARGS)

test: $(INSTALLED)
	$(PYTEST) -m 'not audit' --ignore tests/browser --ignore tests/services --ignore tests/audits --ignore tests/releases $(ARGS)
	@echo "Left out the walks of every route, old releases' data, and what needs Chromium, PostgreSQL or Redis: see make test-browser, make test-services and make audit."

test-browser: $(INSTALLED)
	$(ONE_BY_ONE) -m 'not slow' tests/browser $(ARGS)

# Needs SERVICES_DATABASE_URL and SERVICES_REDIS_URL.
test-services: $(INSTALLED)
	TEST_DATABASE_URL="$$SERVICES_DATABASE_URL" $(ONE_BY_ONE) -m 'not slow' tests/services tests/releases $(AGAIN_ON_POSTGRESQL)

# What CI has no time for: more faults, releases and browser matches, Firefox, axe-core, schemathesis, and the site's tests
# on PostgreSQL. It needs npm and Firefox too.
test-slow: $(INSTALLED)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt schemathesis marionette_driver
	npm install --silent --no-save --no-audit --ignore-scripts --prefix .venv axe-core@4.14.1
	$(ONE_BY_ONE) -m slow tests/audits tests/services tests/releases tests/browser
	TEST_DATABASE_URL="$$SERVICES_DATABASE_URL" $(PYTEST) -m 'not audit' tests/site

# Needs those two as well.
audit: $(INSTALLED)
	$(BIN)/pytest -q -n 3 --dist loadfile --no-loadscope-reorder -m 'not slow' -k audit tests/audits tests/site

check: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates --check --quiet
	$(BIN)/mypy
	$(BIN)/lint-imports

# Takes about twenty minutes, and needs a quiet machine. See docs/speed.md.
bench: $(INSTALLED)
	$(BIN)/python -m benchmarks.speed $(ARGS)

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Longroom needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev]'
	@touch $@
