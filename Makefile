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

.PHONY: build test lint bench bench-peers site windows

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
	shellcheck $(wildcard .ci/run .ci/browser .ci/cross tests/clients/*.sh)

bench:
	cargo bench --bench chess

# The peers are built for this processor; the zeka that they measure is a plain build.
bench-peers:
	cargo build --release
	RUSTFLAGS="-C target-cpu=native" cargo bench --target-dir "$(TARGET)/native" --features cozy-chess/pext \
		--bench peers -- "$(TARGET)/release/zeka" "$(STOCKFISH)"

# Without rustup's standard library for a target, it is built from the rust-src component.
has_std = $(wildcard $(shell rustc --print target-libdir --target $(1))/libstd*)
has_source = $(wildcard $(shell rustc --print sysroot)/lib/rustlib/src/rust/library)
cargo_for = $(if $(call has_std,$(1)),cargo,$(if $(has_source),RUSTC_BOOTSTRAP=1 cargo -Zbuild-std,\
	$(error first run: rustup target add $(1))))

# A folder of static files with the engine as WebAssembly. The search needs more than the usual 1 MB of stack.
site:
	$(call cargo_for,wasm32-unknown-unknown) rustc --lib --locked --crate-type cdylib --profile site \
		--target wasm32-unknown-unknown -- -C link-arg=-zstack-size=16777216
	mkdir -p site
	cp -R src/play/web/page/. "$(TARGET)/wasm32-unknown-unknown/site/zeka.wasm" site
	rm site/types.d.ts

# It links with MinGW: Debian's gcc-mingw-w64-x86-64-win32.
windows:
	$(call cargo_for,x86_64-pc-windows-gnu) build --release --locked --target x86_64-pc-windows-gnu
	cp -f "$(TARGET)/x86_64-pc-windows-gnu/release/zeka.exe" zeka.exe
