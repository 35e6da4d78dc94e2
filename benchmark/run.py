"""Measure inclint side by side with dbt and two SQL linters, and print a Markdown table."""

from __future__ import annotations

import argparse
import json
import os
import platform
import random
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import peers
import yaml
from generate import generate
from measure import CannotRunError, Command, Sample, measure, percentile

ROOT = Path(__file__).resolve().parents[1]
SAMPLED_MODELS = 100
CLEAN_OR_FINDINGS = (0, 1)


class Benchmark:
    def __init__(self, options: argparse.Namespace, project: Path, scratch: Path) -> None:
        self.options = options
        self.project = project
        self.scratch = scratch
        self.settings = yaml.safe_load((project / "dbt_project.yml").read_text(encoding="utf-8"))
        self.lint: list[str | Path] = [options.inclint.resolve(), "lint", "--adapter", options.adapter]
        listing = subprocess.run([*self.lint, "--format", "json", "--no-cache"], cwd=project, stdout=subprocess.PIPE)
        self.models = [model["path"] for model in json.loads(listing.stdout)["models"] if model["status"] != "disabled"]
        self.sampled = random.Random(0).sample(self.models, min(SAMPLED_MODELS, len(self.models)))

    def once(self, command: Command) -> Sample:
        return measure(command, self.project, self.options.timeout, CLEAN_OR_FINDINGS)

    def median(self, command: Command) -> Sample:
        return percentile([self.once(command) for _ in range(self.options.runs)], 50)

    def inclint_rows(self) -> None:
        row("inclint, whole project, `--no-cache`", lambda: self.median([*self.lint, "--no-cache"]))
        self.once(self.lint)
        row("inclint, whole project, warm cache", lambda: self.median(self.lint))
        self.once([*self.lint, *self.sampled])
        turns = [(self.just_saved(path), self.once(self.find_and_cat())) for path in self.sampled]
        singles, readings = (list(samples) for samples in zip(*turns, strict=True))
        row(f"inclint, one model just saved, warm cache, median of {len(singles)}", lambda: percentile(singles, 50))
        row("the same, 90th percentile", lambda: percentile(singles, 90))
        row("`find` and `cat` of the project's files, in turn with those", lambda: percentile(readings, 50))

    def verify_rows(self) -> None:
        samples = [self.once([self.lint[0], "verify", *self.lint[2:], path]) for path in self.sampled]
        row(f"`inclint verify` of one model, median of {len(samples)}", lambda: percentile(samples, 50))
        row("the same, 90th percentile", lambda: percentile(samples, 90))

    def scaling_rows(self, larger: Path) -> None:
        command = [*self.lint, "--no-cache"]
        turns = [(self.once(command), self.once([*command, "--project-dir", larger])) for _ in range(self.options.runs)]
        row("inclint, ten times the models, `--no-cache`", lambda: percentile([large for _, large in turns], 50))
        row("inclint, `--no-cache`, in turn with those", lambda: percentile([small for small, _ in turns], 50))

    def just_saved(self, path: str) -> Sample:
        """Setting a file's times, even to what they were, makes the cache take it for edited."""
        status = (self.project / path).stat()
        os.utime(self.project / path, ns=(status.st_atime_ns, status.st_mtime_ns))
        time.sleep(0.05)
        return self.once([*self.lint, path])

    def find_and_cat(self) -> Command:
        folders = [path for kind in ("model", "macro") for path in self.settings.get(f"{kind}-paths", [f"{kind}s"])]
        script = r"""find "$@" -type f \( -name '*.sql' -o -name '*.y*ml' \) -exec cat {} + >/dev/null"""
        return ["sh", "-c", script, "sh", *folders]

    def dbt_parse(self, peer: peers.Peer, *flags: str, in_pauses: Callable[[], None] | None = None) -> Sample:
        folder = self.scratch / peer.name
        folder.mkdir(exist_ok=True)
        peers.write_profile(folder, self.settings["profile"])
        paths: Command = ["--profiles-dir", folder, "--target-path", folder / "target", "--log-path", folder / "logs"]
        return measure([peer.install(), "parse", *paths, *flags], self.project, self.options.timeout, (0,), in_pauses)

    def dbt_1_rows(self) -> None:
        """A shared machine's speed drifts during a parse of minutes, so inclint is also timed in pauses of it."""
        title = peers.DBT_1.title()
        beside: list[Sample] = []

        def lint() -> None:
            beside.append(self.once([*self.lint, "--no-cache"]))

        row(
            f"{title}, `parse --no-partial-parse`",
            lambda: self.dbt_parse(peers.DBT_1, "--no-partial-parse", in_pauses=lint),
        )
        if beside:
            row(f"inclint, `--no-cache`, median of {len(beside)} in pauses of that", lambda: percentile(beside, 50))
        row(f"{title}, `parse` with nothing changed", lambda: self.dbt_parse(peers.DBT_1))

    def rendered_queries(self) -> Path:
        """The linters get plain SQL, so that their time is not that of a templater."""
        folder = self.scratch / "queries"
        self.once([self.lint[0], "compile", *self.lint[2:], "--query-only", "--out", folder, *self.sampled])
        return folder

    def sql_lint(self, peer: peers.Peer, *flags: str) -> Sample:
        command: Command = [peer.install(), "lint", "--dialect", self.options.adapter, *flags, self.rendered_queries()]
        return measure(command, self.scratch, self.options.timeout, CLEAN_OR_FINDINGS)

    def peer_rows(self) -> None:
        chosen = self.options.peers
        if peers.DBT_1.name in chosen:
            self.dbt_1_rows()
        if peers.DBT_2.name in chosen:
            row(f"{peers.DBT_2.title()}, `parse`", lambda: self.dbt_parse(peers.DBT_2))
        work = f"`lint` of only {len(self.sampled)} rendered models"
        if peers.SQRUFF.name in chosen:
            row(f"{peers.SQRUFF.title()}, {work}", lambda: self.sql_lint(peers.SQRUFF))
        if peers.SQLFLUFF.name in chosen:
            flags = ["--templater", "raw", "--processes", "0"]
            row(f"{peers.SQLFLUFF.title()}, {work}", lambda: self.sql_lint(peers.SQLFLUFF, *flags))


