# shellcheck shell=bash
# What the scripts that cause failures on purpose share. It makes a scratch folder and goes to the checkout.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# XTASK may name an executable that is already built.
xtask() { if [ -n "${XTASK-}" ]; then "$XTASK" "$@"; else cargo xtask "$@"; fi; }

fail() { echo "$0: $*" >&2; exit 1; }

# Runs a command that must end with this status, and keeps its output for expect_line.
expect_status() {
    local wanted=$1 status=0
    shift
    "$@" >"$scratch/log" 2>&1 || status=$?
    [ "$status" = "$wanted" ] || { cat "$scratch/log"; fail "'$*' ended with $status, not $wanted"; }
}

expect_line() { grep -Eq -- "$1" "$scratch/log" || { cat "$scratch/log"; fail "no line matches '$1'"; }; }

# Waits until a file has a line that matches.
await() {
    for _ in $(seq $((10 * ${AWAIT_SECONDS:-120}))); do
        grep -Eqs -- "$1" "$2" && return
        sleep 0.1
    done
    fail "$2 never matched '$1'"
}

# Puts `cargo gridiff` on the PATH. Under GRIDIFF_IS_BUILT, the tests have built it.
use_cargo_gridiff() {
    [ -n "${GRIDIFF_IS_BUILT-}" ] || cargo build --quiet --workspace --bin cargo-gridiff
    mkdir "$scratch/bin"
    ln -s "$PWD/target/debug/cargo-gridiff" "$scratch/bin"
    PATH=$scratch/bin:$PATH
}

# Copies a crate that depends on the harness out of the checkout, where none of its Cargo settings hold.
copy_crate() {
    mkdir -p "$2"
    git -C "$1" ls-files | tar -C "$1" -c -T - | tar -C "$2" -x
    cp Cargo.lock "$2"
    [ ! -d "$2/fuzz" ] || cp fuzz/Cargo.lock "$2/fuzz"
    find "$2" -name Cargo.toml -exec sed -i "s|\"[./]*/harness\"|\"$PWD/harness\"|" {} +
}
