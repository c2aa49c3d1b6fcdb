PYTHON ?= python3
BIN := .venv/bin
PACKAGES := companion impl properties spec

# A strict editable install links each file, so it is redone when the list of files changes.
FILES := $(shell find $(PACKAGES) -type f -not -name '*.pyc' | sort | cksum | cut -d' ' -f1)
INSTALLED := .venv/installed-$(FILES)

.PHONY: verify test lint install

verify: install
	$(BIN)/perceptron-proofs verify

test: install
	$(BIN)/pytest -n auto

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c constraints.txt -e '.[dev]' --config-settings editable_mode=strict
	rm -f .venv/installed-*
	touch $@
