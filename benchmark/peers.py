"""The tools that inclint is measured against, each from PyPI in a virtual environment of its own."""

from __future__ import annotations

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from measure import CannotRunError

ENVIRONMENTS = Path(__file__).resolve().parents[1] / "build" / "benchmark"


@dataclass(frozen=True)
class Peer:
    name: str
    program: str
    packages: tuple[str, ...]

    def title(self) -> str:
        return self.packages[0].replace("==", " ")

    def install(self) -> Path:
        """Return the program's path."""
        environment = ENVIRONMENTS / self.name
        receipt = environment / "installed.txt"
        if not receipt.exists() or receipt.read_text() != " ".join(self.packages):
            subprocess.run([sys.executable, "-m", "venv", "--clear", environment], check=True)
            pip = [str(environment / "bin" / "pip"), "install", "--quiet", "--prefer-binary", *self.packages]
            if subprocess.run(pip, check=False).returncode != 0:
                raise CannotRunError("pip could not install it")
            receipt.write_text(" ".join(self.packages))
        return environment / "bin" / self.program


DBT_1 = Peer("dbt1", "dbt", ("dbt-core==1.11.16", "dbt-duckdb==1.12.0"))
# The newest version of which PyPI has a wheel.
DBT_2 = Peer("dbt2", "dbt", ("dbt==2.0.0rc196",))
SQRUFF = Peer("sqruff", "sqruff", ("sqruff==0.44.0",))
SQLFLUFF = Peer("sqlfluff", "sqlfluff", ("sqlfluff==4.5.0",))
PEERS = [DBT_1, DBT_2, SQRUFF, SQLFLUFF]


def write_profile(folder: Path, name: str) -> None:
    """Parsing sends no SQL, so an in-memory DuckDB stands in for any warehouse."""
    profile = {"target": "dev", "outputs": {"dev": {"type": "duckdb", "path": ":memory:", "schema": "main"}}}
    (folder / "profiles.yml").write_text(json.dumps({name: profile}))
