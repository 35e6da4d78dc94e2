"""Compile each source of a build tree by itself, without making code.

A unity build lets a file use what another one included. This finds that in far less time than a build file by file.
"""

from __future__ import annotations

import argparse
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def compiles(entry: dict[str, str]) -> bool:
    command = [*shlex.split(entry["command"]), "-fsyntax-only"]
    done = subprocess.run(command, cwd=entry["directory"], capture_output=True, text=True)
    sys.stderr.write(done.stderr)
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build tree that was configured without unity")
    build: Path = parser.parse_args().build.resolve()
    entries = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    sources = [entry for entry in entries if not Path(entry["file"]).resolve().is_relative_to(build)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(compiles, sources))
    print(f"{sum(results)} of {len(results)} files compile by themselves")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
