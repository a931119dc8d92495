PYTHON ?= python3
VENV ?= .venv
# More than the cores, since many tests spend their time waiting for a server.
JOBS ?= 3
BIN := $(VENV)/bin
COMPILE := uv pip compile --quiet --universal --generate-hashes --no-header --python-version 3.11
# What `test-quick` leaves out besides processes: sweeps over random games or every route, and the admin's pages.
SLOW := */test_random_games.py */test_standings.py routes/* moderation/* clients/test_examples.py \
	lobby/test_searches.py clubs/test_walk.py api/test_hidden_cards.py

.PHONY: run test test-quick lint lint-js bench messages lock dev

run: $(VENV)/.project
	$(BIN)/eights serve $(ARGS)

# Without npm, the one test that needs its packages is skipped.
test: dev $(if $(shell command -v npm),.ci/node_modules/.installed)
	$(BIN)/pytest --numprocesses $(JOBS) --dist loadfile $(ARGS)

test-quick: dev
	$(BIN)/pytest --numprocesses auto --dist loadfile -m "not process" $(SLOW:%=--ignore-glob='tests/%') $(ARGS)

lint: dev lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run

lint-js: $(VENV)/.runtime .ci/node_modules/.installed
	mkdir -p .ci/build
	$(BIN)/python manage.py spectacular --validate --fail-on-warn --file .ci/build/api.yaml
	.ci/node_modules/.bin/openapi-typescript .ci/build/api.yaml --output .ci/build/api.d.ts
	.ci/lint-js

bench: dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

messages: $(VENV)/.dev
	$(BIN)/python -m tests.languages extract

lock:
	$(COMPILE) pyproject.toml -o requirements.lock
	$(COMPILE) pyproject.toml --extra dev --extra rl -c requirements.lock --no-annotate -o .ci/requirements.lock
	cd .ci && npm install --package-lock-only --no-audit --no-fund

dev: $(VENV)/.dev $(VENV)/.project

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.runtime: requirements.lock | $(BIN)/python
	$(BIN)/pip install --quiet --require-hashes -r requirements.lock
	touch $@

# Installing compiles the catalogues.
$(VENV)/.project: $(VENV)/.runtime $(wildcard config/languages/locale/*/*/*.po)
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

$(VENV)/.dev: .ci/requirements.lock $(VENV)/.runtime
	$(BIN)/pip install --quiet --require-hashes -r .ci/requirements.lock
	touch $@

.ci/node_modules/.installed: .ci/package-lock.json
	cd .ci && npm ci --ignore-scripts --no-audit --no-fund
	touch $@
