"""Run a command with a terminal as its output, and print what it writes with each escape byte spelt `<ESC>`."""

import os
import pty
import sys

seen = bytearray()


def keep(terminal: int) -> bytes:
    data = os.read(terminal, 4096)
    seen.extend(data)
    return data


with open(os.devnull, "wb") as sink:
    output = os.dup(1)
    os.dup2(sink.fileno(), 1)
    pty.spawn(sys.argv[1:], keep, lambda _: b"")
os.write(output, bytes(seen).replace(b"\x1b", b"<ESC>"))
