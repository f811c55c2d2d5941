# Every target sets up what it needs in its own virtual environment.
PYTHON ?= python3
VENV ?= .venv
TEST_EXTRAS ?= test web cluster openspiel pettingzoo gym

# The kernel's CPU paths. By default the first build has all, and later ones only this processor's.
KERNELS ?=
# DEBUG=1 turns its assertions on.
DEBUG ?=

BIN := $(VENV)/bin
BUILT := $(VENV)/.built
SETTINGS := $(VENV)/.settings
NATIVE := $(shell find csrc checker -name '*.pyx' -o -name '*.px[di]' -o -name '*.[ch]' -o -name '*.cases')
CYTHON := $(filter-out %.c %.h %.cases,$(NATIVE))
NODE_TOOLS := js/node_modules/.package-lock.json
WHEELS ?= manylinux2014_x86_64 manylinux2014_aarch64 win_amd64 macosx_11_0_arm64
SITE_TESTS := $(filter-out %outage.py,$(wildcard tests/web/test_page_*.py))
# The page's files that ask to be checked; the older ones have no types.
TYPED_PAGE := $(shell grep -l '^// @ts-check' solver/web/static/js/*.js solver/web/static/js/board/*.js)
extras = $(addprefix $(VENV)/.extra-,$(1))

.PHONY: demo setup test test-outside lint serve bench library js site wheels clean always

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
	$(BIN)/python -m pytest tests --ignore tests/outside --numprocesses 2 --dist loadfile

# The C library, the npm package and the static page. These also need Node and a C++ compiler.
test-outside: setup library site $(NODE_TOOLS)
	$(BIN)/python -m pytest tests/outside --numprocesses 2 --dist loadfile
	TTT_SITE=build/site $(BIN)/python -m pytest $(SITE_TESTS) --numprocesses 2 --dist loadfile

# mypy reads the types of the optional libraries too.
lint: $(call extras,lint native $(TEST_EXTRAS)) $(NODE_TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(abspath $(BIN)):$$PATH" cython-lint $(CYTHON)
	$(BIN)/mypy --strict
	js/node_modules/.bin/eslint --config js/eslint.config.js js tests/outside $(TYPED_PAGE)
	js/node_modules/.bin/tsc --project js
	js/node_modules/.bin/tsc --project js/tsconfig.page.json

serve: $(BUILT) $(call extras,web)
	$(BIN)/ttt-solve serve

bench: $(BUILT) $(call extras,bench web cluster)
	$(BIN)/python -m pytest benchmarks
	$(BIN)/python -m benchmarks.compare

library js: $(call extras,native)
	$(BIN)/python -m tools.native.$@

# The npm package checks a request by the server's models.
js: $(call extras,web) $(NODE_TOOLS)

site: js
	$(BIN)/python -m tools.native.site

wheels: $(call extras,native)
	for platform in $(WHEELS); do \
	  rm -rf build/$$platform; \
	  TTT_SOLVER_WHEEL=$$platform $(BIN)/python -m pip wheel --quiet --no-deps --no-build-isolation \
	    --wheel-dir dist . || exit; \
	done

clean:
	rm -rf $(VENV) js/node_modules build dist *.egg-info .benchmarks .hypothesis .mypy_cache .pytest_cache .ruff_cache
	find solver -name '*.so' -delete
	find . -name __pycache__ -type d -prune -exec rm -rf {} +

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

# Its date changes only with its text, so that other settings build again and the same ones do not.
$(SETTINGS): always | $(BIN)/python
	@echo '$(KERNELS) $(DEBUG)' | cmp -s - $@ || echo '$(KERNELS) $(DEBUG)' > $@

$(BUILT): $(NATIVE) setup.py $(wildcard tools/native/c*.py) pyproject.toml $(SETTINGS)
	@echo "Compiling the kernel; this takes about a minute for each CPU path."
	@rm -f solver/_kernel_*.so
	TTT_SOLVER_KERNELS="$(or $(KERNELS),$(if $(wildcard $@),native))" TTT_SOLVER_DEBUG="$(DEBUG)" \
	  $(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m compileall -q solver
	@touch $@

# An extra's packages are installed by name, because `pip install .[extra]` would compile again.
$(VENV)/.extra-%: pyproject.toml | $(BUILT)
	$(BIN)/python -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["optional-dependencies"]["$*"], sep="\n")' > $@.txt
	$(BIN)/python -m pip install --quiet --requirement $@.txt
	@mv $@.txt $@

$(NODE_TOOLS): js/package-lock.json
	cd js && npm ci --no-audit --no-fund --loglevel error

.NOTPARALLEL:
