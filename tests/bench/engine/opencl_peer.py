#!/usr/bin/python3
"""Runs one of kernels.cl, checks its answer, and prints the median of its times in milliseconds.

usage: opencl_peer.py PLATFORM KERNEL SIZE RUNS
"""

import statistics
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pyopencl as cl

random = np.random.default_rng(1)


@dataclass
class Job:
    inputs: list[np.ndarray]
    expected: np.ndarray
    scalars: list[Any]
    threads: tuple[int, ...]
    block: tuple[int, ...]
    tolerance: float = 0
    wrong_share: float = 0
    local: list[Any] = field(default_factory=list)


def floats(*shape: int) -> np.ndarray:
    return random.random(shape, np.float32) * 2 - 1


def vector_add(n: int) -> Job:
    a, b = floats(n), floats(n)
    return Job([a, b], a + b, [np.int32(n)], (n,), (256,))


def tree_sum(n: int) -> Job:
    values = floats(n)
    total = np.array([values.sum(dtype=np.float64)], np.float32)
    return Job([values], total, [np.int32(n)], (n,), (256,), 1e-4 + 2e-7 * n)


def matmul(n: int) -> Job:
    a, b = floats(n, n), floats(n, n)
    return Job([a, b], a @ b, [np.int32(n)], (n, n), (16, 16), 1e-6 * n)


def sobel_naive(width: int, height: int) -> Job:
    picture = random.integers(0, 256, (height, width), np.uint8)
    padded = np.pad(picture.astype(int), 1, "edge")
    across, down = padded[:, 2:] - padded[:, :-2], padded[2:] - padded[:-2]
    gx, gy = across[:-2] + 2 * across[1:-1] + across[2:], down[:, :-2] + 2 * down[:, 1:-1] + down[:, 2:]
    edges = np.minimum(np.hypot(gx, gy) + 0.5, 255).astype(np.uint8)
    return Job([picture], edges, [np.int32(width), np.int32(height)], (width, height), (16, 16))


def sobel_tiled(width: int, height: int) -> Job:
    job = sobel_naive(width, height)
    job.local = [cl.LocalMemory(18 * 18)]
    return job


def mandelbrot(width: int, height: int) -> Job:
    middle, pitch, limit = -0.7, 3.5 / width, 200
    c = middle + ((np.arange(width) - width // 2) + 1j * (np.arange(height) - height // 2)[:, None]) * pitch
    z, turns = np.zeros_like(c), np.zeros(c.shape, np.int32)
    for _ in range(limit):
        going = abs(z) <= 2
        z[going] = z[going] ** 2 + c[going]
        turns += going
    scalars = [np.int32(width), np.int32(height), np.float32(middle), np.float32(0), np.float32(pitch), np.int32(limit)]
    return Job([], turns, scalars, (width, height), (128, 1), wrong_share=0.01)


JOBS: dict[str, Callable[..., Job]] = {
    "vector_add": vector_add,
    "sobel_naive": sobel_naive,
    "sobel_tiled": sobel_tiled,
    "matmul_naive": matmul,
    "matmul_tiled": matmul,
    "tree_sum": tree_sum,
    "mandelbrot": mandelbrot,
}


def main(platform: str, name: str, size: str, runs: str) -> None:
    job = JOBS[name](*map(int, size.split("x")))
    context = cl.Context(next(found for found in cl.get_platforms() if platform in found.name).get_devices()[:1])
    queue = cl.CommandQueue(context, properties=cl.command_queue_properties.PROFILING_ENABLE)
    source = Path(__file__).with_name("kernels.cl").read_text()
    kernel = cl.Kernel(cl.Program(context, source).build(cache_dir=False), name)
    answer = np.zeros_like(job.expected)
    buffers = [cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=data) for data in [*job.inputs, answer]]
    grid = tuple(-(-threads // side) * side for threads, side in zip(job.threads, job.block, strict=True))

    def run() -> float:
        event = kernel(queue, grid, job.block, *buffers, *job.scalars, *job.local)
        event.wait()
        return float(event.profile.end - event.profile.start) / 1e6

    first = run()
    cl.enqueue_copy(queue, answer, buffers[-1])
    if np.mean(~np.isclose(answer, job.expected, rtol=0, atol=job.tolerance)) > job.wrong_share:
        raise SystemExit(f"opencl_peer.py: {name} gave a wrong answer on {platform}.")
    print(statistics.median([run() for _ in range(int(runs) - 1)] or [first]))


if __name__ == "__main__":
    if len(sys.argv) != 5:
        raise SystemExit(__doc__)
    main(*sys.argv[1:])
