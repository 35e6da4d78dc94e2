"""`ignore-model` in a properties file silences the model that it was written for, and no other."""

from __future__ import annotations

from pathlib import Path

import pytest
from support.program import lint, write_project

MODEL = "{{ config(materialized='incremental', incremental_strategy='append') }} select id from raw.t"
RULE = "missing-incremental-filter"

# Each layout, with `@` for the comment, and the models that it silences.
LAYOUTS = {
    "above": ("models:\n  - name: a\n  @\n  - name: b\n", "b"),
    "above the first": ("models:\n  @\n\n  - name: a\n  - name: b\n", "a"),
    "above, at the margin": ("models:\n  - name: a\n@\n  - name: b\n", "b"),
    "above, in a list at the margin": ("models:\n- name: a\n@\n# more\n- name: b\n", "b"),
    "above a blank line": ("models:\n  - name: a\n  @\n\n  - name: b\n", "b"),
    "above a lone dash": ("models:\n  - name: a\n  @\n  -\n    name: b\n", "b"),
    "after a dash": ("models:\n  - name: a\n  - @\n    name: b\n", "b"),
    "beside": ("models:\n  - name: a  @\n  - name: b\n", "a"),
    "inside": ("models:\n  - name: a\n  @\n    description: x\n  - name: b\n", "a"),
    "last line of an entry": ("models:\n  - name: a\n    description: x\n    @\n  - name: b\n", "a"),
    "after a block of text": ("models:\n  - name: a\n    description: |\n      x\n\n  @\n  - name: b\n", "b"),
    "after a removed column": ("models:\n  - name: a\n    columns:\n      # - name: c\n    @\n  - name: b\n", "a"),
    "end of the list": ("models:\n  - name: a\n  - name: b\n  @\n", "b"),
    "above a removed entry": ("models:\n  - name: a\n  @\n  # - name: old\n  - name: b\n", ""),
    "beside a removed entry": ("models:\n  - name: a\n  # - name: old  @\n  - name: b\n", ""),
    "inside a removed entry": ("models:\n  - name: a\n  # - name: old\n  #   @\n  - name: b\n", ""),
    "under a removed entry": ("models:\n  - name: a\n  # - name: old\n    @\n  - name: b\n", ""),
    "after a removed entry": ("models:\n  - name: a\n  # - name: old\n  @\n  - name: b\n", "b"),
    "on a source": ("models:\n  - name: a\nsources:\n  @\n  - name: s\n", ""),
    "on a seed of the same name": ("models:\n  - name: b\nseeds:\n  - name: a  @\n", ""),
    "above another section": ("models:\n  - name: a\n@\nsources:\n  - name: s\n", ""),
    "above an alias": ("x: [&b {name: b}]\nmodels:\n  - name: a\n  @\n  - *b\n", "b"),
    "before an alias": ("x: [&b {name: b}]\nmodels:\n  - name: a  @\n  - *b\n", "a"),
    "beside one of two aliases": ("x:\n  - &a {name: a}\n  - &b {name: b}\nmodels:\n  - *a  @\n  - *b\n", "a"),
    "at an anchor": ("x:\n  - &a {name: a}  @\n  - &b {name: b}\nmodels: [*b, *a]\n", "a"),
    "in a merged entry": ("models:\n  - &a\n    name: a\n    @\n  - <<: *a\n    name: b\n", "a"),
    "in an aliased list": ("x: &all\n  - name: a\n  @\n  - name: b\nmodels: *all\n", "b"),
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_only_its_own_model_is_silenced(layout: str, newline: str, tmp_path: Path) -> None:
    text, silenced = LAYOUTS[layout]
    text = text.replace("@", f"# inclint: ignore-model[{RULE}] a log").replace("\n", newline)
    write_project(tmp_path, {"models/a.sql": MODEL, "models/b.sql": MODEL})
    (tmp_path / "models" / "properties.yml").write_bytes(text.encode())
    findings = lint(tmp_path, "snowflake")
    assert {f["model"] for f in findings if f["rule"] == RULE} == {"a", "b"} - set(silenced)
    assert any(f["rule"] == "unused-suppression" for f in findings) == (not silenced)
