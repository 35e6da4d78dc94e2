"""Runs other programs."""

from __future__ import annotations

import subprocess
from pathlib import Path


def call(*command: str | Path, folder: Path | None = None, status: int = 0) -> str:
    """All that the command prints. It must end with `status`."""
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
    assert done.returncode == status, done.stdout
    return done.stdout


def commit_all(folder: Path, status: int = 0) -> str:
    """Commits every file, in a new repository if there is none."""
    call("git", "init", "--quiet", folder=folder)
    call("git", "add", "--all", folder=folder)
    return call("git", "commit", "--message", "Change", folder=folder, status=status)
