# Installs what the checks need. .ci/run reads this file.
# shellcheck shell=bash

# alone COMMAND...: no installer may run beside another.
alone() {
    (flock 9 && "$@") 9>"$TOOLS/lock"
}

install_packages() {
    local as_root=()
    [[ $EUID == 0 ]] || as_root=(sudo)
    [[ -e $STATE/apt-updated ]] || "${as_root[@]}" apt-get update -qq
    touch "$STATE/apt-updated"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# need COMMAND PACKAGE...: installs the packages unless the command is there.
need() {
    alone command -v "$1" >/dev/null || alone install_packages "${@:2}"
}

need_component() {
    cargo "$1" --version >/dev/null 2>&1 || alone rustup component add "$2"
}

# Where rustup cannot add a target, a whole toolchain with it comes from conda-forge.
need_target() {
    [[ -d $(rustc --print target-libdir --target "$1") ]] && return
    alone timeout 120 rustup target add "$1" 2>/dev/null && return
    local prefix="$PWD/target/toolchain"
    [[ -x $prefix/bin/cargo ]] || alone micromamba create -q -y -p "$prefix" -c conda-forge \
        rust=1.96.0 rust-std-{"$ARM","$WINDOWS","$WASM"}=1.96.0
    export PATH="$prefix/bin:$PATH" CARGO_TARGET_DIR="$PWD/target/cross"
    export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
}

# need_crate COMMAND CRATE@VERSION: all unoptimised, since a tool runs for seconds and compiles for minutes.
need_crate() {
    [[ -x $TOOLS/bin/$1 ]] ||
        CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --debug --locked --root "$TOOLS" "$2" \
            --config 'profile.dev.package."*".opt-level=0'
}

# For what Debian lacks, or has in too old a version.
need_conda() {
    local prefix="$PWD/target/conda-$1"
    [[ -d $prefix/bin ]] || alone micromamba create -q -y -p "$prefix" -c conda-forge "$1"
    export PATH="$prefix/bin:$PATH"
}

need_node() {
    node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null || need_conda nodejs
}

need_venv() {
    python3 -c 'import ensurepip' 2>/dev/null || alone install_packages python3 python3-venv
    alone test -x target/venv/bin/pip || alone python3 -m venv target/venv
    export PATH="$PWD/target/venv/bin:$PATH" PIP_DISABLE_PIP_VERSION_CHECK=1
    # Compiling every module of JAX and Dask takes longer than the tests lose without it.
    alone pip install --quiet --no-compile --requirement crates/python/requirements-dev.txt
}

# Mesa's software adapter.
need_adapter() {
    compgen -G '/usr/share/vulkan/icd.d/lvp_icd*' >/dev/null || alone install_packages mesa-vulkan-drivers libvulkan1
    export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-/tmp}
}

# Debian has the version that wrote the header. Ubuntu does not.
need_cbindgen() {
    need cbindgen cbindgen-web 2>/dev/null || need_crate cbindgen cbindgen@0.29.4
}

# Prints the path of the file that names SwiftShader, the Vulkan driver that comes with Chromium.
# It lies beside the real program, which Debian keeps in lib/chromium and starts from a script in bin.
swiftshader() {
    local folder file
    folder=$(dirname "$(realpath "$(command -v "$CHROMIUM")")")
    for file in "$folder"/{.,../lib/chromium}/vk_swiftshader_icd.json; do
        [[ -e $file ]] && echo "$file" && return
    done
    echo "there is no vk_swiftshader_icd.json beside $CHROMIUM, in $folder" >&2
    return 1
}
