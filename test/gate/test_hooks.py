"""A hook, a CI job and a shell get the same findings, and `--base` takes as old only what git shows to be."""

from __future__ import annotations

import os
import shlex

import pytest
from support.checkout import APPENDS_ALL, Checkout, merge_model

BASE = ["--base", "HEAD"]


def models_with_findings(project: Checkout, *options: str, **variables: str) -> list[str]:
    return [finding["model"] for finding in project.gating(*options, **variables)]


@pytest.mark.parametrize("variable", ["PRE_COMMIT", "PRE_COMMIT_FROM_REF", "GIT_INDEX_FILE", "CI", "GITHUB_ACTIONS"])
def test_the_caller_does_not_change_the_findings(project: Checkout, variable: str) -> None:
    setting = f"""models: {{+full_refresh: "{{{{ true if env_var('{variable}', '') else none }}}}"}}\n"""
    project.write({"dbt_project.yml": "name: shop\n" + setting, "models/a.sql": APPENDS_ALL})
    assert models_with_findings(project) == ["a"]
    assert project.report(**{variable: "1"}) == project.report()


def test_other_variables_reach_lint_and_all_reach_compile(project: Checkout) -> None:
    project.write({"models/a.sql": merge_model(7, "{{ env_var('DAYS', 7) }}"),
                   "models/b.sql": "select '{{ env_var('CI', 'no') }}' as in_ci"})
    assert models_with_findings(project) == []
    assert models_with_findings(project, DAYS="9") == ["a"]
    assert "'yes' as in_ci" in project.inclint("compile", "b", "--query-only", CI="yes").stdout


@pytest.mark.parametrize("selector", [["--select", "tag:daily"], ["--exclude", "hourly"]])
def test_staged_files_after_a_selector_are_paths(project: Checkout, selector: list[str]) -> None:
    daily = "{{ config(tags='daily') }}" + APPENDS_ALL
    project.write({"models/staged.sql": daily, "models/other.sql": daily, "models/hourly.sql": APPENDS_ALL,
                   "a.csv": ""})
    staged = ["a.csv", "models/hourly.sql", "models/staged.sql"]
    assert models_with_findings(project, *selector, "--", *staged) == ["staged"]
    assert models_with_findings(project, *selector, *staged, PRE_COMMIT="1") == ["staged"]


@pytest.mark.parametrize("linked", [False, True])
@pytest.mark.parametrize("command", ["{} lint --base HEAD", "cd dbt && {} lint --base HEAD"])
def test_a_real_hook_sees_a_change_in_a_subfolder(project: Checkout, linked: bool, command: str) -> None:
    (project.folder / "dbt_project.yml").unlink()
    project.write({"dbt/dbt_project.yml": "name: shop\n", "dbt/models/old.sql": APPENDS_ALL,
                   "dbt/models/a.sql": merge_model(7, 7)})
    project.commit()
    project.write({".git/hooks/pre-commit": "#!/bin/sh\n" + command.format(shlex.quote(os.environ["INCLINT"]))})
    (project.folder / ".git/hooks/pre-commit").chmod(0o755)
    if linked:
        project.git("worktree", "add", "-q", "../linked").check_returncode()
        project = Checkout(project.home / "linked", project.home)

    project.write({"dbt/models/a.sql": merge_model(7, 9)})
    refused = project.git("commit", "-am", "wider")
    assert refused.returncode != 0
    assert "1 error, 0 warnings" in refused.stderr
    assert "predicate-narrower-than-lookback" in refused.stderr
    project.write({"dbt/models/a.sql": merge_model(9, 9)})
    project.git("commit", "-am", "both wider").check_returncode()


def test_a_work_tree_apart_from_its_repository(project: Checkout) -> None:
    project.write({"models/old.sql": APPENDS_ALL})
    project.commit()
    (project.folder / ".git").rename(project.home / "apart")
    project.write({"models/new.sql": APPENDS_ALL})
    assert models_with_findings(project, *BASE, GIT_DIR="../apart", GIT_WORK_TREE=".") == ["new"]


@pytest.mark.parametrize(("pattern", "path"), [
    ("models/gen*", "models/gen.sql"),
    ("generated/", "models/generated/deep/gen.sql"),
    ("gen.sql", "models/untracked/gen.sql"),
])
def test_an_ignored_model_is_not_old_but_its_reader_is(project: Checkout, pattern: str, path: str) -> None:
    project.write({".gitignore": pattern, "models/reader.sql": APPENDS_ALL.replace("raw.t", "{{ ref('gen') }}")})
    project.commit()
    project.write({path: APPENDS_ALL, "models/untracked/other.sql": "select 1 as id"})
    assert sorted(models_with_findings(project)) == ["gen", "reader"]
    assert models_with_findings(project, *BASE) == ["gen"]


def test_an_installed_package_is_the_same_on_both_sides(project: Checkout) -> None:
    project.write({".gitignore": "vendor/", "dbt_project.yml": "name: shop\npackages-install-path: vendor\n",
                   "vendor/kit/dbt_project.yml": "name: kit\n", "vendor/kit/models/theirs.sql": APPENDS_ALL,
                   "models/a.sql": "select 1 as id"})
    project.commit()
    assert models_with_findings(project, "--select", "theirs") == ["theirs"]
    assert models_with_findings(project, "--select", "theirs", *BASE) == []


def test_a_change_behind_a_link_is_not_old(project: Checkout) -> None:
    project.write({"shared/a.sql": merge_model(7, 7), "shared/b.sql": APPENDS_ALL, "models/c.sql": "select 1 as id"})
    for name in ("a.sql", "b.sql"):
        (project.folder / "models" / name).symlink_to("../shared/" + name)
    project.commit()
    project.write({"shared/a.sql": merge_model(7, 9)})
    assert models_with_findings(project, *BASE) == ["a"]


def test_a_change_in_a_submodule_is_not_old(project: Checkout) -> None:
    inner = Checkout(project.folder / "models/inner", project.home)
    inner.write({"a.sql": merge_model(7, 8)})
    inner.commit()
    project.commit()
    assert models_with_findings(project, *BASE) == []
    inner.write({"a.sql": merge_model(7, 90)})
    assert models_with_findings(project, *BASE) == ["a"]
