"""The program as it is shipped, with its allocator, reuses what finished threads have freed."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

from support.program import write_project

COLUMNS = ", ".join(f"amount + {i} as amount_{i}" for i in range(200))
MODEL = f"""\
{{{{ config(materialized='incremental', unique_key='id') }}}}
select id, {COLUMNS} from raw.events
"""


def peak_memory(folder: Path, projects: int) -> int:
    for project in range(projects):
        write_project(folder / f"project_{project}", {f"models/model_{i}.sql": MODEL for i in range(32)})
    command = [os.environ["INCLINT"], "lint", "--adapter", "snowflake", "--no-cache", "--threads", "4", "."]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_maxrss


def test_memory_does_not_grow_with_the_number_of_projects(tmp_path: Path) -> None:
    assert peak_memory(tmp_path / "many", 60) < 2 * peak_memory(tmp_path / "few", 4)
