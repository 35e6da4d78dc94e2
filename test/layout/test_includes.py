"""The includes follow the layering of docs/architecture.md."""

from __future__ import annotations

import re
from functools import cache

import pytest
from support.program import ROOT

# Each part may use only those before it.
PARTS = [
    "frontend/basic",
    "frontend/adapter",
    "frontend/jinja",
    "frontend/sql",
    "frontend/dbt",
    "analysis/ir",
    "analysis/time",
    "analysis/plan",
    "analysis/facts",
    "analysis/rules",
    "codegen",
    "tools/report",
    "tools/inclint",
]
KEPT_APART = {
    "frontend/sql": ["frontend/jinja"],
    "analysis/ir": ["frontend/jinja", "frontend/dbt"],
    "analysis/time": ["frontend/jinja", "frontend/sql", "frontend/dbt", "analysis/ir"],
    "analysis/rules": ["frontend/jinja", "frontend/sql"],
}
LIBRARIES = re.compile(r"antlr|grammar/|support/Utf8|yaml-cpp/|nlohmann/|CLI/|pcre2")


@cache
def includes(path: str) -> list[str]:
    return re.findall(r'^#include [<"](.*)[>"]', (ROOT / path).read_text(encoding="utf-8"), re.MULTILINE)


def part_of(path: str) -> str | None:
    return next((part for part in PARTS if path.startswith(part + "/")), None)


def sources(folder: str) -> list[str]:
    return [path.relative_to(ROOT).as_posix() for path in (ROOT / folder).rglob("*") if path.suffix in (".h", ".cpp")]


def libraries_behind(header: str) -> set[str]:
    direct = {name for name in includes(header) if LIBRARIES.search(name)}
    return direct.union(*(libraries_behind(name) for name in includes(header) if part_of(name) == part_of(header)))


def test_every_source_is_in_a_part() -> None:
    assert [path for top in {part.split("/")[0] for part in PARTS} for path in sources(top) if not part_of(path)] == []


@pytest.mark.parametrize("part", PARTS)
def test_part_uses_only_lower_parts(part: str) -> None:
    banned = PARTS[PARTS.index(part) + 1 :] + KEPT_APART.get(part, [])
    assert sources(part)
    assert [(path, name) for path in sources(part) for name in includes(path) if part_of(name) in banned] == []


@pytest.mark.parametrize("part", PARTS)
def test_headers_of_other_parts_bring_in_no_library(part: str) -> None:
    used = {name for path in sources(part) for name in includes(path) if part_of(name) not in (part, None)}
    assert {header: libraries_behind(header) for header in used if libraries_behind(header)} == {}