def row(title: str, take: Callable[[], Sample]) -> None:
    try:
        sample = take()
        remark = f" (**failed**, {sample.failure})" if sample.failure else ""
        figures = f"{sample.seconds:.3f} | {sample.cpu_seconds:.3f} | {sample.mebibytes:.0f}"
    except CannotRunError as error:
        remark, figures = f" (**not measured**, {error})", "| |"
    print(f"| {title}{remark.replace('|', '/')} | {figures} |", flush=True)


def generated(folder: Path, models: int) -> Path:
    generate(folder, models)
    # The cache does not trust files that have only just been written.
    time.sleep(2)
    return folder


def parse_arguments() -> argparse.Namespace:
    names = [peer.name for peer in peers.PEERS]
    parser = argparse.ArgumentParser(description=__doc__)
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument("--project", type=Path, help="a dbt project, after `dbt deps` if dbt is to parse it")
    subject.add_argument("--generate", type=int, metavar="MODELS", help="also runs inclint on ten times as many")
    parser.add_argument("--adapter", default="snowflake")
    parser.add_argument("--inclint", type=Path, default=ROOT / "build/release/bin/inclint")
    parser.add_argument("--peers", nargs="*", choices=names, default=names, help="by default all; each runs once")
    parser.add_argument("--runs", type=int, default=5, help="of inclint on a whole project; the median is shown")
    parser.add_argument("--timeout", type=float, default=900, metavar="SECONDS", help="for one run of one tool")
    return parser.parse_args()


def main() -> None:
    options = parse_arguments()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        project = options.project.resolve() if options.project else generated(scratch / "generated", options.generate)
        benchmark = Benchmark(options, project, scratch)
        machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
        print(f"{project.name}: {len(benchmark.models)} incremental models; {machine}\n")
        print("| Work | Elapsed s | CPU s | Peak MiB |\n|---|--:|--:|--:|")
        benchmark.inclint_rows()
        benchmark.verify_rows()
        if options.generate:
            larger = generated(scratch / "larger", 10 * options.generate)
            benchmark.scaling_rows(larger)
            shutil.rmtree(larger)
        benchmark.peer_rows()


if __name__ == "__main__":
    main()
