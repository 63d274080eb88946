# Each target installs whatever it still needs.

BIN := .venv/bin
export PATH := $(PATH):$(CURDIR)/.venv/tools/bin
# The tests start Python hundreds of times, and would compile the sources each time.
unexport PYTHONDONTWRITEBYTECODE
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --constraint setup/constraints.txt
# The tests run make themselves, and must not inherit its options.
PYTEST := MAKEFLAGS= $(BIN)/pytest --maxfail=8
NPM := npm --prefix frontend
DASHBOARD_SOURCES := $(shell find frontend/src -type f) $(wildcard frontend/*.html frontend/*.js) \
	runners/pgaswatch/system/text/units.json
CPP_SOURCES = $(shell find benchmarks evaluation testbed -name build -prune -o -name '*.[ch]pp' -print)

.PHONY: install wheel demo demo-null demo-releases demo-cluster developer-tools
.PHONY: check test lint-and-vitest quick-tests parallel-tests lint format

install: .venv/.python-packages frontend/dist/index.html

wheel: install
	$(BIN)/pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir dist .

demo: install
	@$(BIN)/python -m demo

demo-null: install
	@$(BIN)/python -m demo.null

demo-releases: install
	@$(BIN)/python -m demo.releases

demo-cluster: install
	@setup/slurm.sh
	@$(BIN)/python -m demo.cluster

check: install developer-tools
	@$(MAKE) --no-print-directory --jobs=2 lint-and-vitest quick-tests

# The tests that judge real timings need both cores, so they run alone.
test: install developer-tools
	@setup/browser.sh
	@setup/slurm.sh
	@setup/ccache.sh
	@setup/perf.sh
	@setup/modules.sh
	@setup/gitea.sh
	@setup/mpich.sh .venv/mpich
	@$(MAKE) --no-print-directory --jobs=2 lint-and-vitest parallel-tests
	$(PYTEST) -m alone

lint-and-vitest: lint
	$(NPM) test

quick-tests:
	$(PYTEST) --quiet -m 'not slow'

# More workers than cores, since many tests wait for a scheduler or a launcher.
parallel-tests:
	$(PYTEST) --numprocesses=3 --dist=loadgroup -m 'not alone'

lint: install developer-tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	@$(BIN)/clang-format --dry-run --Werror $(CPP_SOURCES)
	$(NPM) run lint
	$(NPM) run typecheck
	$(NPM) run check-generated

format: install developer-tools
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	@$(BIN)/clang-format -i $(CPP_SOURCES)
	$(NPM) run format

developer-tools: .venv/.developer-packages

.venv/.system-packages: setup/system-packages.sh
	@setup/system-packages.sh
	@touch $@

.venv/.python-packages: .venv/.system-packages pyproject.toml setup/constraints.txt
	$(PIP) --editable '.[server]'
	@touch $@

.venv/.developer-packages: .venv/.python-packages
	$(PIP) --editable '.[server,data,dev]'
	@touch $@

frontend/node_modules/.package-lock.json: frontend/package-lock.json | .venv/.system-packages
	$(NPM) ci --no-audit --no-fund

frontend/dist/index.html: frontend/node_modules/.package-lock.json $(DASHBOARD_SOURCES)
	$(NPM) run build
