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

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --component clippy,rustfmt
      - uses: actions/cache@v4
        with:
          path: ~/.cache/arcade/target
          key: test-${{ hashFiles('Cargo.lock') }}
      - run: .ci/run

  package:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN"
      - run: scripts/package
      - uses: actions/upload-artifact@v4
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
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN"
      - run: scripts/build-web
      - uses: actions/upload-artifact@v4
        with:
          name: arcade-site
          path: dist/site
