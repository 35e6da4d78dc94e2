"""Runs the program that $INCLINT names."""

from __future__ import annotations

import json
import os
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]

# A copy, because pytest changes the real one between tests, while other threads may be starting the program.
ENVIRONMENT = dict(os.environ)

Finding = dict[str, Any]
Verification = dict[str, Any]


def run(*arguments: str | Path) -> str:
    """The standard output of a call that ends with or without findings."""
    command = [os.environ["INCLINT"], *map(str, arguments)]
    done = subprocess.run(command, env=ENVIRONMENT, capture_output=True, encoding="utf-8", timeout=120, check=False)
    assert done.returncode in (0, 1), f"exit status {done.returncode}: {done.stderr}"
    return done.stdout


def write_project(folder: Path, files: Mapping[str, str], encoding: str = "utf-8") -> None:
    for name, text in {"dbt_project.yml": "name: case\n", **files}.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding=encoding)


def lint(project: Path, adapter: str, *options: str) -> list[Finding]:
    output = run("lint", "--project-dir", project, "--adapter", adapter, "--format", "json", "--no-cache", *options)
    findings: list[Finding] = json.loads(output)["findings"]
    return findings


def verify(project: Path, adapter: str, *options: str | Path) -> dict[str, Verification]:
    """By the name of the model."""
    output = run("verify", "--project-dir", project, "--adapter", adapter, "--format", "json", "--no-cache", *options)
    return {model["name"]: model for model in json.loads(output)["models"]}


def listed_rules() -> list[dict[str, Any]]:
    rules: list[dict[str, Any]] = json.loads(run("rules", "--format", "json"))["rules"]
    return rules
