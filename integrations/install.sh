#!/usr/bin/env bash
# Builds this checkout of the judge into ROOT/bin, and leaves the toolchain that submissions get as it is.
set -euo pipefail
root=$(realpath -m "$1")
cd "$(dirname "$0")/.."

needed=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
found=$(rustc --version | cut -d' ' -f2)
if ! printf '%s\n' "$needed" "$found" | sort --version-sort --check=quiet; then
    rustup toolchain install "$needed" --profile minimal --no-self-update
    export RUSTUP_TOOLCHAIN=$needed
fi
cargo install --locked --force --path . --root "$root"
