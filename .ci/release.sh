# The checks against the last release. .ci/run reads this file.
# They take the release's own docs and source from git, so no edit to today's tree can hide a break.
# shellcheck shell=bash

RELEASE=6602317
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

# The examples in the release's README, manual, API reference and example programs, on today's crates.
check_rust_examples() {
    local user="$RELEASED/user" crate file page=0 link=(--edition 2024 -L target/debug/deps)
    mkdir -p "$user"
    build_workspace --message-format json >"$user/built.json"
    for crate in "${PUBLIC_CRATES[@]/#/bitply_}" serde_json tempfile; do
        link+=(--extern "$crate=$(grep -m 1 -oE "[^\"]*/lib$crate(-[0-9a-f]+)?\.rlib" "$user/built.json")")
    done
    {
        for file in README.md docs/{library,variants}.md; do
            echo "#[doc = include_str!(\"../$file\")] pub struct Page$((page += 1));"
        done
        for crate in "${PUBLIC_CRATES[@]}"; do
            while read -r file; do
                sed -n 's|^ *//[/!]|///|p' "$file"
                echo "pub struct Page$((page += 1));"
            done < <(grep -rlE '^ *//[/!] ```' "$RELEASED/crates/$crate/src")
        done
    } >"$user/lib.rs"
    rustdoc --test "${link[@]}" --test-args --quiet "$user/lib.rs" 2>&1 | tee "$user/log"
    grep --quiet 'ok. [1-9][0-9]* passed' "$user/log"
    for file in "$RELEASED"/crates/core/examples/*.rs; do
        rustc "${link[@]}" -C opt-level=1 "$file" -o "$user/example"
        "$user/example" >/dev/null
    done
}

# Runs rustdoc on the public crates of the current folder's workspace.
document_public_crates() {
    # Rustdoc's JSON is not stable yet. With this variable, no nightly toolchain is needed for it.
    RUSTC_BOOTSTRAP=1 cargo doc --quiet --locked --no-deps --target-dir "$ROOT/target/api" \
        "${PUBLIC_CRATES[@]/#/--package=bitply-}" --features bitply-game/serde
}

# Prints a line for each public item of those crates, with its whole signature.
rust_api() {
    # Cargo would take the other tree's files for its own.
    rm -rf "$ROOT"/target/api/doc "$ROOT"/target/api/debug/.fingerprint/bitply-*
    RUSTDOCFLAGS="-Z unstable-options --output-format json" document_public_crates
    "$ROOT/target/debug/examples/public_api" "$ROOT"/target/api/doc/*.json |
        # Neither core's private modules nor a struct's private fields are part of the API.
        sed -E 's/bitply_core(::[a-z_]+)+::([A-Z])/bitply_core::\2/g; s/\(_\)$//' | sort -u
}

# Each item that is gone or changed must be in .ci/breaks.txt, and no other.
check_rust_api() {
    has_release "the comparison with the release's Rust API" || return 0
    build_workspace
    local before="$RELEASED/api-before.txt" after="$RELEASED/api-after.txt"
    (cd "$RELEASED" && rust_api) >"$before"
    rust_api >"$after"
    grep --quiet '^pub fn bitply_core::Position<S>::make(' "$before"
    diff -u <(grep -v '^#' .ci/breaks.txt | sort) <({
        comm -23 "$before" "$after"
        # A new variant breaks every `match` on an enum that is not `non_exhaustive`.
        comm -13 "$before" "$after" | grep -F -f <(sed -nE 's/^(#\[repr.*\] )?pub enum ([[:alnum:]_:]+).*/pub \2::/p' "$before") || true
    } | sort)
}

# flags FILE: a line for each command and flag of a listing.
flags() {
    awk '{ for (word = 1; word <= NF; word++) print $1, $word }' "$1"
}

step_release() {
    has_release "the comparison with the release" || return 0
    check_rust_examples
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
