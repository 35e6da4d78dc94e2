"""Reads the labelled cases. test/cases/README.md gives their form."""

from __future__ import annotations

from typing import Any

import yaml

from support.program import ROOT

CASES = ROOT / "test" / "cases"

Case = dict[str, Any]


def read_cases() -> dict[str, Case]:
    """By folder and name: `missing-unique-key/merge-without-key`."""
    return {
        path.relative_to(CASES).with_suffix("").as_posix(): yaml.safe_load(path.read_text(encoding="utf-8"))
        for path in sorted(CASES.glob("*/*.yml"))
    }
