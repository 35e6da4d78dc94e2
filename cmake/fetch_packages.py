"""Unpack pinned conda-forge packages into a folder. CMake runs this; see Dependencies.cmake."""

from __future__ import annotations

import argparse
import asyncio
from pathlib import Path

import rattler


async def fetch(specs: list[str], prefix: Path, with_dependencies: bool) -> None:
    records = await rattler.solve(["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect())
    if not with_dependencies:
        wanted = {spec.partition("=")[0] for spec in specs}
        records = [record for record in records if record.name.normalized in wanted]
    await rattler.install(records, prefix, show_progress=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path)
    parser.add_argument("specs", nargs="+", metavar="NAME=VERSION")
    parser.add_argument("--with-dependencies", action="store_true")
    options = parser.parse_args()
    asyncio.run(fetch(options.specs, options.prefix, options.with_dependencies))


if __name__ == "__main__":
    main()
