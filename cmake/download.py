"""Download one file of conda-forge. Fetch.cmake runs this, and checks what arrives."""

from __future__ import annotations

import argparse
import asyncio
import os
from pathlib import Path

import rattler
from rattler.package_streaming import download_to_path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="its path in the channel")
    parser.add_argument("destination", type=Path)
    options = parser.parse_args()
    url = rattler.Channel("conda-forge").base_url.rstrip("/") + "/" + options.file
    asyncio.run(download_to_path(rattler.Client(), url, options.destination))
    # The client's threads may still call into Python, which crashes an interpreter that is shutting down.
    os._exit(0)


if __name__ == "__main__":
    main()
