"""Executes the statements that `inclint compile` prints."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import closing
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from support.program import run


class RefusedError(Exception):
    """`compile` says that dbt would refuse a model, or could not print all of it."""


def run_compiled(connect: Callable[[], Any], project: Path, *options: str | Path) -> None:
    """Does what `dbt run` would, parents first.

    `connect` gives a new DB-API connection, which is closed after one model as dbt closes its own. For DuckDB, pass the
    `cursor` method of an open database. The schemas must exist. `options` are those of `compile`.
    """
    output = run("compile", "--project-dir", project, "--format", "json", "--no-cache", *options)
    models = {model["name"]: model for model in json.loads(output)["models"]}
    for name in TopologicalSorter({name: model["depends_on"] for name, model in models.items()}).static_order():
        if name in models:
            with closing(connect()) as connection:
                _send(connection.cursor(), models[name])


def _send(cursor: Any, model: dict[str, Any]) -> None:
    for step in model["steps"]:
        if step["kind"] in ("error", "skipped"):
            raise RefusedError(f"{model['name']}: {step['text']}")
        if step["kind"] == "sql":
            cursor.execute(step["text"])
