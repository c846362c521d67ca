# Builds the downloads. A tag such as v1.2.3 also publishes them as a release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux-windows-site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Install the cross compilers
        run: |
          sudo apt-get update
          sudo apt-get install -y gcc-aarch64-linux-gnu gcc-mingw-w64-x86-64-win32
          rustup update stable
          rustup target add aarch64-unknown-linux-gnu x86_64-pc-windows-gnu wasm32-unknown-unknown
      - run: make dist
      - run: target/x86_64-unknown-linux-gnu/dist/zeka bench
      - uses: actions/upload-artifact@v4
        with:
          name: linux-windows-site
          path: dist/*
          if-no-files-found: error

  macos:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v4
      - name: Install the targets
        run: |
          rustup update stable
          rustup target add aarch64-apple-darwin x86_64-apple-darwin
      - run: make dist-aarch64-apple-darwin dist-x86_64-apple-darwin
      - run: target/aarch64-apple-darwin/dist/zeka bench
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: dist/*
          if-no-files-found: error

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [linux-windows-site, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Publish the archives, with the newest section of the changelog
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          (cd dist && sha256sum zeka-* >SHA256SUMS)
          awk '/^## / { sections++; next } sections == 1' CHANGELOG.md >notes.md
          gh release create "$GITHUB_REF_NAME" dist/* --title "zeka $GITHUB_REF_NAME" --notes-file notes.md
