PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# Every core has a test already, and NumPy's spare threads would only spin.
PYTEST := OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n auto --dist worksteal
ESLINT := tools/browsers/node_modules/.bin/eslint

.PHONY: run serve site test test-site lint compat browser bench docs findings

run: .venv/runtime
	$(BIN)/mantlet odds halfling-and-ogre
	$(BIN)/mantlet attack halfling-and-ogre --seed 1

serve: .venv/runtime
	$(BIN)/mantlet serve

site: .venv/runtime
	$(BIN)/python -m static_site

test: lint browser
	$(PYTEST)

test-site: compat browser site
	$(PYTEST) -m site tests/web

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

compat: $(ESLINT)
	$(ESLINT) --config tools/browsers/eslint.config.js src static_site/shell static_site/templates tools/browsers/too-new.*

browser: .venv/dev
	$(BIN)/python tests/chromium.py

bench: browser site
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m benchmarks

docs: .venv/dev
	$(BIN)/python -m tools.reference
	$(BIN)/python -m tools.openapi

findings: .venv/dev
	$(BIN)/python -m tools.findings

$(ESLINT): tools/browsers/package-lock.json
	npm ci --prefix tools/browsers --ignore-scripts --no-audit --no-fund --loglevel error
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/runtime: pyproject.toml | $(BIN)/python
	$(INSTALL) -e .
	$(BIN)/python -m compileall -q src
	touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(INSTALL) -e ".[dev]"
	$(BIN)/python -m compileall -q src
	touch $@ .venv/runtime
