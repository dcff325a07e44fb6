# Checked with actionlint, but it has not run yet.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: cargo +stable test --workspace
      - run: cargo +stable run --release -- perft 7

  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      # The oldest Rust that is supported.
      RUSTUP_TOOLCHAIN: "1.95"
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v4
        with:
          # The API is compared with the release's commit.
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: .ci/run
