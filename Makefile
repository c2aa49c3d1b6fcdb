PYTHON ?= python3
BIN := .venv/bin
PACKAGES := companion impl properties spec

# A strict editable install links each file, so it is redone when the list of files changes.
FILES := $(shell find $(PACKAGES) -type f -not -name '*.pyc' | sort | cksum | cut -d' ' -f1)
INSTALLED := .venv/installed-$(FILES)

.PHONY: verify test lint install installation

verify: install
	$(BIN)/perceptron-proofs verify

test: install
	$(BIN)/pytest -n auto --dist loadgroup

installation: install
	$(BIN)/pytest tests/installation.py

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

.PHONY: damaged mutants

# Every false version of every theorem must be refused.
damaged: install
	$(BIN)/pytest -qs tests/spec/all_damaged.py

mutants: install
	$(BIN)/pip install -q -c constraints.txt mutmut
	$(BIN)/python tests/mutation/run.py checker
	$(BIN)/python tests/mutation/run.py impl

# Peers are large and some are compiled, so they get an environment of their own.
PEERS_BIN := .venv-peers/bin
PEERS_PIP := $(PEERS_BIN)/pip install -q -c constraints.txt
BENCHMARKS ?= hadamard transform deep_network train exact variation fit commands

.PHONY: bench peers

bench: peers
	set -e; for name in $(BENCHMARKS); do $(PEERS_BIN)/python benchmarks/$$name.py; done

peers: .venv-peers/installed
	$(PEERS_PIP) -e '.[all]' --config-settings editable_mode=strict

# ffht imports pybind11 while it builds, but does not ask for it.
.venv-peers/installed: Makefile constraints.txt
	test -d .venv-peers || $(PYTHON) -m venv .venv-peers
	$(PEERS_PIP) fht-cpu psutil pybind11 setuptools torch wheel
	$(PEERS_PIP) --no-build-isolation ffht-unofficial
	touch $@

.PHONY: judge check-peers

# `check` on right and subtly wrong implementations, at full size and on twenty seeds.
judge: install
	PYTHONPATH=tests $(BIN)/python tests/contracts/judge.py

# `check` on published packages, and with torch, jax and mlx arrays.
check-peers: peers
	$(PEERS_PIP) hadamard-transform jax ml_dtypes 'mlx[cpu]' pytest
	$(PEERS_BIN)/pytest tests/contracts/peers.py
