#!/usr/bin/env python3
"""Times the same launches alone, and then among thirty clients at once. Arguments go to `hiplab launch`:

    tests/bench/classroom.py --remote ada@gpu.example.edu

It fails if an answer is wrong, or if a kernel's median time in the class is over 10% from its median alone.
$HIPLAB names the program, and $CLIENTS their number.
"""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any

HIPLAB = os.environ.get("HIPLAB", str(Path(__file__).resolve().parents[2] / "build/bin/hiplab"))
CLIENTS = int(os.environ.get("CLIENTS", "30"))
JOBS = [("vector-add", "16777216"), ("sobel", "1920x1080"), ("matmul", "1024")]
ROUNDS_ALONE = 3
TOLERANCE = 0.1

Results = dict[str, Any]  # By lesson.


def take_class(seat: int) -> Results:
    """Each seat starts on another job, so that some compile and copy while others are timed."""
    results = {}
    for step in range(len(JOBS)):
        lesson, size = JOBS[(seat + step) % len(JOBS)]
        command = [HIPLAB, "launch", lesson, "--size", size, "--json", *sys.argv[1:]]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        if run.returncode != 0:
            sys.exit(f"{lesson} at seat {seat}: {run.stderr}")
        results[lesson] = json.loads(run.stdout)
    return results


def main() -> int:
    alone = [take_class(seat) for seat in range(ROUNDS_ALONE)]
    start = time.monotonic()
    with ThreadPoolExecutor(CLIENTS) as pool:
        together = list(pool.map(take_class, range(CLIENTS)))
    waits = [result["waited_ms"] for seat in together for result in seat.values()]
    print(f"{len(waits)} right answers in {time.monotonic() - start:.1f} s.")
    print(f"Wait for a turn: median {median(waits):.0f} ms, longest {max(waits):.0f} ms.")

    print(f"{'':22}{'alone, ms':>10}{'class, ms':>11}{'change':>9}{'slowest':>9}{'within 10%':>12}")
    is_true = True
    for phase in ("kernel", "upload", "download", "cpu_loop"):
        for lesson, _ in JOBS:
            lone = median(seat[lesson]["timings_ms"][phase] for seat in alone)
            times = [seat[lesson]["timings_ms"][phase] for seat in together]
            change = median(times) / lone - 1
            close = sum(abs(each / lone - 1) <= TOLERANCE for each in times)
            print(
                f"{phase:10}{lesson:12}{lone:10.4g}{median(times):11.4g}{change:+9.1%}"
                f"{max(times) / lone - 1:+9.0%}{close:6} of {CLIENTS}"
            )
            is_true &= phase != "kernel" or abs(change) <= TOLERANCE
    return 0 if is_true else 1


if __name__ == "__main__":
    sys.exit(main())
