"""The real pre-commit blocks a hazard and passes its fix, by each documented route."""

from __future__ import annotations

import json
import os
import sys
from pathlib import Path
from typing import Any

import pytest
import yaml
from support.program import write_project
from support.shell import call, commit_all

MACRO = """\
{% macro recent() %}DBT_INTERNAL_DEST.sent_on >= current_date - DAYS{% endmacro %}
"""
MODEL = """\
{{ config(materialized='incremental', incremental_strategy='merge', KEY incremental_predicates=[recent()]) }}
select id, cast(sent_at as date) as sent_on from raw.events
{% if is_incremental() %} where sent_on >= current_date - 7 {% endif %}
"""


@pytest.fixture(params=["source", "system", "wheel", "init"])
def hooks(request: pytest.FixtureRequest, monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> dict[str, Any]:
    """The entry of `repos` in .pre-commit-config.yaml."""
    if request.param in ("system", "init"):
        monkeypatch.setenv("PATH", str(Path(os.environ["INCLINT"]).parent), prepend=os.pathsep)
    if request.param in ("source", "system"):
        repository = request.getfixturevalue("repository")
        revision = call("git", "rev-parse", "HEAD", folder=repository).strip()
        hook = {"id": "inclint" if request.param == "source" else "inclint-system"}
        return {"repo": str(repository), "rev": revision, "hooks": [hook]}
    write_project(tmp_path / "new", {})
    printed = call(os.environ["INCLINT"], "init", "--adapter", "snowflake", folder=tmp_path / "new")
    entry: dict[str, Any] = yaml.safe_load(printed[printed.index("repos:") :].split("\n\n")[0])["repos"][0]
    if request.param == "wheel":
        entry["hooks"][0] |= {"language": "python", "additional_dependencies": [str(request.getfixturevalue("wheel"))]}
    return entry


def test_commits_are_gated(hooks: dict[str, Any], tmp_path: Path) -> None:
    team = tmp_path / "team"
    project = team / "dbt/shop"
    write_project(team / "dbt/other", {"models/one.sql": "select 1 as id\n"})
    write_project(project, {"macros/recent.sql": MACRO.replace("DAYS", "14")})
    (team / ".inclint.yml").write_text("adapter: snowflake\n")
    (team / ".pre-commit-config.yaml").write_text(json.dumps({"repos": [hooks]}))
    commit_all(team)
    call(sys.executable, "-m", "pre_commit", "install", folder=team)

    write_project(project, {"models/events.sql": MODEL.replace("KEY", "")})
    assert "missing-unique-key" in commit_all(team, status=1)

    write_project(project, {"models/events.sql": MODEL.replace("KEY", "unique_key='id',")})
    (team / "script.py").write_text("print('not a model')\n")
    assert "Passed" in commit_all(team)

    write_project(project, {"macros/recent.sql": MACRO.replace("DAYS", "3")})
    blocked = commit_all(team, status=1)
    assert "predicate-narrower-than-lookback" in blocked
    assert "dbt/shop/macros/recent.sql" in blocked
    assert call("git", "status", "--short", folder=team) == "M  dbt/shop/macros/recent.sql\n"
