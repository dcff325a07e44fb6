# The steps that only `.ci/run all` takes: packaging, and other platforms. .ci/run reads this file.
# shellcheck shell=bash

# The GPU back end, on Mesa's software adapter and on Chromium's.
step_gpu() {
    need_adapter
    cargo test --workspace --tests -- --ignored gpu:: 2>&1 | tee target/gpu.log
    grep --max-count 1 --only-matching "known counts checked on .*backend: Gpu" target/gpu.log
    compgen -G '/dev/dri/renderD*' >/dev/null || [[ -e /dev/nvidia0 ]] ||
        not_run "the GPU back end on a real card (software adapters stood in)"

    build_workspace
    export PATH="$PWD/target/debug:$PATH"
    bitply suite perft-data/*.epd --backend gpu --max-depth 5
    [[ ! -d $PUBLIC ]] ||
        bitply suite "$PUBLIC/tricky.perft" "$PUBLIC"/{standard,fischer}.epd --chess960 --backend gpu --max-depth 4
    need "$CHROMIUM" chromium
    VK_ICD_FILENAMES=$(swiftshader)
    export VK_ICD_FILENAMES
    bitply perft 5 --backend gpu --adapter swiftshader | grep 4,865,609
}

# The README's first command, and the known counts on the binary that it builds.
step_optimised() {
    cargo run --quiet --release --locked -- perft 8 | grep 84,998,978,956
    check_suites target/release/bitply
}

# The sdist, and the wheel that is built from it.
step_wheel() {
    need stockfish stockfish
    need_venv
    rm -rf target/dist
    python -m build --outdir target/dist >target/python-build.log 2>&1 || { cat target/python-build.log; false; }
    build_workspace
    export PATH="$PWD/target/debug:$PATH"
    test_lowest_versions
}

# The wheel, on the oldest Python and the oldest dependencies that pyproject.toml allows.
test_lowest_versions() {
    local prefix="$PWD/target/python-lowest" python requirements
    read -r python requirements < <(PYTHONPATH=$(echo target/dist/*.whl) python .ci/lowest.py)
    [[ -x $prefix/bin/python$python ]] || alone micromamba create -q -y -p "$prefix" -c conda-forge "python=$python" pip
    local install=("$prefix/bin/pip" install --quiet --root-user-action ignore)
    # shellcheck disable=SC2086
    "${install[@]}" $requirements chess==1.11.2 pytest==9.2.0 pytest-timeout
    "${install[@]}" --no-deps --force-reinstall target/dist/bitply-*-abi3-*.whl
    # pgx and pyarrow need a newer NumPy. An old cluster may never close if its worker was killed as it started.
    PATH="$prefix/bin:$PATH" pytest --quiet crates/python/tests/test_{batch,dask,docs,env,rows}.py \
        -k 'not (pgx or gives_up or fails_by_itself or python-pgn)'
}

# The C library, as the Makefile builds it by default.
step_c_optimised() {
    check_c_library
}

# Does what a new user does, outside the checkout. Only compiled dependencies are shared.
step_install() {
    need git git
    need_venv
    local project=$PWD work patches=()
    work=$(mktemp -d)
    # shellcheck disable=SC2064
    trap "rm -rf '$work'" EXIT
    build_workspace
    export CARGO_TARGET_DIR="$project/target"
    mkdir "$work/repo" "$work/crates"
    tar --exclude={./.git,./target,node_modules,dist} -cf - . | tar -xf - -C "$work/repo"
    cd "$work"
    git -C repo init --quiet
    git -C repo add --all
    git -C repo -c user.name=ci -c user.email=ci@localhost commit --quiet --message "A copy"

    (cd repo && cargo package --quiet --no-verify --locked --package=bitply{,-core,-debug,-game,-glue,-kernel,-perft,-pgn,-protocol,-text,-uci})
    for archive in "$project"/target/package/*.crate; do tar -xzmf "$archive" -C crates; done
    for crate in crates/bitply-[a-z]*; do
        crate=$(basename "$crate")
        patches+=(--config "patch.crates-io.${crate%-*}.path='$work/crates/$crate'")
    done
    # Unoptimised, which builds far sooner, and is how a user's debug build runs the kernel.
    export CARGO_TARGET_DIR="$project/target/install" CARGO_PROFILE_RELEASE_{OPT_LEVEL=0,CODEGEN_UNITS=16} CARGO_PROFILE_LTO_LTO=off
    cargo install --quiet --root from-git --git "file://$work/repo" bitply
    cargo install --quiet --root from-crates --path crates/bitply-[0-9]* --no-default-features "${patches[@]}"
    for installed in from-{git,crates}/bin/bitply; do
        "$installed" perft 7 | grep 3,195,901,860
        "$installed" debug --script "'$project/target/debug/examples/faulty_engine' none" --depth 2
        # The stack of a main thread on Windows.
        (ulimit -s 1024 && "$installed" perft 6 --threads 1) | grep 119,060,324
    done

    need_adapter
    from-git/bin/bitply perft 5 --backend gpu | grep 4,865,609
    (from-crates/bin/bitply perft 5 --backend gpu 2>&1 || true) | grep 'this build has no gpu back end'

    cargo new --quiet --vcs none user
    # shellcheck disable=SC2016
    { echo 'fn main() {'; sed -n '/^```rust/,/^```$/{/^```/!p}' repo/README.md; echo '}'; } >user/src/main.rs
    grep --quiet assert user/src/main.rs
    (cd user && cargo add --quiet --git "file://$work/repo" bitply-core bitply-game && cargo run --quiet)

    # step_wheel installs from the sdist.
    pip install --quiet --no-deps --target python "git+file://$work/repo"
    PYTHONPATH=python python -c 'import bitply; print(bitply.__file__, bitply.perft(4))' | grep "$work.* 197281"
}

step_cpus() {
    need qemu-x86_64 qemu-user
    cargo build --quiet --release --locked
    # The first has no POPCNT, and the second has AVX2 but no AVX-512.
    for cpu in qemu64,-popcnt:scalar max,-avx512f:avx2; do
        local emulated=(qemu-x86_64 -cpu "${cpu%:*}" target/release/bitply)
        "${emulated[@]}" perft 5 --stats --json | grep "\"4865609\".*\"backend\":\"${cpu#*:}\""
        "${emulated[@]}" suite perft-data/*.epd --max-depth 4
        "${emulated[@]}" suite perft-data/*.epd --max-depth 3 --method full
        "${emulated[@]}" suite perft-data/variants/atomic.epd --variant atomic --max-depth 3
    done

    # If core or a dependency links std, this crate has two panic handlers.
    cargo build --quiet --package bitply-core --no-default-features --features serde --locked --target-dir target/bare
    rustc - --edition 2024 --crate-type staticlib --emit metadata -C panic=abort --out-dir target/bare \
        -L target/bare/debug/deps --extern bitply_core=target/bare/debug/libbitply_core.rlib \
        <<<'#![no_std] pub use bitply_core::Position; #[panic_handler] fn halt(_: &core::panic::PanicInfo) -> ! { loop {} }'
}

# The unsafe modules, under AddressSanitizer: move lists, vectors, the cache and the C interface.
step_sanitizer() {
    need c++ g++
    local host=x86_64-unknown-linux-gnu
    # The variable lets a stable compiler take the flag. Unoptimised, the kernel builds in seconds.
    export RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zsanitizer=address CARGO_TARGET_DIR="$PWD/target/sanitizer"
    export CARGO_PROFILE_DEV_OPT_LEVEL=0 BITPLY_TEST_SCALE=0.02 ASAN_OPTIONS=detect_leaks=0
    local build=(--quiet --locked --target "$host" --package=bitply-{core,tests,capi} --lib --test checks)
    build+=(--config=profile.dev.package.{bitply-core.opt-level=1,bitply-kernel.opt-level=0,bitply-kernel.codegen-units=16})
    cargo test "${build[@]}" -- movegen:: kernel::depth kernel::the_batch engine::the_picker counter::divide_gives
    cargo build "${build[@]}"
    cc -std=c99 -g crates/capi/tests/api.c -Icrates/capi/include "$CARGO_TARGET_DIR/$host/debug/libbitply_c.a" \
        -Wl,--whole-archive "$(rustc --print target-libdir)"/librustc-*_rt.asan.a -Wl,--no-whole-archive \
        -lpthread -ldl -lm -lstdc++ -o "$CARGO_TARGET_DIR/api"
    "$CARGO_TARGET_DIR/api"
}

step_windows() {
    need_target "$WINDOWS"
    # Nothing is linked, so zstd's C code needs no compiler for Windows.
    cargo clippy --config "target.$WINDOWS.zstd.rustc-link-lib=[]" --target "$WINDOWS" --package bitply --all-targets --locked -- -D warnings
}

step_wine() {
    need wine wine wine64
    need x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64
    # Unoptimised, which builds far sooner.
    local build=(--quiet --locked --target "$MINGW" --target-dir target/wine --package bitply --no-default-features)
    build+=(--config=profile.dev.{opt-level=0,package.bitply-core.opt-level=1,package.bitply-kernel.opt-level=0})
    if [[ ! -d $(rustc --print target-libdir --target "$MINGW") ]] && ! alone timeout 120 rustup target add "$MINGW" 2>/dev/null; then
        # conda-forge has no standard library for this target, so Cargo builds one from its source.
        local source="$PWD/target/rust-src"
        [[ -d $source/lib ]] ||
            alone micromamba create -q -y -p "$source" -c conda-forge --no-deps "rust-src=$(rustc --version | cut -d ' ' -f 2)"
        export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT="$source/lib/rustlib/src/rust/library"
        build+=("-Zbuild-std=std,panic_unwind")
    fi
    cargo build "${build[@]}" --bin bitply --example faulty_engine
    tests/windows/run "target/wine/$MINGW/debug"
}

step_arm() {
    need qemu-aarch64 qemu-user
    need aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    need_target "$ARM"
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
    cargo clippy --target "$ARM" --package bitply-perft --locked -- -D warnings
    local build=(--target "$ARM" --package bitply --package bitply-tests --test checks --no-default-features --locked)
    BITPLY_TEST_SCALE=${BITPLY_TEST_SCALE:-0.1} cargo test "${build[@]}" -- --include-ignored --skip gpu:: kernel:: known_counts:: stats::each
    cargo build "${build[@]}" --bin bitply
    # Fails unless NEON is there to be chosen.
    $CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER "${CARGO_TARGET_DIR:-target}/$ARM/debug/bitply" \
        suite perft-data/wiki.epd --max-depth 5 --backend neon
}
