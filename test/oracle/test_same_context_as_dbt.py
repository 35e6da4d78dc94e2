"""`inclint compile --query-only` gives the SQL of `dbt compile` for models that read dbt's context."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support.program import lint, run, write_project

MODELS = {
    "lazy": "select {{ 'kept' if ['a'] | select('eq', 'b') else 'dropped' }}, {{ 'kept' if zip([], []) }}",
    "sets": """{% set s = set([1, 2, 2]) %}{% do s.add(3) %}{% do s.update([4, 5]) %}{% do s.discard(5) %}
        select '{{ s | length }} {{ (s - set([1])) | sort }} {{ s.union([9]) | sort }} {{ s.intersection([2, 7]) }}
        {{ s.difference([1], [2]) | sort }} {{ s.symmetric_difference([4, 8]) | sort }} {{ s.issubset([1]) }}
        {{ s.issuperset([1]) }} {{ s.isdisjoint([6]) }} {{ s == set([4, 3, 2, 1]) }} {{ 2 in s }} {{ set([]) }}
        {{ set(none) }} {{ set([[1]], 0) }}'""",
    "described": """select '{{ model.description }}'
        {% for column in model.columns.values() %}, '{{ column.description }} {{ column.tags }}'{% endfor %}""",
    "counted": """select {% if execute %}{% for type in ['model', 'test', 'analysis', 'operation'] %}
        {{ graph.nodes.values() | selectattr('resource_type', 'eq', type) | list | length }},
        {% endfor %}{{ graph.metrics | length }}{% endif %}""",
    "searched": """select {% if execute %}
        {% for node in graph.nodes.values() if node.name == 'described' %}'{{ node.description }}'{% endfor %},
        {{ graph.nodes.values() | selectattr('config.materialized', 'eq', 'test') | list | length }},
        {% for node in graph.nodes.values() if node.name == 'own_name' %}'{{ node.attached_node }}'{% endfor %}
        {% endif %}""",
    "overridden": "select * from {{ source('app', 'users') }}, {{ source('app', 'orders') }}, {{ source('web', 't') }}",
    "external": "select * from {% for t in 'abcde' %}{{ source('files', t) }}, {% endfor %}other",
    "flagged": "select {{ dbt.equals('a', 'b') }}",
}
FILES = {
    "dbt_project.yml": """
name: shop
profile: shop
flags: {enable_truthy_nulls_equals_macro: true}
on-run-end: [select 1]
""",
    "profiles.yml": "shop: {target: dev, outputs: {dev: {type: duckdb}}}",
    "packages.yml": "packages: [{local: dbt_packages/loader}]",
    "dbt_packages/loader/dbt_project.yml": "name: loader",
    "dbt_packages/loader/models/sources.yml": """
sources:
  - name: app
    database: lake
    schema: theirs
    quoting: {schema: false}
    tables: [{name: users, identifier: all_users}, {name: orders, quoting: {identifier: false}}]
  - {name: web, tables: [{name: t}]}
""",
    "models/docs.md": "{% docs id %} The key {% enddocs %}",
    "models/properties.yml": """
models:
  - name: described
    description: One row
    columns:
      - name: id
        description: "{{ doc('id') }}"
        config: {tags: [key]}
        data_tests: [unique, {not_null: {name: own_name}}, {not_null: {config: {enabled: false}}}]
exposures:
  - {name: board, type: dashboard, owner: {name: me}}
sources:
  - {name: app, overrides: loader, schema: ours, tables: [{name: orders, identifier: orders_v2}]}
  - {name: web, overrides: loader, schema: site}
  - name: files
    meta: {external_location: "data/{name}'s.csv", zone: eu}
    tables:
      - {name: a, columns: [{name: id, data_tests: [not_null]}]}
      - {name: b, identifier: bee, config: {external_location: "read_csv('{schema}/{zone}/{identifier}')"}}
      - {name: c, meta: {external_location: "$name/${zone}$$", formatter: template}}
      - {name: d, meta: {external_location: "%(name)s%%{x}", formatter: oldstyle}}
      - {name: e, meta: {external_location: "'{name}.json'"}}
""",
    "tests/single.sql": "select 1 where false",
    "tests/generic/own.sql": "{% test own(model) %} select 1 {% endtest %}",
    "analyses/report.sql": "select 1",
    **{f"models/{name}.sql": sql for name, sql in MODELS.items()},
}


def run_dbt(project: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "dbt.cli.main", *arguments, "--profiles-dir", "."]
    environment = {**os.environ, "DO_NOT_TRACK": "1"}
    return subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True, check=False)


def query_of(project: Path, model: str) -> str:
    output = run("compile", model, "--project-dir", project, "--query-only", "--format", "json")
    return " ".join(step["text"] for step in json.loads(output)["models"][0]["steps"])


@pytest.fixture(scope="module")
def compiled(tmp_path_factory: pytest.TempPathFactory) -> Path:
    project = tmp_path_factory.mktemp("shop")
    write_project(project, FILES)
    done = run_dbt(project, "compile", "--select", "resource_type:model")
    assert done.returncode == 0, done.stdout + done.stderr
    return project


@pytest.mark.parametrize("model", MODELS)
def test_same_query(model: str, compiled: Path) -> None:
    theirs = (compiled / "target/compiled/shop/models" / f"{model}.sql").read_text()
    assert query_of(compiled, model).split() == theirs.split()


def test_exposures_are_unknown(tmp_path: Path) -> None:
    write_project(tmp_path, {**FILES, "models/m.sql": "select {{ graph.exposures | length if execute }}"})
    assert "<" in query_of(tmp_path, "m")


def test_a_changed_override_reaches_cached_models(tmp_path: Path) -> None:
    write_project(tmp_path, FILES)
    assert '"site"' in query_of(tmp_path, "overridden")
    (tmp_path / "models/properties.yml").write_text(FILES["models/properties.yml"].replace("site", "pages"))
    assert '"pages"' in query_of(tmp_path, "overridden")


def test_both_refuse_a_secret_in_a_model(tmp_path: Path) -> None:
    write_project(tmp_path, {**FILES, "models/m.sql": "select '{{ env_var('DBT_ENV_SECRET_KEY', 'none') }}'"})
    assert "DBT_ENV_SECRET_KEY" in run_dbt(tmp_path, "parse").stdout
    assert [(f["model"], f["rule"]) for f in lint(tmp_path, "duckdb")] == [("m", "invalid-template")]
