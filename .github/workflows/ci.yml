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
    env:
      # No graphics interface is opened here. The job `gpu` tests those.
      WGPU_BACKEND: noop
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: cargo +stable test --workspace
      - run: cargo +stable run --release -- perft 7

  # DirectX and Metal have a job of their own, so that a failure there cannot hide the CPU results.
  gpu:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, interface: dx12 }
          - { os: macos-latest, interface: metal }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      WGPU_BACKEND: ${{ matrix.interface }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - name: Put the Windows SDK's dxcompiler.dll on the path
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $found = Get-ChildItem "${env:ProgramFiles(x86)}\Windows Kits\10\bin\*\x64\dxcompiler.dll" | Select-Object -Last 1
          $found.DirectoryName | Out-File -Append $env:GITHUB_PATH
      - run: cargo +stable run -- perft 5 --backend gpu
      - run: cargo +stable test --workspace --tests -- --include-ignored gpu
        shell: bash

  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 120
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
      - run: .ci/run all
