"""Each way of installing gives a program that lints the examples, outside the checkout."""

from __future__ import annotations

import os
import re
import shutil
import sys
import tarfile
import zipfile
from pathlib import Path

from support.program import ROOT, run
from support.shell import call


def pip_install(requirement: str | Path, folder: Path) -> Path:
    call(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
    call(sys.executable, "-m", "pip", "--python", folder / "venv/bin/python", "install", requirement)
    return folder / "venv/bin/inclint"


def check_lints_examples(program: Path, folder: Path) -> None:
    shutil.copytree(ROOT / "examples", folder / "examples")
    assert "missing-unique-key" in call(program, "lint", folder=folder / "examples/shop", status=1)
    assert "0 errors, 0 warnings" in call(program, "lint", folder=folder / "examples/shop_fixed")


def check_runs_alone(program: Path, folder: Path) -> None:
    """With an empty environment, `verify` has only the DuckDB that pip put beside the program."""
    check_lints_examples(program, folder)
    shop = folder / "examples/shop"
    assert "1 holds, 3 break" in call("env", "-i", program, "verify", folder=shop, status=1)
    call("env", "-i", program, "report", folder=shop)
    assert "</html>" in (shop / "inclint-report.html").read_text("utf-8")


def test_wheel_holds_only_the_program(wheel: Path) -> None:
    version = run("--version").split()[1]
    assert wheel.name.startswith(f"inclint-{version}-py3-none-")
    names = [name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name]
    assert names == [f"inclint-{version}.data/scripts/inclint"]


def test_wheel_holds_the_notice_of_each_library(wheel: Path) -> None:
    archive = zipfile.ZipFile(wheel)
    texts = {Path(name).stem: archive.read(name).decode() for name in archive.namelist() if "/licenses/" in name}
    listed = re.findall(r"^  (\S+)", texts.pop("NOTICES"), re.MULTILINE)
    assert sorted(texts) == sorted([*listed, "glibc"])
    assert [name for name, text in texts.items() if "Copyright" not in text] == []
    # utfcpp asks for no notice.
    linked = re.findall(r"^ *inclint_dependency\(", (ROOT / "cmake/Dependencies.cmake").read_text(), re.MULTILINE)
    assert len(linked) == len([*listed, "utfcpp"])


def test_wheel_installs_the_native_program(wheel: Path, tmp_path: Path) -> None:
    program = pip_install(wheel, tmp_path)
    assert program.read_bytes() == Path(os.environ["INCLINT"]).read_bytes()
    check_runs_alone(program, tmp_path)


def test_git_url_installs(repository: Path, tmp_path: Path) -> None:
    check_runs_alone(pip_install(f"git+{repository.as_uri()}", tmp_path), tmp_path)


def test_sdist_holds_all_that_the_build_reads(distributions: Path, repository: Path) -> None:
    with tarfile.open(next(distributions.glob("*.tar.gz"))) as sdist:
        packed = {name.partition("/")[2] for name in sdist.getnames()}
    parts = ["CMakeLists.txt", "cmake", "grammar", "frontend", "analysis", "codegen", "tools"]
    assert set(call("git", "ls-files", *parts, folder=repository).splitlines()) - packed == set()


def test_cmake_installs(tmp_path: Path) -> None:
    call("cmake", "--install", Path(os.environ["INCLINT"]).parents[1], "--prefix", tmp_path / "prefix")
    check_lints_examples(tmp_path / "prefix/bin/inclint", tmp_path)
