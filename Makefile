# The first Python 3.11+ on the path. Choose another with `make lab PYTHON=python3.13`.
PYTHON ?= $(shell for p in python3 python3.13 python3.12 python3.11 python; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
BIN := .venv/bin
# A lesson's cells share a kernel, so loadfile keeps each file on one worker.
PYTEST = $(BIN)/python -m pytest -n auto --maxprocesses 4 --dist loadfile $(TEST_OPTIONS)

.PHONY: lab test test-thorough lint lessons races

lab: .venv/.lab
	$(BIN)/jupyter trust notebooks/*.ipynb
	$(BIN)/jupyter lab $(LAB_OPTIONS) notebooks/00_start_here.ipynb --ServerApp.root_dir=.

test: .venv/.test
	$(PYTEST) -m "not thorough"

test-thorough: .venv/.test
	$(PYTEST) -m thorough

lint: .venv/.lint .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lessons: .venv/.lab
	$(BIN)/python tools/execute_lessons.py

# Run this from a clean commit, with nothing else running. Then commit, and `make lessons`.
races: .venv/.lab
	$(BIN)/python tools/execute_lessons.py --store-races $$(grep -l 'stored=' notebooks/*.ipynb)

$(BIN)/python:
	@test -n "$(PYTHON)" || { echo "boggle-lab needs Python 3.11 or later"; exit 1; }
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.lab: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -c constraints.txt -e .
	touch $@

# The tests call nbgrader's commands. Its menus and pages would only clutter `make lab`.
.venv/.test .venv/.lint: .venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -c constraints.txt -e ".[$*]"
	rm -rf .venv/share/jupyter/labextensions/@jupyter/nbgrader .venv/etc/jupyter/*/nbgrader.json
	touch $@
