"""The JSON schema of .inclint.yml and the program accept the same files."""

from __future__ import annotations

import json
import os
import re
from pathlib import Path

import jsonschema
import pytest
import yaml
from support.program import ROOT, write_project
from support.shell import call

SCHEMA = json.loads((ROOT / "docs/inclint.schema.json").read_text(encoding="utf-8"))
VALID = [
    "",
    *(f"adapter: {name}" for name in SCHEMA["properties"]["adapter"]["enum"]),
    "{target: prod, profiles-dir: ., baseline: accepted.json, runtime-vars: [day], min-lookback-hours: 6}",
    "rules: {hard-deletes: off, short-lookback: 'off', missing-unique-key: advice}",
    "overrides: [{paths: [models/old], rules: {hard-deletes: error}}]",
]
INVALID = [
    "adaptor: snowflake",
    "adapter: oracle",
    "target: [prod]",
    "min-lookback-hours: -1",
    "rules: {hard-deletes: loud}",
    "rules: [hard-deletes]",
    "overrides: [{paths: [models]}]",
    "overrides: [{paths: [models], rules: {}, level: error}]",
]


def lint_with(settings: str, folder: Path, status: int) -> str:
    write_project(folder, {".inclint.yml": settings, "profiles.yml": "", "models/one.sql": "select 1"})
    return call(os.environ["INCLINT"], "lint", "--adapter", "duckdb", folder=folder, status=status)


@pytest.mark.parametrize("settings", VALID)
def test_both_accept(settings: str, tmp_path: Path) -> None:
    jsonschema.validate(yaml.safe_load(settings), SCHEMA)
    assert "0 errors" in lint_with(settings, tmp_path, status=0)


@pytest.mark.parametrize("settings", INVALID)
def test_both_reject(settings: str, tmp_path: Path) -> None:
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.safe_load(settings), SCHEMA)
    assert ".inclint.yml:1:" in lint_with(settings, tmp_path, status=2)


def test_schema_has_every_key(tmp_path: Path) -> None:
    expected = lint_with("zzzzzz: 1", tmp_path, status=2).partition("expected")[2]
    assert set(re.findall(r"`([a-z_-]+)`", expected)) == set(SCHEMA["properties"])
