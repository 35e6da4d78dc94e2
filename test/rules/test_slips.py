"""A slip in a declaration, or in `materialized`, is reported wherever it is written."""

from __future__ import annotations

from pathlib import Path

import pytest
from support.program import Finding, lint, write_project

FILES = {"models/m.sql": "select 1 as id", "seeds/s.csv": "id\n1\n"}
SNAPSHOT = "{% snapshot n %}\n{{ config(meta=@) }} select 1 as id {% endsnapshot %}"

# Each place, with `@` for the value of `meta` on its second line.
PLACES = {
    "model": ("models/p.yml", "models:\n  - {name: m, meta: @}"),
    "config.meta": ("models/p.yml", "models:\n  - {name: m, config: {meta: @}}"),
    "column": ("models/p.yml", "models:\n  - {name: m, columns: [{name: id, meta: @}]}"),
    "column's config": ("models/p.yml", "models:\n  - {name: m, columns: [{name: id, config: {meta: @}}]}"),
    "version": ("models/p.yml", "models:\n  - {name: m, versions: [{v: 1, config: {meta: @}}]}"),
    "seed": ("seeds/p.yml", "seeds:\n  - {name: s, meta: @}"),
    "snapshot": ("snapshots/p.yml", "snapshots:\n  - {name: n, relation: ref('m'), config: {meta: @}}"),
    "snapshot's config()": ("snapshots/n.sql", SNAPSHOT),
    "source": ("models/p.yml", "sources:\n  - {name: r, meta: @, tables: [{name: t, meta: {inclint: mutable}}]}"),
    "table": ("models/p.yml", "sources:\n  - {name: r, tables: [{name: t, meta: @}]}"),
    "config()": ("models/m.sql", "select 1 as id\n{{ config(meta=@) }}"),
    "folder": ("dbt_project.yml", "name: case\nmodels: {case: {+meta: @}}"),
    "folder of sources": ("dbt_project.yml", "name: case\nsources: {case: {r: {meta: @}}}"),
}


def found(folder: Path, files: dict[str, str], rule: str) -> list[Finding]:
    write_project(folder, {**FILES, **files})
    return [finding for finding in lint(folder, "duckdb") if finding["rule"] == rule]


def on_model(folder: Path, meta: str) -> list[Finding]:
    return found(folder, {"models/p.yml": f"models:\n  - name: m\n    {meta}\n"}, "invalid-declaration")


@pytest.mark.parametrize("place", PLACES)
def test_a_slip_is_an_error_at_its_line(place: str, tmp_path: Path) -> None:
    path, text = PLACES[place]
    assert found(tmp_path, {path: text.replace("@", "{'inclint': {'mutable': true} }")}, "invalid-declaration") == []
    (slip,) = found(tmp_path, {path: text.replace("@", "{'inclint': {'mutible': true} }")}, "invalid-declaration")
    assert (slip["severity"], slip["line"], slip["help"]) == ("error", 2, "did you mean `mutable`?")
    assert slip["path"].endswith(path)


@pytest.mark.parametrize(
    "meta",
    [
        "meta: {inclint: {lateness: three days}}",
        "meta: {inclint: {lateness: 3}}",
        "meta: {inclint: {lateness: -1 days}}",
        "meta: {inclint: {lateness: '{{ 1 + 2 }} dys'}}",
        "meta: {inclint: {runs_every: 0}}",
        "meta: {inclint: {append_only: 'true'}}",
        "meta: {inclint: {append_only: }}",
        "meta: {inclint: {immutable: ture}}",
        "meta: {inclint: {deletes: sometimes}}",
        "meta: {inclint: {rows: 5M}}",
        "meta: {inclint: {nullable: true}}",
        "meta: {inclint: imutable}",
        "meta: {inclint: [lateness]}",
        "meta: {inclint: true}",
        "meta: {inclnt: {append_only: true}}",
        "inclint: {append_only: true}",
        "config: {inclint: {append_only: true}}",
        "columns: [{name: id, meta: {inclint: {duplicates: true}}}]",
        "columns: [{name: id, meta: {inclint: {runs_every: 1 day}}}]",
    ],
)
def test_what_declares_nothing_is_reported(meta: str, tmp_path: Path) -> None:
    assert [finding["line"] for finding in on_model(tmp_path, meta)] == [3]


@pytest.mark.parametrize(
    "meta",
    [
        "meta: {inclint: {lateness: 0, rows: 1_000, deletes: no, duplicates: true, runs_every: 2 Hours}}",
        "meta: {inclint: {immutable: [id], mutable: status}}",
        "meta: {inclint: {require_partition_filter: true, partition_by: {field: day}}}",
        "meta: {inclint: [append_only, immutable], owner: me}",
        "meta: {inclint: {lateness: '{{ 1 + 2 }} days'}}",
        "meta: {inclint: {lateness: '{{ var(\"late\") }}'}}",
        "meta: {inclint: }",
        "columns: [{name: id, meta: {inclint: {nullable: false, require_partition_filter: true}}}]",
    ],
)
def test_every_form_of_declaration_is_accepted(meta: str, tmp_path: Path) -> None:
    assert on_model(tmp_path, meta) == []


@pytest.mark.parametrize(
    ("settings", "rules"),
    [
        ("materialised='incremental'", ["misspelled-config"]),
        ("materialization='incremental'", ["misspelled-config"]),
        ("materialized='Incremental'", ["invalid-config"]),
        ("materialized='incremantal'", ["invalid-config"]),
        ("materialized='incremental2'", []),
        ("materialized='table', unique_keys='id'", []),
    ],
)
def test_a_slip_cannot_hide_an_incremental_model(settings: str, rules: list[str], tmp_path: Path) -> None:
    macro = "{% materialization incremental2, default %}{% endmaterialization %}"
    write_project(tmp_path, {"models/m.sql": f"{{{{ config({settings}) }}}} select 1 as id", "macros/m.sql": macro})
    assert [finding["rule"] for finding in lint(tmp_path, "duckdb")] == rules
