"""Packages are built around $INCLINT, so that these tests do not compile the program again."""

from __future__ import annotations

import os
import shutil
import sys
from pathlib import Path

import pytest
from support.program import ROOT
from support.shell import call, commit_all


@pytest.fixture(scope="session")
def fetched(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Starts empty, so that each package is really fetched, and only once."""
    return tmp_path_factory.mktemp("fetched")


@pytest.fixture(scope="session", autouse=True)
def environment(fetched: Path, tmp_path_factory: pytest.TempPathFactory) -> None:
    os.environ["SKBUILD_CMAKE_DEFINE"] = f"INCLINT_PREBUILT={os.environ['INCLINT']};INCLINT_DEPS_DIR={fetched}"
    os.environ["PRE_COMMIT_HOME"] = str(tmp_path_factory.mktemp("pre-commit"))
    os.environ["GIT_CONFIG_GLOBAL"] = os.devnull
    for role in ("AUTHOR", "COMMITTER"):
        os.environ[f"GIT_{role}_NAME"] = "test"
        os.environ[f"GIT_{role}_EMAIL"] = "test@example.com"


@pytest.fixture(scope="session")
def repository(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The work tree as a commit, so that what is not yet committed is tested too."""
    folder = tmp_path_factory.mktemp("source") / "inclint"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", "build", "dist", ".*_cache", "__pycache__"))
    commit_all(folder)
    return folder


@pytest.fixture(scope="session")
def distributions(repository: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Holds the sdist, and the wheel that was built from it."""
    folder = tmp_path_factory.mktemp("dist")
    call(sys.executable, "-m", "build", "--outdir", folder, repository)
    return folder


@pytest.fixture(scope="session")
def wheel(distributions: Path) -> Path:
    return next(distributions.glob("*.whl"))
