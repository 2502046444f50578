PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check bench

# Flags for Streamlit go in ARGS, as in: make run ARGS=--server.port=8600
run: .venv/app-ready
	$(BIN)/streamlit run app.py $(ARGS)

test: .venv/tests-ready
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

check: .venv/tests-ready node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npm run --silent check

bench: .venv/tests-ready
	$(BIN)/python -m benchmarks $(ARGS)

.venv/app-ready: requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "svmviz needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt
	touch $@

.venv/tests-ready: .venv/app-ready pyproject.toml
	$(BIN)/pip install --quiet "pip>=25.1"
	$(BIN)/pip install --quiet --group dev
	$(BIN)/python -m tests.install_browser
	touch $@

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@
