PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest -q -n auto --dist worksteal

.PHONY: run serve site test test-site lint browser bench docs findings

run: .venv/runtime
	$(BIN)/mantlet odds halfling-and-ogre
	$(BIN)/mantlet attack halfling-and-ogre --seed 1

serve: .venv/runtime
	$(BIN)/mantlet serve

site: .venv/runtime
	$(BIN)/python -m static_site

test: lint browser
	$(PYTEST)

test-site: browser site
	$(PYTEST) -m site

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

browser: .venv/dev
	$(BIN)/python tests/chromium.py

bench: browser site
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m benchmarks

docs: .venv/dev
	$(BIN)/python -m tools.reference
	$(BIN)/python -m tools.openapi

findings: .venv/dev
	$(BIN)/python -m tools.findings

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
