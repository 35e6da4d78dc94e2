"""Builds the small projects of these tests."""

from __future__ import annotations

from pathlib import Path

import yaml
from support.program import Verification, verify, write_project

ORDERS = "{{ source('raw', 'orders') }}"


def sources(**tables: dict[str, object]) -> str:
    """`raw.orders`, whose `id` is unique, and any others. Each argument adds to a table's entry."""
    key = {"name": "id", "tests": ["unique", "not_null"]}
    entries = [
        {"name": name, **entry, "columns": [key, *list(entry.get("columns", []))]}
        for name, entry in {"orders": {}, **tables}.items()
    ]
    return yaml.safe_dump({"sources": [{"name": "raw", "tables": entries}]})


def declares(**facts: object) -> dict[str, object]:
    return {"meta": {"inclint": facts}}


def model(settings: str, query: str, only_later: str = "", rest: str = "") -> str:
    later = f"{{% if is_incremental() %}} {only_later} {{% endif %}}" if only_later else ""
    return f"{{{{ config(materialized='incremental', {settings}) }}}}\n{query}\n{later}\n{rest}\n"


def after(column: str, operator: str = ">", less: str = "") -> str:
    return f"where {column} {operator} (select max({column}) {less} from {{{{ this }}}})"


def verify_one(folder: Path, adapter: str, sql: str, *options: str, **tables: dict[str, object]) -> Verification:
    write_project(folder, {"models/m.sql": sql, "models/sources.yml": sources(**tables)})
    return verify(folder, adapter, *options)["m"]


def outcome(result: Verification) -> str:
    """The scenario that breaks, or else the verdict."""
    broken = [each["name"] for each in result["scenarios"] if each["expected"] and each["result"] == "breaks"]
    return broken[0] if broken else result["verdict"]


def scenario(result: Verification, name: str) -> Verification:
    return next(each for each in result["scenarios"] if each["name"] == name)
