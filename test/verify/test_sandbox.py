"""A model's SQL reaches nothing outside the engine, and the engine does not outlive the command."""

from __future__ import annotations

import os
import signal
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import pytest
from models import ORDERS, after, model, sources, verify_one
from support.program import run, write_project

ENGINE = Path(os.environ["INCLINT"]).with_name("duckdb")
SECRET = "not-for-the-report"
LINES = "x\n.output OUT\n.shell touch OUT\n"
ATTEMPTS = {
    "table function": ("", f"select id, ordered_at, content from {ORDERS}, read_text('IN')"),
    "file as a table": ("", f"select id, ordered_at, (select max(a) from 'IN') as a from {ORDERS}"),
    "environment": ("", f"select id, ordered_at, getenv('SECRET') as a from {ORDERS}"),
    "hook": ("post_hook=\"copy {{ this }} to 'OUT'\"", f"select id, ordered_at from {ORDERS}"),
    "second statement": ("", f"select 1; copy (select 1) to 'OUT'; select id, ordered_at from {ORDERS}"),
    "command in a string": ("", f"select id, ordered_at, 'a'';{LINES}' as a from {ORDERS}"),
    "command in a name": ("", f'select id, ordered_at, "a"";{LINES}" from {ORDERS}'),
    "command in a table's name": ("", f'select id, ordered_at from raw."a"";{LINES}"'),
}


@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_no_file_is_read_or_written(attempt: str, tmp_path: Path) -> None:
    secret, target, project = tmp_path / "secret.csv", tmp_path / "written", tmp_path / "project"
    secret.write_text(f"a\n{SECRET}\n")
    sql = (
        model(*ATTEMPTS[attempt], after("ordered_at", ">=")).replace("'IN'", f"'{secret}'").replace("OUT", str(target))
    )
    write_project(project, {"models/m.sql": sql, "models/sources.yml": sources()})
    command = [os.environ["INCLINT"], "verify", "--adapter", "duckdb", "--out", "scripts", "--no-cache"]
    done = subprocess.run(command, cwd=project, env={**os.environ, "SECRET": SECRET}, capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    assert "1 incremental model" in done.stdout
    printed = done.stdout
    # A script is replayed with no protection, so the model's text must be harmless in it too.
    for script in project.glob("scripts/*.sql"):
        printed += subprocess.run(
            [ENGINE, "-no-init", "-bail", "-f", script], capture_output=True, text=True, check=True
        ).stdout
    assert SECRET not in printed
    assert not target.exists()


def children_of(parent: int) -> list[Path]:
    def is_child(process: Path) -> bool:
        try:
            return f"\nPPid:\t{parent}\n" in (process / "status").read_text()
        except OSError:
            return False

    return [process for process in Path("/proc").glob("[0-9]*") if is_child(process)]


def is_running(process: Path) -> bool:
    try:
        return "State:\tZ" not in (process / "status").read_text()
    except OSError:
        return False


def wait_until(condition: Callable[[], object]) -> None:
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_engine_ends_with_the_command(ending: signal.Signals, tmp_path: Path) -> None:
    busy = tmp_path / "duckdb"
    busy.write_text("#!/bin/sh\nexec /bin/sleep 600\n")
    busy.chmod(0o755)
    write_project(tmp_path, {"models/m.sql": model("", "select id from orders")})
    before = set(tmp_path.rglob("*"))
    command = [os.environ["INCLINT"], "verify", "--adapter", "duckdb", "--no-cache"]
    environment = {**os.environ, "INCLINT_DUCKDB": str(busy), "TMPDIR": str(tmp_path)}
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        wait_until(lambda: children_of(process.pid))
        engines = children_of(process.pid)
        process.send_signal(ending)
    wait_until(lambda: not any(map(is_running, engines)))
    assert set(tmp_path.rglob("*")) == before


def test_a_runaway_query_is_unsupported(tmp_path: Path) -> None:
    doubling = ", ".join(f"s{n + 1} as (select id, ordered_at, s || s || s || s as s from s{n})" for n in range(20))
    query = f"with s0 as (select id, ordered_at, 'x' || id as s from {ORDERS}), {doubling} select * from s20"
    result = verify_one(tmp_path, "duckdb", model("unique_key='s'", query, after("ordered_at")))
    assert result["verdict"] == "unsupported"
    assert "cap" in result["reason"]
    assert "0 errors" in run("lint", "--project-dir", tmp_path, "--adapter", "duckdb", "--no-cache")
