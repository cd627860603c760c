#!/usr/bin/env python3
"""Compares the executions a second of `cargo gridiff fuzz` with those of plain `Arbitrary` targets under cargo-fuzz."""

import json
import os
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
WORKS = ["sort", "distance", "ranges"]
ROUNDS = 3
SECONDS = 5
# The checkout's own wrapper would leave these crates without instrumentation.
ENVIRONMENT = {**os.environ, "RUSTC_WRAPPER": ""}


def run(*command: str) -> str:
    return subprocess.run(command, cwd=HERE, env=ENVIRONMENT, check=True, capture_output=True, text=True).stderr


def plain_rate(work: str, seed: int) -> float:
    with tempfile.TemporaryDirectory() as corpus:
        flags = [f"-max_total_time={SECONDS}", f"-seed={seed}", "-print_final_stats=1", "-len_control=0", "-max_len=128"]
        log = run("cargo", "fuzz", "run", "--sanitizer=none", f"{work}-plain", corpus, "--", *flags)
    # libFuzzer ends in the second after its time.
    return int(re.findall(r"number_of_executed_units: (\d+)", log)[0]) / (SECONDS + 1)


def own_rate(target: str, seed: int) -> float:
    with tempfile.TemporaryDirectory() as root:
        flags = [f"--time={SECONDS}s", f"--seed={seed}", "--jobs=1", "--sanitizer=none", "--no-lines"]
        run("cargo", "gridiff", "fuzz", target, "--root", root, *flags)
        tally = json.loads((Path(root) / "fuzz/campaign/fuzz.json").read_text())["tallies"][target]
    return float(tally["executions"] / tally["seconds"])


def main() -> None:
    print("| Work | Plain `Arbitrary` | Values | Ratio | Schema | Ratio |\n|---|--:|--:|--:|--:|--:|")
    for work in WORKS:
        rounds = [
            (plain_rate(work, seed), own_rate(f"{work}-values", seed), own_rate(f"{work}-schema", seed))
            for seed in range(1, ROUNDS + 1)
        ]
        plain, values, schema = (statistics.median(rates) for rates in zip(*rounds, strict=True))
        cells = [f"{rate:,.0f} | {rate / plain:.2f}" for rate in (values, schema)]
        print(f"| {work} | {plain:,.0f} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
