"""Being here, this file puts the `support` package on the path of every suite."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--update-snapshots", action="store_true", help="rewrite the snapshots in test/cases")
