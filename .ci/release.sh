# The checks against the last release. .ci/run reads this file.
# They take the release's own docs and source from git, so no edit to today's tree can hide a break.
# shellcheck shell=bash

RELEASE=428a004
RELEASED="$PWD/target/released"
PUBLIC_CRATES=(core game perft pgn protocol)

# has_release WHAT: unpacks the release, or else notes that WHAT was not run.
has_release() {
    need git git
    if ! git cat-file -e "$RELEASE^{commit}" 2>/dev/null; then
        not_run "$1 (this copy has no git history with $RELEASE)"
        return 1
    fi
    alone unpack_release || exit
}

unpack_release() {
    [[ -e $RELEASED/$RELEASE ]] && return
    rm -rf "$RELEASED" && mkdir -p "$RELEASED" &&
        git -C "$ROOT" archive "$RELEASE" | tar -xmf - -C "$RELEASED" && touch "$RELEASED/$RELEASE"
}

# kept BEFORE AFTER: fails, and shows them, if any lines of the first file are not in the second.
kept() {
    local before after
    before=$(sort -u "$1") after=$(sort -u "$2")
    [[ -n $before ]] || { echo "nothing was read from the release" >&2; return 1; }
    ! comm -23 <(echo "$before") <(echo "$after") | sed 's/^/gone or changed since the release: /' | grep .
}

# The examples in the release's README, API reference and example programs, on today's crates.
check_rust_examples() {
    local user="$RELEASED/user" crate file page=0
    rm -rf "$user/src" "$user/examples"
    mkdir -p "$user/src"
    cp -r "$RELEASED/crates/core/examples" "$user"
    cp Cargo.lock "$user"
    {
        printf '[workspace]\n[package]\nname = "user"\nedition = "2024"\n[dependencies]\nserde_json = "1"\ntempfile = "3"\n'
        for crate in "${PUBLIC_CRATES[@]}"; do
            echo "bitply-$crate = { path = '$ROOT/crates/$crate', features = [$([[ $crate == @(core|game) ]] && echo "'serde'")] }"
        done
        printf '[profile.dev]\ndebug = false\n[profile.dev.package.bitply-core]\nopt-level = 1\n'
    } >"$user/Cargo.toml"
    echo '#[doc = include_str!("../../README.md")] pub struct Readme;' >"$user/src/lib.rs"
    for crate in "${PUBLIC_CRATES[@]}"; do
        while read -r file; do
            sed -n 's|^ *//[/!]|///|p' "$file"
            echo "pub struct Page$((page += 1));"
        done < <(grep -rlE '^ *//[/!] ```' "$RELEASED/crates/$crate/src")
    done >>"$user/src/lib.rs"
    local build=(--quiet --manifest-path "$user/Cargo.toml" --target-dir "$ROOT/target/examples")
    cargo test "${build[@]}" --doc 2>&1 | tee "$user/log"
    grep --quiet 'ok. [1-9][0-9]* passed' "$user/log"
    cargo run "${build[@]}" --example fairy >/dev/null
    cargo run "${build[@]}" --example search >/dev/null
}

# Every break that cargo-semver-checks finds must be in .ci/breaks.txt, and no other.
check_rust_api() {
    need_crate cargo-semver-checks cargo-semver-checks@0.51.0
    local crate report="$RELEASED/semver.txt" found="$RELEASED/breaks.txt"
    : >"$found"
    for crate in "${PUBLIC_CRATES[@]}"; do
        cp "$(cd "$RELEASED" && rustdoc_json "$crate" --document-{private,hidden}-items)" "$RELEASED/$crate.json"
        # It fails on a break as it does on an error of its own, so its summary tells them apart.
        cargo-semver-checks semver-checks --color never --release-type minor --baseline-rustdoc "$RELEASED/$crate.json" \
            --current-rustdoc "$(rustdoc_json "$crate" --document-{private,hidden}-items)" >"$report" 2>&1 ||
            grep --quiet 'Summary semver requires' "$report" || { cat "$report"; return 1; }
        sed -nE "/^Failed in:/,/^$/{/^  [^ ]/{s/,? (previously )?(in|at) (file )?[^ ]+:[0-9]+.*//; s/^  /$crate: /p}}" "$report" >>"$found"
    done
    diff -u <(grep -v '^#' .ci/breaks.txt | sort) <(sort "$found")
}

# flags FILE: a line for each command and flag of a listing.
flags() {
    awk '{ for (word = 1; word <= NF; word++) print $1, $word }' "$1"
}

step_release() {
    has_release "the comparison with the release" || return 0
    check_rust_examples
    check_rust_api
    kept <(flags "$RELEASED/crates/cli/tests/commands.txt") <(flags crates/cli/tests/commands.txt)
    git diff --exit-code --stat --diff-filter=a "$RELEASE" -- 'tests/cases/version-*' 'tests/cases/0.*'
}

# The release's test of its Python docs, on the package that is installed.
check_python_examples() {
    has_release "the release's Python examples" || return 0
    (cd "$RELEASED" && pytest --quiet crates/python/tests/test_docs.py)
}

# The release's test of its JavaScript README, on the package that is built.
check_javascript_examples() {
    has_release "the release's JavaScript examples" || return 0
    local package="$RELEASED/crates/wasm"
    rm -rf "$package/dist"
    cp -r "$ROOT"/crates/wasm/{dist,package.json} "$package"
    ln -sfn "$ROOT/crates/wasm/node_modules" "$package/node_modules"
    (cd "$package" && node --test --test-reporter tap --test-name-pattern "README's examples" tests/package.test.js) |
        tee "$package/log" | grep -E '^(not )?ok.*README'
    grep --quiet '^# pass 1$' "$package/log"
}

# c_declarations HEADER: its functions as the compiler sees them, its constants and its error numbers.
c_declarations() {
    cc -fsyntax-only -aux-info /dev/stdout -x c "$1" | sed -n 's|.*\*/ \(.*bitply_.*\)|\1|p'
    grep -E '^#define BITPLY|^ *BITPLY_.* = ' "$1"
}

# check_c_examples PREFIX: the release's example and tests, on the library that is installed there.
check_c_examples() {
    has_release "the release's C examples" || return 0
    local released="$RELEASED/crates/capi" header link=("$1/lib/libbitply_c.a" -lpthread -ldl -lm -o "$1/released")
    kept <(c_declarations "$released/include/bitply.h") <(c_declarations "$1/include/bitply.h")
    # Compiled again, and as it was compiled then.
    for header in "$1" "$released"; do
        cc -std=c99 -Werror -I"$header/include" "$released/examples/perft.c" "${link[@]}"
        "$1/released" 3 kiwipete | grep -x 97862
    done
    cc -std=c99 -I"$released/include" "$released/tests/api.c" "${link[@]}"
    "$1/released"
}
