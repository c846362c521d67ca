# make [EXE=path] [EVALFILE=network] builds the engine and leaves it at EXE, as OpenBench expects.

EXE ?= zeka
PYTHON ?= python3
ACTIONLINT ?= actionlint
STOCKFISH ?= /usr/games/stockfish
TARGET := $(or $(CARGO_TARGET_DIR),target)
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

ifdef EVALFILE
export ZEKA_EVALFILE := $(abspath $(EVALFILE))
FEATURES := --features evalfile
endif

.PHONY: build test lint bench bench-peers site windows dist dist-site

build:
	cargo build --release --locked $(FEATURES)
	$(if $(EVALFILE),"$(TARGET)/release/zeka$(SUFFIX)" bench 1 --eval-file "$(EVALFILE)")
	cp -f "$(TARGET)/release/zeka$(SUFFIX)" "$(EXE:%.exe=%)$(or $(SUFFIX),$(filter .exe,$(suffix $(EXE))))"

test:
	cargo test

lint:
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --no-default-features --lib --examples -- -D warnings
	$(PYTHON) -m ruff check .
	$(PYTHON) -m ruff format --check .
	$(PYTHON) -m mypy --strict $(wildcard benches/*/*.py tests/clients/*.py)
	shellcheck $(wildcard .ci/run .ci/browser .ci/cross tests/clients/*.sh)
	$(ACTIONLINT)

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
		--no-default-features --features engine --target wasm32-unknown-unknown -- -C link-arg=-zstack-size=16777216
	mkdir -p site
	cp -R src/play/web/page/. "$(TARGET)/wasm32-unknown-unknown/site/zeka.wasm" site
	rm site/types.d.ts

# It links with MinGW: Debian's gcc-mingw-w64-x86-64-win32.
windows:
	$(call cargo_for,x86_64-pc-windows-gnu) build --release --locked --target x86_64-pc-windows-gnu
	cp -f "$(TARGET)/x86_64-pc-windows-gnu/release/zeka.exe" zeka.exe

# The downloads, in dist/. ARM64 links with Debian's gcc-aarch64-linux-gnu. `make dist-TRIPLE` builds any one target.
dist: dist-x86_64-unknown-linux-gnu dist-aarch64-unknown-linux-gnu dist-x86_64-pc-windows-gnu dist-site

VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)

# Linked statically, the program runs on a Linux of any age.
dist-%: export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER ?= aarch64-linux-gnu-gcc
dist-%: NAME = zeka-$(VERSION)-$*
dist-%: IS_WINDOWS = $(findstring windows,$*)
dist-%:
	$(if $(findstring linux,$*),RUSTFLAGS="-C target-feature=+crt-static") \
		$(call cargo_for,$*) build --locked --profile dist --target $*
	rm -rf dist/$(NAME) dist/$(NAME).*
	mkdir -p dist/$(NAME)
	cp -R "$(TARGET)/$*/dist/zeka$(if $(IS_WINDOWS),.exe)" README.md CHANGELOG.md LICENSE docs perft dist/$(NAME)
	cd dist && $(if $(IS_WINDOWS),zip -qr $(NAME).zip,tar -czf $(NAME).tar.gz) $(NAME)
	rm -r dist/$(NAME)

dist-site: site
	mkdir -p dist
	rm -f dist/zeka-$(VERSION)-site.zip
	zip -qr dist/zeka-$(VERSION)-site.zip site LICENSE
