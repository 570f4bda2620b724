#!/usr/bin/env bash
# Prints the tables of docs/performance.md: bench.sh grids|routes|cliffs|planner|throughput|traffic|gymnasium [PART]..., or the
# scenarios of load.py, such as bench.sh overload units.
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
  routes | cliffs)
    pip_install -r benches/requirements.txt
    cargo build --release
    target/venv/bin/python "scripts/$1.py" target/release/wayfare "${@:2}"
    ;;
  planner | throughput | traffic)
    cargo bench --bench "$1" -- "${@:2}"
    ;;
  gymnasium)
    pip_install -r examples/gymnasium/requirements.txt box2d pygame-ce
    cargo build --release
    PYTHONPATH=examples/gymnasium target/venv/bin/python scripts/gym_speed.py target/release/wayfare
    ;;
  *)
    cargo build --release
    python3 scripts/load.py target/release/wayfare "$@"
    ;;
esac
