#!/usr/bin/env python3
"""Prints the kernel times that hiplab shows beside Nsight Compute's, for the same launches.

usage: nsight.py PATH/TO/relaunch
"""

import csv
import json
import statistics
import subprocess
import sys
import tempfile

MOST_APART = 0.05

# Lesson, variant and size. Most take just over 0.1 ms on an H100, where a fixed cost shows most.
LAUNCHES = [
    ("vector-add", "guarded", "24000000"),
    ("saxpy", "library", "24000000"),
    ("reduce", "tuned", "80000000"),
    ("scan", "whole", "14000000"),
    ("transpose", "naive", "2560x2560"),
    ("sobel", "naive", "5600x5600"),
    ("sobel", "tuned", "16384x16384"),
    ("matmul", "tiled", "1024"),
    ("matmul", "naive", "2048"),
]


def launch(command: list[str]) -> dict[str, float]:
    """What relaunch prints. A wrong answer raises."""
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return json.loads(output)


def profile(command: list[str]) -> float:
    """The median over the runs that hiplab timed, with the clocks and the cache left as hiplab has them."""
    with tempfile.NamedTemporaryFile("r") as log:
        ncu = ["ncu", "--target-processes", "all", "--clock-control", "none", "--cache-control", "none"]
        ncu += ["--metrics", "gpu__time_duration.sum", "--print-units", "base", "--csv", "--log-file", log.name]
        timed = launch(ncu + command)
        rows = list(csv.DictReader(line for line in log if line.startswith('"')))
    runs, kernels = int(timed["runs"]), int(timed["kernels"])
    if len(rows) < runs * kernels:
        raise SystemExit("nsight.py: ncu saw too few kernels. May this user read the GPU's counters?")
    times = [float(row["Metric Value"].replace(",", "")) / 1e6 for row in rows[-runs * kernels :]]
    return statistics.median(sum(times[i : i + kernels]) for i in range(0, len(times), kernels))


def main(relaunch: str) -> None:
    print("| Launch | hiplab | Nsight Compute | Apart |\n|---|---|---|---|")
    for lesson, variant, size in LAUNCHES:
        command = [relaunch, lesson, f"variant={variant} size={size}"]
        ours, theirs = launch(command)["kernel_ms"], profile(command)
        apart = ours / theirs - 1
        name = f"{lesson}, {variant}, {size.replace('x', '×') if 'x' in size else format(int(size), ',')}"
        remark = ", missed" if abs(apart) > MOST_APART else ""
        print(f"| {name} | {ours:.4f} ms | {theirs:.4f} ms | {apart:+.1%}{remark} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    main(sys.argv[1])
