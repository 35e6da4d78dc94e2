"""Reads the examples on the rules' pages. docs/adding-a-rule.md gives their form."""

from __future__ import annotations

import re
from dataclasses import dataclass

from support.program import ROOT

PAGES = ROOT / "analysis" / "rules"

Files = dict[str, str]


@dataclass(frozen=True)
class Page:
    rule: str
    adapter: str
    base: Files | None
    bad: Files
    good: Files


def _files(section: str) -> Files:
    return dict(re.findall(r"^```\w+\n(?:--|#) (\S+)\n(.*?)^```$", section, re.MULTILINE | re.DOTALL))


def _with_sources(files: Files) -> Files:
    tables = sorted(set(re.findall(r"source\('raw', '(\w+)'\)", "".join(files.values()))))
    listed = ", ".join(f"{{name: {table}}}" for table in tables)
    return {"models/sources.yml": f"sources: [{{name: raw, tables: [{listed}]}}]\n", **files}


def read_page(rule: str) -> Page:
    text = next(PAGES.glob(f"*/{rule.title().replace('-', '')}.md")).read_text(encoding="utf-8")
    example = re.search(r"^## Example on (\w+)\n(.*?)^## Silent when\n.*^## When to ignore it\n", text, re.M | re.S)
    assert text.startswith(f"# {rule}\n"), f"the page of {rule} has another title"
    assert example, f"the page of {rule} lacks a section"
    shared, *rest = re.split(r"^### (\w+)\n", example[2], flags=re.MULTILINE)
    sections = {title: _files(body) for title, body in zip(rest[::2], rest[1::2], strict=True)}
    base = {**_files(shared), **sections.get("Base", {})}
    bad = {**base, **sections["Bad"]}
    return Page(
        rule=rule,
        adapter=example[1].lower(),
        base=_with_sources(base) if "Base" in sections else None,
        bad=_with_sources(bad),
        good=_with_sources({**bad, **sections["Good"]}),
    )


def documented_rules() -> list[str]:
    return sorted(re.sub(r"(?<!^)(?=[A-Z])", "-", page.stem).lower() for page in PAGES.glob("*/*.md"))
