#!/usr/bin/env bash
# Builds the release and measures it. `scripts/benchmark.sh --help` lists the options.
set -euo pipefail
source "$(dirname "$0")/common.sh"

"$root/scripts/run.sh" --version
need_python_packages "$root/benchmark/requirements.txt"
exec "$venv/bin/python" "$root/benchmark/run.py" "$@"
