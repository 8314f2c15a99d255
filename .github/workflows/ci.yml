name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Rust's version is fixed because each new clippy brings new warnings, and warnings are denied.
  ci:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: Linux, os: ubuntu-latest, python: "3.11", java: 17 }
          - { name: macOS, os: macos-latest, python: "3.11", java: 17 }
          - { name: Windows, os: windows-latest, python: "3.11", java: 17 }
          - { name: Newest Python and JDK, os: ubuntu-latest, python: "3.15", java: 25 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
      - run: rustup toolchain install 1.95.0 --profile minimal --component clippy,rustfmt
      - run: cargo +1.95.0 xtask ci
      - name: Run the quicker benchmarks once, on the program that the tests have built
        run: cargo +1.95.0 test --locked --package ttt-bench --benches

  python:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version: "3.11" }
      - run: pip install ruff==0.17.8 mypy==2.5.0
      - run: ruff check crates docs
      - run: mypy --strict crates/ttt-referee/src crates/ttt-sandbox/src docs/bots

  oldest-rust:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version: "3.11" }
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: 17 }
      - run: rustup toolchain install 1.88.0 --profile minimal
      - run: cargo +1.88.0 test --locked

  compatibility:
    # The first push of a branch has no earlier commit to compare with, and names one of all zeros.
    if: github.event_name == 'pull_request' || !github.event.created
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with: { fetch-depth: 0 }
      - uses: obi1kenobi/cargo-semver-checks-action@v2
        with:
          package: ttt-core, ttt-ai, ttt-render
          baseline-rev: ${{ github.event.pull_request.base.sha || github.event.before }}
          # No release may break anything, whatever its version number.
          release-type: minor
