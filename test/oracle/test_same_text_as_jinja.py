"""inclint's interpreter renders what Jinja2 does, set up as dbt sets it up, and refuses what it refuses."""

import datetime
import itertools
import re
from pathlib import Path

import pytz  # type: ignore[import-untyped]
from jinja2.sandbox import SandboxedEnvironment
from support.jinja_driver import driver_path, render_all
from support.random_templates import random_template

JINJA = SandboxedEnvironment(extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"], optimized=False)
MODULES = {"datetime": datetime, "itertools": itertools, "pytz": pytz, "re": re}


def reference(template: str) -> str | None:
    try:
        return JINJA.from_string(template).render(modules=MODULES)
    except Exception:
        return None


def compare(templates: list[str]) -> list[str | None]:
    expected = [reference(template) for template in templates]
    results = zip(templates, expected, render_all(templates), strict=True)
    assert [(template, theirs, ours) for template, theirs, ours in results if theirs != ours] == []
    return expected


def test_handwritten_templates() -> None:
    compare(Path(__file__).with_name("jinja_templates.txt").read_text(encoding="utf-8").splitlines())


def test_line_endings_and_wide_spaces() -> None:
    compare(["a\r\nb\rc\n\n", "a\r\n", "{{ 'a\r\nb\\\r\nc' }}", "a\u00a0\u3000{{-\u00a01\t-}}\u2003\r\nb"])


def test_generated_templates() -> None:
    expected = compare([random_template(seed) for seed in range(1000)])
    assert expected.count(None) < len(expected) / 2


def test_parser_never_predicts() -> None:
    """ANTLR's SLL and LL modes differ only in prediction, so a parser with none accepts the same input in both."""
    parser = (driver_path().parents[1] / "generated" / "grammar" / "Jinja.cpp").read_text(encoding="utf-8")
    assert "Jinja::document()" in parser
    assert "adaptivePredict" not in parser
