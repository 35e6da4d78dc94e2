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
HOLE = re.compile(r"__unknown_[0-9a-f]{16}__")
MODULES = {"datetime": datetime, "itertools": itertools, "pytz": pytz, "re": re}


def reference(template: str) -> str | None:
    try:
        return JINJA.from_string(template).render(modules=MODULES)
    except Exception:
        return None


def is_unknown(text: str | None) -> bool:
    return text is not None and HOLE.search(text) is not None


def compare(templates: list[str]) -> list[str | None]:
    expected = [reference(template) for template in templates]
    results = zip(templates, expected, render_all(templates), strict=True)
    assert [(template, theirs, ours) for template, theirs, ours in results if theirs != ours] == []
    return expected


def test_handwritten_templates() -> None:
    compare(Path(__file__).with_name("jinja_templates.txt").read_text(encoding="utf-8").splitlines())


def test_line_endings_and_wide_spaces() -> None:
    compare(["a\r\nb\rc\n\n", "a\r\n", "{{ 'a\r\nb\\\r\nc' }}", "a\u00a0\u3000{{-\u00a01\t-}}\u2003\r\nb"])


def test_what_is_not_computed_is_unknown() -> None:
    templates = [
        "{{ [1]|select }}",
        "{% set g = [1, 2]|select %}{% for x in g %}{% break %}{% endfor %}{{ g|list }}",
        "{% set g = [1, 2]|select %}{% set h = g|map('string') %}{% for x in g %}{{ x }}{% endfor %}",
        "{% set l = [1] %}{% set g = l|select %}{% do l.append(2) %}{{ g|list }}",
        "{% autoescape true %}{{ '<' }}{% endautoescape %}",
        "{{ 'see example.com'|urlize }}",
        "{{ 'well-known'|wordwrap(6) }}",
        "{{ range(50)|list|pprint }}",
        "{{ '\u00df'|upper }}",
        "{{ '\u00b2'.isdigit() }}",
    ]
    assert None not in map(reference, templates)
    assert [t for t, ours in zip(templates, render_all(templates), strict=True) if not is_unknown(ours)] == []


def test_each_letter_changes_case_as_in_python_or_is_unknown() -> None:
    methods = ["lower", "upper", "title", "swapcase", "casefold"]
    calls = [(f"{chr(code)}a{chr(code)}", method) for code in range(0xA1, 0x530) for method in methods]
    results = render_all([f"{{{{ '{text}'.{method}() }}}}" for text, method in calls])
    known = {call: ours for call, ours in zip(calls, results, strict=True) if not is_unknown(ours)}
    assert len(known) > len(calls) / 3
    assert known == {(text, method): getattr(text, method)() for text, method in known}


def test_generated_templates() -> None:
    expected = compare([random_template(seed) for seed in range(1000)])
    assert expected.count(None) < len(expected) / 2


def test_parser_never_predicts() -> None:
    """ANTLR's SLL and LL modes differ only in prediction, so a parser with none accepts the same input in both."""
    parser = (driver_path().parents[1] / "generated" / "grammar" / "Jinja.cpp").read_text(encoding="utf-8")
    assert "Jinja::document()" in parser
    assert "adaptivePredict" not in parser
