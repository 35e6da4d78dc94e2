"""CMake takes installed libraries, checks what it fetches, and fetches nothing when that is forbidden."""

from __future__ import annotations

import shutil
from pathlib import Path

import pytest
from support.program import ROOT
from support.shell import call

FOR_A_RELEASE = ["-DINCLINT_STATIC=ON", "-DINCLINT_TCMALLOC=ON"]
NO_GENERATOR = ["-DCMAKE_DISABLE_FIND_PACKAGE_ANTLR4=ON", "-DCMAKE_DISABLE_FIND_PACKAGE_Java=ON"]


def configure(source: Path, build: Path, *options: str, status: int = 0) -> str:
    """What CMake prints, with its line breaks undone."""
    return " ".join(call("cmake", "-S", source, "-B", build, *options, status=status).split())


@pytest.fixture(scope="module")
def installed(fetched: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A prefix with each library that the system lacks."""
    configure(ROOT, tmp_path_factory.mktemp("build"), f"-DINCLINT_DEPS_DIR={fetched}", *FOR_A_RELEASE)
    prefix = tmp_path_factory.mktemp("prefix")
    for index in sorted(fetched.glob("*/info/index.json")):
        for part in index.parents[1].iterdir():
            if part.name in ("include", "lib", "share"):
                shutil.copytree(part, prefix / part.name, dirs_exist_ok=True, ignore=shutil.ignore_patterns("jvm"))
    return prefix


@pytest.fixture
def sdist(distributions: Path, tmp_path: Path) -> Path:
    call("tar", "--extract", "--file", next(distributions.glob("*.tar.gz")), folder=tmp_path)
    return next(tmp_path.glob("inclint-*"))


def files_in(folder: Path) -> set[Path]:
    return set(folder.rglob("*"))


@pytest.mark.parametrize("options", [[], FOR_A_RELEASE], ids=["shared", "static"])
def test_sdist_needs_only_installed_libraries(sdist: Path, installed: Path, options: list[str], tmp_path: Path) -> None:
    before = files_in(sdist)
    build = tmp_path / "build"
    configure(sdist, build, "-DINCLINT_FETCH=OFF", f"-DCMAKE_PREFIX_PATH={installed}", *NO_GENERATOR, *options)
    call("cmake", "--build", build, "--target", "inclint_jinja_grammar")
    assert not (build / "deps").exists()
    assert files_in(sdist) == before


def test_edited_grammar_needs_the_generator(sdist: Path, installed: Path, tmp_path: Path) -> None:
    with (sdist / "grammar/Sql.g4").open("a") as grammar:
        grammar.write("// edited\n")
    options = ["-DINCLINT_FETCH=OFF", f"-DCMAKE_PREFIX_PATH={installed}", *NO_GENERATOR]
    assert "Not installed: the program antlr4" in configure(sdist, tmp_path / "build", *options, status=1)


def test_all_that_is_missing_is_named(tmp_path: Path) -> None:
    hidden = ["-DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON", "-DCMAKE_DISABLE_FIND_PACKAGE_PCRE2=ON"]
    printed = configure(ROOT, tmp_path, "-DINCLINT_FETCH=OFF", *hidden, status=1)
    assert "Not installed: fmt" in printed
    assert "Not installed: PCRE2" in printed
    assert not (tmp_path / "deps").exists()


def test_changed_package_is_refused(tmp_path: Path) -> None:
    pins = (ROOT / "cmake/Pins.cmake").read_text(encoding="utf-8").split()
    (tmp_path / "deps").mkdir()
    (tmp_path / "deps" / pins[pins.index("inclint_pin(fmt") + 1]).write_text("something else")
    options = ["-DINCLINT_FETCH=OFF", "-DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON"]
    assert "Wrong checksum" in configure(ROOT, tmp_path, *options, status=1)
    assert len(list((tmp_path / "deps").glob("fmt*"))) == 1
