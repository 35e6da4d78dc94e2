"""The cache shows no value of `env_var()`, in any form, and still serves the projects that use it."""

from __future__ import annotations

import stat
import time
from pathlib import Path

import pytest
from support.program import ENVIRONMENT, run, write_project

VARIABLES = {
    "IN_HOOK": "canary_hook",
    "IN_PROFILE": "canary_schema",
    "IN_PROJECT": "canary_tag",
    "IN_PROPERTIES": "canary_meta",
    "IN_QUERY": "canary_column",
    "IN_NAME": "canary_variable",
    "IN_REF": "canary_parent",
}
PROJECT = {
    "dbt_project.yml": "name: case\nprofile: case\nmodels: {+tags: \"{{ env_var('IN_PROJECT') }}\"}",
    "profiles.yml": "case: {target: t, outputs: {t: {type: snowflake, schema: \"{{ env_var('IN_PROFILE') }}\"}}}",
    "models/schema.yml": "models: [{name: staged, meta: {owner: \"{{ env_var('IN_PROPERTIES') }}\"}}]",
    "models/staged.sql": """
        {{ config(pre_hook="set key = '" ~ env_var('IN_HOOK') ~ "'", alias=env_var('IN_HOOK') | upper) }}
        select {{ env_var('IN_QUERY') }} as id, {{ env_var('IN_QUERY') | reverse }}, loaded_at
        from raw where kind = '{{ env_var(env_var('IN_NAME'), 'none') }}'""",
    "models/lost.sql": "{{ config(materialized='incremental') }} select * from {{ ref(env_var('IN_REF')) }}",
    "models/orders.sql": """
        {{ config(materialized='incremental', unique_key='id') }}
        select id, loaded_at from {{ ref('staged') }}
        {% if is_incremental() %} where loaded_at >= (select max(loaded_at) from {{ this }}) {% endif %}""",
}


def lint(project: Path, *options: str) -> str:
    paths = [project / "models/staged.sql", project / "models/lost.sql"]
    return run("lint", "--profiles-dir", project, "--format", "json", "--threads", "1", *options, *paths)


@pytest.fixture
def entries(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    for name, value in VARIABLES.items():
        monkeypatch.setitem(ENVIRONMENT, name, value)
    write_project(tmp_path, PROJECT)
    # The cache distrusts a file that has only just changed.
    time.sleep(0.05)
    lint(tmp_path)
    return tmp_path / ".inclint_cache" / "entries"


def test_no_value_is_in_the_file(entries: Path) -> None:
    content = entries.read_bytes().lower()
    assert b"staged" in content
    assert b"canary" not in content
    assert b"yranac" not in content


def test_entries_are_used_again(tmp_path: Path, entries: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """What each node reads is kept, and would be stored again if it were worked out again."""
    before = entries.read_bytes()
    monkeypatch.setitem(ENVIRONMENT, "NEVER_READ", "1")
    assert lint(tmp_path) == lint(tmp_path, "--no-cache")
    assert entries.read_bytes() == before


@pytest.mark.parametrize("name", [*VARIABLES, VARIABLES["IN_NAME"]])
def test_each_variable_outdates_entries(
    name: str, tmp_path: Path, entries: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    before = entries.read_bytes()
    monkeypatch.setitem(ENVIRONMENT, name, "staged")
    assert lint(tmp_path) == lint(tmp_path, "--no-cache")
    assert entries.read_bytes() != before


@pytest.mark.parametrize("is_set", [False, True])
def test_only_a_variable_that_is_set_keeps_rendered_text_out(
    is_set: bool, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    if is_set:
        monkeypatch.setitem(ENVIRONMENT, "IN_HOOK", "canary")
    write_project(tmp_path, {"models/one.sql": "{{ config(alias='ali' ~ 'ased' ~ env_var('IN_HOOK', '')) }} select 1"})
    time.sleep(0.05)
    run("lint", "--project-dir", tmp_path, "--adapter", "snowflake")
    assert (b"aliased" in (tmp_path / ".inclint_cache" / "entries").read_bytes()) != is_set


def test_only_the_owner_can_read_it(tmp_path: Path, entries: Path) -> None:
    """That goes for the open folder of an earlier release too."""
    entries.parent.chmod(0o755)
    entries.write_bytes(b"canary")
    entries.chmod(0o644)
    lint(tmp_path)
    assert b"canary" not in entries.read_bytes()
    assert stat.S_IMODE(entries.stat().st_mode) == 0o600
    assert stat.S_IMODE(entries.parent.stat().st_mode) == 0o700


def test_link_in_place_of_the_folder_is_not_followed(tmp_path: Path) -> None:
    write_project(tmp_path, {"models/one.sql": "select 1", "notes/entries": "mine"})
    (tmp_path / ".inclint_cache").symlink_to("notes")
    run("lint", "--project-dir", tmp_path, "--adapter", "snowflake")
    assert {path.name: path.read_text() for path in (tmp_path / "notes").iterdir()} == {"entries": "mine"}
