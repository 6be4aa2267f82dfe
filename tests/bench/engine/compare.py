#!/usr/bin/env python3
"""Prints the CPU engine's times beside PoCL's, a serial loop's and Oclgrind's.

usage: compare.py PATH/TO/hiplab
"""

import json
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).resolve().parent
ROUNDS = 5
FULL_HD = "1920x1080"


class Job(NamedTuple):
    title: str
    lesson: str
    variant: str
    opencl: str
    size: str
    checked_size: str


JOBS = [
    Job("Add", "vector-add", "guarded", "vector_add", "4000000", "1000000"),
    Job("Naive Sobel", "sobel", "naive", "sobel_naive", FULL_HD, "960x540"),
    Job("Tiled Sobel", "sobel", "tiled", "sobel_tiled", FULL_HD, "640x360"),
    Job("Naive matmul", "matmul", "naive", "matmul_naive", "512", "160"),
    Job("Tiled matmul", "matmul", "tiled", "matmul_tiled", "512", "160"),
    Job("Tree sum", "reduce", "tree", "tree_sum", "4000000", "250000"),
    Job("Mandelbrot", "mandelbrot", "rows", "mandelbrot", FULL_HD, "384x256"),
]


def output_of(*command: str | Path) -> str:
    """Each program checks its own answer, and fails if that is wrong."""
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def number_from(*command: str | Path) -> float:
    return float(output_of(*command))


def in_turns(ours: Callable[[], float], theirs: Callable[[], float]) -> tuple[float, float]:
    rounds = [(ours(), theirs()) for _ in range(ROUNDS)]
    return statistics.median(pair[0] for pair in rounds), statistics.median(pair[1] for pair in rounds)


def print_row(name: str, ours: float, theirs: float, target: float) -> float:
    ratio = theirs / ours
    remark = ", missed" if ratio < target else ""
    print(f"| {name} | {ours:,.1f} ms | {theirs:,.1f} ms | {ratio:,.1f}× | {target:g}×{remark} |", flush=True)
    return ratio


def print_head(first: str, peer: str) -> None:
    print(f"\n| {first} | hiplab | {peer} | Speed | Target |\n|---|---|---|---|---|")


def title_of(job: Job, size: str) -> str:
    return f"{job.title}, {size.replace('x', '×') if 'x' in size else format(int(size), ',')}"


def launch(hiplab: str, lesson: str, size: str, *flags: str | Path) -> float:
    report = json.loads(output_of(hiplab, "launch", lesson, "--size", size, "--device", "cpu", "--json", *flags))
    return float(report["timings_ms"]["kernel"])


def beside_pocl(hiplab: str) -> None:
    print_head("Kernel", "PoCL")
    ratios = []
    for job in JOBS:
        ours = partial(launch, hiplab, job.lesson, job.size, "--variant", job.variant)
        theirs = partial(number_from, HERE / "opencl_peer.py", "Portable", job.opencl, job.size, "8")
        ratios.append(print_row(title_of(job, job.size), *in_turns(ours, theirs), 0.9))
    mean = statistics.geometric_mean(ratios)
    print(f"| Geometric mean | | | {mean:.1f}× | 3×{', missed' if mean < 3 else ''} |")


def beside_the_loop(hiplab: str, scratch: Path) -> None:
    loop = scratch / "serial-sobel"
    output_of("g++", "-std=c++20", "-O3", "-march=native", "-fno-math-errno", HERE / "serial_sobel.cpp", "-o", loop)
    print_head("Sobel at 1080p", "Serial loop")
    for style in sorted((HERE.parents[1] / "data/sobel-styles").glob("*.hip")):
        ours = partial(launch, hiplab, "sobel", FULL_HD, "--kernel", style)
        print_row(style.stem.replace("-", " ").capitalize(), *in_turns(ours, partial(number_from, loop)), 4)


def checked_launch(hiplab: str, program: Path) -> float:
    report: dict[str, Any] = json.loads(output_of(hiplab, "run", program, "--check", "--profile", "--json"))
    if report["notes"]:
        raise SystemExit(f"compare.py: {report['notes'][0]['message']}")
    return sum(step["end_ms"] - step["start_ms"] for step in report["timeline"] if step["kind"] == "launch")


def beside_oclgrind(hiplab: str, scratch: Path) -> None:
    print_head("Checked launch", "Oclgrind")
    for job in JOBS:
        folder = scratch / job.opencl
        output_of(hiplab, "export", job.lesson, folder, "--variant", job.variant, "--size", job.checked_size)
        ours = partial(checked_launch, hiplab, folder / "main.hip")
        peer = [HERE / "opencl_peer.py", "Oclgrind", job.opencl, job.checked_size, "1"]
        theirs = partial(number_from, "oclgrind", "--data-races", *peer)
        print_row(title_of(job, job.checked_size), *in_turns(ours, theirs), 100)


def main(hiplab: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        beside_pocl(hiplab)
        beside_the_loop(hiplab, Path(scratch))
        beside_oclgrind(hiplab, Path(scratch))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    main(sys.argv[1])
