#!/usr/bin/env bash
# Builds and runs an example as another crate would: against the packaged crate, and against this repository's last commit.
set -euo pipefail
cd "$(dirname "$0")/.."
repository=$PWD
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

cargo package --quiet --allow-dirty --no-verify
package=$(cargo pkgid | sed 's/.*[#@]//')
tar -xzf "${CARGO_TARGET_DIR:-target}/package/wayfare-$package.crate" -C "$outside"

cd "$outside"
export CARGO_TARGET_DIR="$repository/target/outside"
cargo new --quiet --vcs none game
cp "$repository/examples/shared_world.rs" game/src/main.rs
cd game

run_against() {
  cargo add --quiet --no-default-features wayfare "$@"
  if cargo tree | grep -E 'axum|tokio|sqlite|redis|clap|utoipa'; then
    echo "The library alone must build none of these." >&2
    exit 1
  fi
  cargo run --quiet
  cargo remove --quiet wayfare
}

run_against --path "$outside/wayfare-$package"
run_against --git "file://$repository"
