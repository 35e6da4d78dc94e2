#!/usr/bin/env bash
# Installs what the build needs, builds build/release/bin/inclint, and runs it with the given arguments.
set -euo pipefail
source "$(dirname "$0")/common.sh"

{
  need_build_tools
  configure release
  build release --target inclint
  need_engine release || echo "DuckDB could not be installed, so only \"verify\" will not work."
} >&2
exec "$root/build/release/bin/inclint" "${@:---help}"
