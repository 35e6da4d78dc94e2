"""Gives each test a project in a folder of its own."""

from __future__ import annotations

from pathlib import Path

import pytest
from support.checkout import Checkout


@pytest.fixture
def project(tmp_path: Path) -> Checkout:
    checkout = Checkout(tmp_path / "repo", home=tmp_path)
    checkout.write({"dbt_project.yml": "name: shop\nprofile: shop\n", ".inclint.yml": "adapter: snowflake\n"})
    return checkout
