"""Renders templates with inclint's interpreter, through the test program that is built beside `inclint`."""

import os
import subprocess
from pathlib import Path


def driver_path() -> Path:
    program = Path(os.environ["INCLINT"])
    return program.with_stem("jinja_driver")


def render_all(templates: list[str], *arguments: str) -> list[str | None]:
    """Gives each template's text, or None where it is an error."""
    request = "".join(template + "\0" for template in templates).encode()
    output = subprocess.run([driver_path(), *arguments], input=request, capture_output=True, check=True).stdout
    return [answer[1:] if answer[0] == "+" else None for answer in output.decode().split("\0")[:-1]]
