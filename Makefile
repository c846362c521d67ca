# make [EXE=path] [EVALFILE=network] builds the engine and leaves it at EXE, as OpenBench expects.

EXE ?= zeka
PYTHON ?= python3
STOCKFISH ?= /usr/games/stockfish
TARGET := $(or $(CARGO_TARGET_DIR),target)
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

ifdef EVALFILE
export ZEKA_EVALFILE := $(abspath $(EVALFILE))
FEATURES := --features evalfile
endif

.PHONY: build test lint bench bench-peers

build:
	cargo build --release --locked $(FEATURES)
	$(if $(EVALFILE),"$(TARGET)/release/zeka$(SUFFIX)" bench 1 --eval-file "$(EVALFILE)")
	cp -f "$(TARGET)/release/zeka$(SUFFIX)" "$(EXE:%.exe=%)$(or $(SUFFIX),$(filter .exe,$(suffix $(EXE))))"

test:
	cargo test

lint:
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	$(PYTHON) -m ruff check .
	$(PYTHON) -m ruff format --check .
	$(PYTHON) -m mypy --strict $(wildcard benches/*/*.py tests/clients/*.py)
	shellcheck $(wildcard .ci/run .ci/browser tests/clients/*.sh)

bench:
	cargo bench --bench chess

# The peers are built for this processor; the zeka that they measure is a plain build.
bench-peers:
	cargo build --release
	RUSTFLAGS="-C target-cpu=native" cargo bench --target-dir "$(TARGET)/native" --features cozy-chess/pext \
		--bench peers -- "$(TARGET)/release/zeka" "$(STOCKFISH)"
