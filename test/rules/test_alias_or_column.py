"""A name in `where` is the input's column, and not the alias, when a properties file shows that there is one."""

from __future__ import annotations

from pathlib import Path

import pytest
from support.program import lint, write_project

MODEL = """{{ config(materialized='incremental', unique_key='id') }}
with orders as (select * from {{ source('raw', 'orders') }})
select id, created_at as updated_at from orders
{% if is_incremental() %} where updated_at >= (select max(updated_at) from {{ this }}) {% endif %}"""


@pytest.mark.parametrize("column", ["updated_at", "other"])
def test_a_documented_column_hides_the_alias(column: str, tmp_path: Path) -> None:
    sources = f"sources: [{{name: raw, tables: [{{name: orders, columns: [{{name: {column}}}]}}]}}]"
    write_project(tmp_path, {"models/m.sql": MODEL, "models/sources.yml": sources})
    rules = [finding["rule"] for finding in lint(tmp_path, "snowflake")]
    assert ("watermark-column-mismatch" in rules) == (column == "updated_at")
