# Every target sets up what it needs in its own virtual environment.
PYTHON ?= python3
VENV ?= .venv
TEST_EXTRAS ?= test web cluster openspiel pettingzoo gym

BIN := $(VENV)/bin
BUILT := $(VENV)/.built
NATIVE := $(shell find csrc checker -name '*.pyx' -o -name '*.px[di]' -o -name '*.[ch]')
CYTHON := $(filter-out %.c %.h,$(NATIVE))
extras = $(addprefix $(VENV)/.extra-,$(1))

.PHONY: demo setup test lint serve bench clean

demo: $(BUILT)
	$(BIN)/ttt-solve X...O.... --all
	@echo
	$(BIN)/ttt-solve cube floors qubic
	@echo
	$(BIN)/ttt-solve ultimate ultimate-count --moves 5-5 --time 0.5
	@echo
	@mkdir -p build
	$(BIN)/ttt-solve precompute-table build/table.json

setup: $(BUILT) $(call extras,$(TEST_EXTRAS))

test: setup
	$(BIN)/python -m pytest tests

# mypy reads the types of the optional libraries too.
lint: $(call extras,lint $(TEST_EXTRAS))
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(abspath $(BIN)):$$PATH" cython-lint $(CYTHON)
	$(BIN)/mypy --strict

serve: $(BUILT) $(call extras,web)
	$(BIN)/ttt-solve serve

bench: $(BUILT) $(call extras,bench web cluster)
	$(BIN)/python -m pytest benchmarks
	$(BIN)/python -m benchmarks.compare

clean:
	rm -rf $(VENV) build dist *.egg-info .benchmarks .hypothesis .mypy_cache .pytest_cache .ruff_cache
	find solver -name '*.so' -delete
	find . -name __pycache__ -type d -prune -exec rm -rf {} +

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(BUILT): $(NATIVE) setup.py pyproject.toml | $(BIN)/python
	@echo "Compiling the kernel; this takes a few minutes."
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m compileall -q solver
	@touch $@

# An extra's packages are installed by name, because `pip install .[extra]` would compile again.
$(VENV)/.extra-%: pyproject.toml | $(BUILT)
	$(BIN)/python -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["optional-dependencies"]["$*"], sep="\n")' > $@.txt
	$(BIN)/python -m pip install --quiet --requirement $@.txt
	@mv $@.txt $@

.NOTPARALLEL:
