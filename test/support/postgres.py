"""A PostgreSQL server of the test's own, from Debian's `postgresql` package."""

from __future__ import annotations

import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

HOST = "127.0.0.1"
USER = "inclint"


def _programs() -> Path:
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: float(path.parent.name))
    assert installed, "PostgreSQL 15 or later is needed: apt-get install postgresql"
    return installed[-1]


def _free_port() -> int:
    with socket.socket() as listener:
        listener.bind((HOST, 0))
        return int(listener.getsockname()[1])


@contextmanager
def postgres_server() -> Iterator[int]:
    """Gives the port, on the loopback interface. `USER` needs no password."""
    # PostgreSQL refuses to run as root.
    owner = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        if owner:
            shutil.chown(folder, owner)

        def call(program: str, *arguments: str) -> None:
            subprocess.run([_programs() / program, "-D", "data", *arguments], cwd=folder, user=owner, check=True)

        port = _free_port()
        settings = f"-h {HOST} -p {port} -c unix_socket_directories= -c fsync=off -c timezone=UTC"
        call("initdb", "--auth=trust", f"--username={USER}", "--encoding=UTF8", "--no-locale", "--no-sync")
        call("pg_ctl", "--log=log", "--wait", "-o", settings, "start")
        try:
            yield port
        finally:
            call("pg_ctl", "--mode=immediate", "stop")
