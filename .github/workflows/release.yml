# Builds the command and the Python wheel for each system, when a tag such as v0.3.0 is pushed.
# The files are attached to a draft release. Checked with actionlint, but it has not run yet.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, name: linux-x86_64 }
          - { os: windows-latest, name: windows-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - name: Build the command
        if: runner.os != 'Linux'
        run: cargo +stable install --locked --path crates/cli --root package
      # Zig links it against glibc 2.17, which is also what the manylinux2014 wheel needs.
      - name: Build the command for an old glibc
        if: runner.os == 'Linux'
        run: |
          pip install cargo-zigbuild
          cargo +stable zigbuild --release --locked --package bitply --target x86_64-unknown-linux-gnu.2.17
          install -D target/x86_64-unknown-linux-gnu/release/bitply package/bin/bitply
          newest=$(objdump -T package/bin/bitply | grep -oE 'GLIBC_[0-9.]+' | sort -V | tail -n 1)
          printf '%s\n' "$newest" GLIBC_2.17 | sort -V --check
      - name: Check the command
        run: |
          test "$(package/bin/bitply --version)" = "bitply ${GITHUB_REF_NAME#v}"
          package/bin/bitply suite perft-data/*.epd --max-depth 5
      - name: Pack the command
        env:
          NAME: bitply-${{ github.ref_name }}-${{ matrix.name }}
        run: |
          mkdir dist "$NAME"
          cp -r package/bin/* perft-data README.md LICENSE-MIT LICENSE-APACHE "$NAME"
          tar -czf "dist/$NAME.tar.gz" "$NAME"
      - uses: PyO3/maturin-action@v1
        with:
          args: --locked --out dist
          manylinux: "2014"
      - name: Check the wheel
        run: |
          pip install dist/*.whl
          python -c "import bitply; assert bitply.perft(5) == 4865609"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --title "bitply ${GITHUB_REF_NAME#v}"
