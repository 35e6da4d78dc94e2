"""Runs inclint and git in a folder, with nothing from the developer's environment."""

from __future__ import annotations

import json
import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

APPENDS_ALL = "{{ config(materialized='incremental', incremental_strategy='append') }} select id from raw.t\n"


def merge_model(searched: int | str, read: int | str) -> str:
    """A merge that looks for stored rows `searched` days back, and reads source rows `read` days back."""
    return f"""{{{{ config(materialized='incremental', unique_key='id',
  incremental_predicates=["DBT_INTERNAL_DEST.created_at >= dateadd(day, -{searched}, current_date)"]) }}}}
select id, created_at from raw.events
{{% if is_incremental() %}} where created_at >= dateadd(day, -{read}, current_date) {{% endif %}}
"""


@dataclass
class Checkout:
    folder: Path
    home: Path

    def write(self, files: Mapping[str, str]) -> None:
        for name, text in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")

    def start(self, *command: str, **variables: str) -> subprocess.CompletedProcess[str]:
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.home), "GIT_CONFIG_NOSYSTEM": "1", **variables}
        return subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, encoding="utf-8", timeout=120, check=False
        )

    def inclint(self, *arguments: str, **variables: str) -> subprocess.CompletedProcess[str]:
        return self.start(os.environ["INCLINT"], *arguments, **variables)

    def report(self, *options: str, **variables: str) -> dict[str, Any]:
        done = self.inclint("lint", "--format", "json", *options, **variables)
        assert done.returncode in (0, 1), done.stderr
        report: dict[str, Any] = json.loads(done.stdout)
        return report

    def gating(self, *options: str, **variables: str) -> list[dict[str, Any]]:
        """The errors and warnings."""
        findings = self.report(*options, **variables)["findings"]
        return [finding for finding in findings if finding["severity"] != "advice"]

    def git(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return self.start("git", "-c", "user.name=test", "-c", "user.email=test@example.com", *arguments)

    def commit(self) -> None:
        for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "change"]):
            self.git(*arguments).check_returncode()
