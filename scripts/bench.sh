#!/usr/bin/env bash
# Prints the tables of docs/performance.md: bench.sh grids|routes|planner|throughput|scaling|overload|neighbours|rolling|game|sharing|units|levels|gymnasium [PART]...
set -euo pipefail
cd "$(dirname "$0")/.."

pip_install() {
  python3 -m venv target/venv
  target/venv/bin/pip install -q "$@"
}

case "${1:-}" in
  grids)
    pip_install -r benches/requirements.txt
    PYTHON="$PWD/target/venv/bin/python" cargo bench --bench grids -- "${@:2}"
    ;;
  routes)
    pip_install -r benches/requirements.txt
    cargo build --release
    target/venv/bin/python scripts/routes.py target/release/wayfare "${@:2}"
    ;;
  planner | throughput)
    cargo bench --bench "$1" -- "${@:2}"
    ;;
  scaling | overload | neighbours | rolling | game | sharing | units | levels)
    cargo build --release
    python3 "scripts/$1.py" target/release/wayfare
    ;;
  gymnasium)
    pip_install -r examples/gymnasium/requirements.txt box2d pygame-ce
    cargo build --release
    PYTHONPATH=examples/gymnasium target/venv/bin/python scripts/gym_speed.py target/release/wayfare
    ;;
  *)
    echo "usage: $0 grids|routes|planner|throughput|scaling|overload|neighbours|rolling|game|sharing|units|levels|gymnasium [PART]..." >&2
    exit 2
    ;;
esac
