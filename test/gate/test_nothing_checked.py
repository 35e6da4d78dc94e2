"""A command line that checks nothing is an error, unless it is a hook's."""

from __future__ import annotations

import pytest
from support.checkout import Checkout

FILES = {"models/orders.sql": "{{ config(tags='daily') }} select 1 as id", "models/users.sql": "select 1 as id",
         "seeds/codes.csv": "id\n1\n", "README.md": "", "macros/unused.sql": "{% macro unused() %}{% endmacro %}"}


def refusal(project: Checkout, *arguments: str) -> str:
    done = project.inclint(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    return done.stderr


@pytest.mark.parametrize("command", ["lint", "compile"])
@pytest.mark.parametrize(("options", "message"), [
    (["--select", ""], "`--select` needs a value"),
    (["--select", "orders", " "], "`--select` needs a value"),
    (["--select", "users", "ordres"], "the selector `ordres` matches nothing; did you mean `orders`?"),
    (["--select", "orders,tag:dayly"], "the selector `tag:dayly` matches nothing"),
    (["--select", "users,tag:daily"], "the selectors leave no model"),
    (["--select", "codes"], "the selectors leave no model"),
    (["--exclude", "*"], "the selectors leave no model"),
])
def test_selectors(project: Checkout, command: str, options: list[str], message: str) -> None:
    project.write(FILES)
    assert message in refusal(project, command, *options)


@pytest.mark.parametrize("arguments", [
    ["README.md"],
    ["macros/unused.sql"],
    ["models/users.sql", "--select", "tag:daily"],
    ["--select", "orders", "codes"],
    ["--exclude", "gone"],
])
def test_what_is_no_mistake(project: Checkout, arguments: list[str]) -> None:
    project.write(FILES)
    done = project.inclint("lint", *arguments)
    assert (done.returncode, done.stderr) == (0, "")


def test_no_model_folder(project: Checkout) -> None:
    assert "there is no model folder `models`" in refusal(project, "lint")
    project.write({**FILES, "dbt_project.yml": "name: shop\nmodel-paths: [model]\n"})
    for paths in ([], ["dbt_project.yml"], ["--write-baseline", "known.json"]):
        assert "there is no model folder `model`" in refusal(project, "lint", *paths)
    assert not (project.folder / "known.json").exists()


def test_several_projects(project: Checkout) -> None:
    (project.folder / "dbt_project.yml").unlink()
    project.write({"a/dbt_project.yml": "name: a\n", "a/models/orders.sql": FILES["models/orders.sql"],
                   "b/dbt_project.yml": "name: b\n", "b/models/users.sql": FILES["models/users.sql"],
                   "kit/dbt_project.yml": "name: kit\n", "kit/macros/unused.sql": FILES["macros/unused.sql"]})
    for arguments in ([], ["kit/dbt_project.yml"], ["b/models/users.sql", "--select", "tag:daily"]):
        project.inclint("lint", *arguments).check_returncode()
    assert "matches nothing" in refusal(project, "lint", "b/models/users.sql", "--select", "tag:dayly")
    project.write({"b/dbt_project.yml": "name: b\nmodel-paths: [model]\n"})
    assert "there is no model folder `b/model`" in refusal(project, "lint")
