name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --component clippy,rustfmt
      - uses: actions/cache@v5
        with:
          path: ~/.cache/arcade/target
          key: test-${{ hashFiles('Cargo.lock') }}
      - run: .ci/run

  # The window's tests need X11, so here it is only compiled.
  test-elsewhere:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN"
      - uses: actions/cache@v5
        with:
          path: target
          key: test-${{ matrix.os }}-${{ hashFiles('Cargo.lock') }}
      - run: cargo test --workspace --exclude shell --exclude stage --no-default-features --locked --no-fail-fast
      - run: cargo check --workspace --all-targets --locked

  package:
    if: github.ref_type == 'tag'
    needs: [test, test-elsewhere]
    strategy:
      fail-fast: false
      matrix:
        # The older Ubuntu, since a program needs the C library that it was built on or a later one.
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN"
      - run: scripts/package
      - uses: actions/upload-artifact@v7
        with:
          name: arcade-${{ matrix.os }}
          path: |
            dist/*.tar.gz
            dist/*.deb

  site:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN"
      - run: scripts/build-web
      - uses: actions/upload-artifact@v7
        with:
          name: arcade-site
          path: dist/site
