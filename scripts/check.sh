#!/usr/bin/env bash
# Installs and runs the formatter and the linters, on the product and the tests, and compiles each file by itself.
set -euo pipefail
source "$(dirname "$0")/common.sh"
cd "$root"

need_build_tools
need_packages clang-14 clang-format-22 clang-tidy-22 git libclang-rt-14-dev libgtest-dev llvm-14-tools
need_python_packages scripts/requirements.txt

sources() {
  git ls-files -z --cached --others --exclude-standard -- "$@"
}

sources '*.cpp' '*.h' | xargs -0 clang-format-22 --dry-run --Werror
"$venv/bin/ruff" check
sources '*.py' ':!test/' | xargs -0 "$venv/bin/mypy"

# The unity sources of a preset that has every target: each library's headers are then parsed once.
configure fuzz -DCMAKE_COMPILE_WARNING_AS_ERROR=OFF >/dev/null
build fuzz --target inclint_generated
run-clang-tidy-22 -quiet -p build/fuzz -source-filter '^(?!.*_grammar\.dir/)'

configure debug >/dev/null
build debug --target inclint_generated
"$venv/bin/python" scripts/check_includes.py build/debug
