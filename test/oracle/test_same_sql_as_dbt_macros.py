"""Each built-in cross-database macro writes the same SQL tokens as the macro of the installed dbt adapter."""

import datetime
import importlib
import importlib.util
import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pytest
from jinja2 import Environment
from support.jinja_driver import render_all

PARTS = ["year", "quarter", "month", "week", "day", "hour", "minute", "second", "millisecond", "microsecond"]
CALLS = [
    *(f"dateadd('{part}', -3, 'ts')" for part in PARTS),
    *(f"datediff('a', 'b', '{part}')" for part in PARTS),
    *(f"last_day('d', '{part}')" for part in ["month", "quarter", "year"]),
    *(f"split_part('s', \"'|'\", {number})" for number in [2, -1]),
    *(f"type_{name}()" for name in ["string", "timestamp", "float", "numeric", "bigint", "int", "boolean"]),
    *(f"{name}('x', '{kind}')" for name in ["cast", "safe_cast"] for kind in ["date", "geography", "variant"]),
    *(f"{name}('x')" for name in ["hash", "any_value", "bool_or", "string_literal", "length", "cast_bool_to_text"]),
    *(f"{name}('x', 'y')" for name in ["position", "right", "array_append", "array_concat"]),
    *(f"current_timestamp{suffix}()" for suffix in ["", "_backcompat", "_in_utc_backcompat"]),
    "listagg('x')", "listagg('x', \"'|'\", 'order by y')", "listagg('x', \"'|'\", 'order by y', 3)",
    "listagg('x', limit_num=3)", "date_trunc(datepart='day', date='ts')", "concat(['a', 'b'])", "except()",
    "intersect()", "replace('a', 'b', 'c')", "escape_single_quotes(\"it's\")", "array_construct([1, 2])",
    "array_construct([], 'date')", "date(2024, 2, 3)", "generate_series(5)",
]  # fmt: skip

FLAGS_OFF: defaultdict[str, dict[str, bool]] = defaultdict(dict)
MACRO = re.compile(r"\{%-?\s*macro\s+(\w+).*?endmacro\s*-?%\}", re.DOTALL)


class Return(Exception):
    """How `return()` leaves a macro."""


class DbtMacros:
    """The macros in some folders, with as much of dbt's context as the cross-database ones use."""

    def __init__(self, folders: list[Path], prefixes: list[str], column: Any) -> None:
        files = [path for folder in folders for path in folder.rglob("*.sql")]
        self.sources = {found[1]: found[0] for path in files for found in MACRO.finditer(path.read_text("utf-8"))}
        self.prefixes = [*prefixes, "default"]
        self.jinja = Environment(extensions=["jinja2.ext.do"])
        macros = {name: self.macro(name) for name in self.sources}
        self.context = macros | {
            "dbt": SimpleNamespace(**macros),
            "adapter": SimpleNamespace(dispatch=self.dispatch, has_dbr_capability=lambda _: True, behavior=FLAGS_OFF),
            "api": {"Column": column},
            "dbt_version": "1.11.0",
            "exceptions": {"warn": lambda _: ""},
            "execute": True,
            "model": {},
            "modules": {"datetime": datetime},
            "return": self.leave,
        }

    @staticmethod
    def leave(value: object) -> None:
        raise Return(value)

    def dispatch(self, name: str, _package: str = "") -> Callable[..., object]:
        return next(self.macro(f"{prefix}__{name}") for prefix in self.prefixes if f"{prefix}__{name}" in self.sources)

    def macro(self, name: str) -> Callable[..., object]:
        def run(*arguments: object, **keywords: object) -> object:
            # Jinja does not export a macro whose name starts with an underscore.
            source = self.sources[name].replace(name, "exported", 1)
            module: Any = self.jinja.from_string(source).make_module(self.context)
            try:
                return module.exported(*arguments, **keywords)
            except Return as returned:
                return returned.args[0]

        return run

    def render(self, template: str) -> str:
        return self.jinja.from_string(template).render(self.context)


def tokens(sql: str | None) -> list[str] | None:
    return None if sql is None else re.findall(r"'[^']*'|\w+|\S", re.sub(r"--.*", "", sql))


def include_folder(name: str) -> Path:
    spec = importlib.util.find_spec(f"dbt.include.{name}")
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent / "macros"


@pytest.mark.parametrize("adapter", ["duckdb", "postgres"])
def test_cross_database_macros(adapter: str) -> None:
    column = importlib.import_module("dbt.adapters.base.column").Column
    macros = DbtMacros([include_folder("global_project"), include_folder(adapter)], [adapter], column)
    templates = ["{{ " + call + " }}" for call in CALLS]
    ours = {call: tokens(sql) for call, sql in zip(CALLS, render_all(templates, adapter), strict=True)}
    assert ours == {call: tokens(macros.render(template)) for call, template in zip(CALLS, templates, strict=True)}
