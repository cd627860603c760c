#!/usr/bin/env python3
"""Times how long gridiff, proptest and bolero take to find and shrink each bug. Arguments go to `cargo test`."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOOLS = {"gridiff": "diff", "proptest": "with_proptest", "bolero": "with_bolero"}
SEEDS = range(1, 11)
RED_TEST = 101


def build(arguments: list[str]) -> dict[str, str]:
    """Each test's executable, by the test's name."""
    command = ["cargo", "test", "--no-run", "--locked", "--message-format=json-render-diagnostics", *arguments]
    lines = subprocess.run(command, cwd=HERE, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    messages = [json.loads(line) for line in lines]
    return {it["target"]["name"]: it["executable"] for it in messages if it.get("executable")}


def seconds_to_find(program: str, bug: str, seed: int) -> float | None:
    """The wall time of the test's whole process, in a crate without stored cases."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(HERE / "tests", Path(folder) / "tests")
        environment = {**os.environ, "SEED": str(seed), "CARGO_MANIFEST_DIR": folder, "RUST_BACKTRACE": "0"}
        started = time.perf_counter()
        run = subprocess.run([program, "--exact", bug], cwd=folder, env=environment, capture_output=True, check=False)
        seconds = time.perf_counter() - started
    if run.returncode not in (0, RED_TEST):
        sys.exit(f"{program} ended with {run.returncode} on {bug}")
    return seconds if run.returncode == RED_TEST else None


def glue_lines(test: str) -> int:
    lines = [line.strip() for line in (HERE / "tests" / f"{test}.rs").read_text().splitlines()]
    return sum(1 for line in lines if line and not line.startswith("use "))


def main() -> None:
    programs = build(sys.argv[1:])
    listed = subprocess.run([programs["diff"], "--list"], check=True, stdout=subprocess.PIPE, text=True).stdout
    bugs = [line.removesuffix(": test") for line in listed.splitlines() if line.endswith(": test")]
    print(f"| Bug | {' | '.join(f'{tool}: found, median ms' for tool in TOOLS)} | gridiff / proptest |")
    print("|---|--:|--:|--:|--:|")
    for bug in bugs:
        times: dict[str, list[float]] = {tool: [] for tool in TOOLS}
        # In turns, so that a busy moment falls on all three.
        for seed in SEEDS:
            for tool, test in TOOLS.items():
                seconds = seconds_to_find(programs[test], bug, seed)
                if seconds is not None:
                    times[tool].append(seconds)
        medians = {tool: statistics.median(own) for tool, own in times.items() if own}
        cells = [f"{len(own)}, {1000 * medians[tool]:.1f}" if own else "0" for tool, own in times.items()]
        has_ratio = "gridiff" in medians and "proptest" in medians
        ratio = f"{medians['gridiff'] / medians['proptest']:.2f}" if has_ratio else "-"
        print(f"| {bug} | {' | '.join(cells)} | {ratio} |", flush=True)
    print(f"| Lines of glue | {' | '.join(str(glue_lines(test)) for test in TOOLS.values())} | |")


if __name__ == "__main__":
    main()
