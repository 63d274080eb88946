# Each target installs whatever it still needs.

BIN := .venv/bin
export PATH := $(PATH):$(CURDIR)/.venv/tools/bin
# The tests start Python hundreds of times, and would compile the sources each time.
unexport PYTHONDONTWRITEBYTECODE
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --constraint setup/constraints.txt
PYTEST := $(BIN)/pytest --maxfail=8
NPM := npm --prefix frontend
DASHBOARD_SOURCES := $(shell find frontend/src -type f) $(wildcard frontend/*.html frontend/*.js) \
	runners/pgaswatch/system/text/units.json
CPP_SOURCES = $(shell find benchmarks evaluation testbed -name build -prune -o -name '*.[ch]pp' -print)

.PHONY: install wheel demo demo-releases demo-cluster test lint format developer-tools

install: .venv/.python-packages frontend/dist/index.html

wheel: install
	$(BIN)/pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir dist .

demo: install
	@$(BIN)/python -m demo

demo-releases: install
	@$(BIN)/python -m demo.releases

demo-cluster: install
	@setup/slurm.sh
	@$(BIN)/python -m demo.cluster

# The browser's tests and those that judge real timings need both cores, so they run alone.
test: install developer-tools
	@setup/browser.sh
	@setup/slurm.sh
	@setup/ccache.sh
	@setup/perf.sh
	@setup/modules.sh
	@setup/mpich.sh .venv/mpich
	@setup/side-by-side.sh \
		'$(MAKE) lint && $(NPM) test && $(PYTEST) benchmarks/tests runners/tests/suite setup/tests' \
		'$(PYTEST) backend/tests runners/tests/importing'
	$(PYTEST) frontend/tests
	$(PYTEST) runners/tests demo/tests --ignore=runners/tests/suite --ignore=runners/tests/importing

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
