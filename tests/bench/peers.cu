// Times each tuned kernel beside cuBLAS, CUB or a copy, on the same data, once its answer has been checked.
// The launches have the shapes that the lessons give them.
#include <cublas_v2.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <functional>
#include <string>
#include <vector>

// After CUB, which must not see HIP's names, and before the kernels, which are in namespaces.
#include <hip/hip_runtime.h>

namespace adding {
#include "vector-add/tuned.hip"
}
namespace scaling {
#include "saxpy/tuned.hip"
}
namespace turning {
#include "transpose/tuned.hip"
}
namespace summing {
#include "reduce/tuned.hip"
}
namespace counting {
#include "histogram/tuned.hip"
}
namespace scanning {
#include "scan/tuned.hip"
}
namespace naive {
#include "sobel/naive.hip"
}
namespace edges {
#include "sobel/tuned.hip"
}
namespace multiplying {
#include "matmul/tuned.hip"
}

namespace {

using Byte = unsigned char;
using Work = std::function<void()>;

constexpr int words = 1 << 27;
constexpr std::size_t buffer_bytes = words * sizeof(float), scratch_bytes = 1 << 26;
constexpr float one = 1, zero = 0;

void check(cudaError_t error) {
    if (error == cudaSuccess) return;
    std::fprintf(stderr, "peers: %s\n", cudaGetErrorString(error));
    std::exit(3);
}

void check(cublasStatus_t status) {
    if (status == CUBLAS_STATUS_SUCCESS) return;
    std::fprintf(stderr, "peers: %s\n", cublasGetStatusString(status));
    std::exit(3);
}

unsigned blocks(int elements, int each) { return (elements + each - 1) / each; }

// Floats from −1 to 1, or with a mask, those bits at random.
__global__ void randomise(float* values, unsigned seed, unsigned mask) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned bits = i * 2654435761U + seed;
    bits = (bits ^ bits >> 16) * 0x85ebca6bU;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
    bits ^= bits >> 16;
    values[i] = mask != 0 ? __uint_as_float(bits & mask) : static_cast<int>(bits) * 0x1p-31F;
}

// Running totals of sixteenths are exact in any order, so not one element can go missing unseen.
__global__ void round_to_sixteenths(float* values) {
    float& value = values[blockIdx.x * blockDim.x + threadIdx.x];
    value = rintf(16 * value) / 16;
}

// With no tolerance the bits must be the same, so it serves for any type.
__global__ void count_wrong(const float* got, const float* expected, float tolerance, int* wrong) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    const bool is_same = __float_as_uint(got[i]) == __float_as_uint(expected[i]);
    if (!is_same && !(tolerance > 0 && fabsf(got[i] - expected[i]) <= tolerance)) atomicAdd(wrong, 1);
}

struct Job {
    std::string name;
    const char* peer_name;
    double target;
    Work ours, peer;
    unsigned mask = 0;
    float tolerance = 0;
    Work reset = [] {};  // Before each run of ours, and not timed.
    Work answer = peer;
    Work prepare = [] {};  // Changes the random input.
};

class Bench {
public:
    Bench() {
        for (float** buffer : {&a, &b, &out, &expected}) check(cudaMalloc(buffer, buffer_bytes));
        for (int** buffer : {&scratch, &peers_scratch}) check(cudaMalloc(buffer, scratch_bytes));
        check(cudaEventCreate(&start_));
        check(cudaEventCreate(&stop_));
        check(cublasCreate(&blas));
    }

    void run(const Job& job) {
        if (!is_right(job)) {
            std::printf("| %s | WRONG | | | | |\n", job.name.c_str());
            all_right = false;
            return;
        }
        // Turn about, so that a drift of the clocks falls on both alike.
        std::vector<float> ours, peers;
        for (int i = 0; i < 31; ++i) {
            job.reset();
            ours.push_back(time(job.ours));
            peers.push_back(time(job.peer));
        }
        const double ours_ms = median(ours), peer_ms = median(peers), ratio = peer_ms / ours_ms;
        std::printf("| %s | %.3f ms | %s | %.3f ms | %.2f× |", job.name.c_str(), ours_ms, job.peer_name,
                    peer_ms, ratio);
        job.target > 0 ? std::printf(" %.1f×%s |\n", job.target, ratio < job.target ? ", missed" : "")
                       : std::printf(" |\n");
    }

    float *a = nullptr, *b = nullptr, *out = nullptr, *expected = nullptr;
    int *scratch = nullptr, *peers_scratch = nullptr;
    cublasHandle_t blas = nullptr;
    bool all_right = true;

private:
    // Both outputs start as copies of b, and are compared whole, so a missing or a stray write shows too.
    bool is_right(const Job& job) {
        randomise<<<words / 256, 256>>>(a, 1, job.mask);
        for (float* buffer : {b, out, expected}) randomise<<<words / 256, 256>>>(buffer, 2, 0);
        job.prepare();
        job.reset();
        job.ours();
        job.answer();
        int wrong = 0;
        check(cudaMemset(scratch, 0, sizeof wrong));
        count_wrong<<<words / 256, 256>>>(out, expected, job.tolerance, scratch);
        check(cudaMemcpy(&wrong, scratch, sizeof wrong, cudaMemcpyDeviceToHost));
        check(cudaGetLastError());
        return wrong == 0;
    }

    float time(const Work& work) {
        check(cudaDeviceSynchronize());
        check(cudaEventRecord(start_));
        work();
        check(cudaEventRecord(stop_));
        check(cudaEventSynchronize(stop_));
        float milliseconds = 0;
        check(cudaEventElapsedTime(&milliseconds, start_, stop_));
        return milliseconds;
    }

    static double median(std::vector<float> times) {
        std::sort(times.begin(), times.end());
        return times[times.size() / 2];
    }

    cudaEvent_t start_ = nullptr, stop_ = nullptr;
};

// `less` is 0 for the round sizes, which have targets, and 1 for the odd ones.
void run_vectors(Bench& on, int less) {
    const int n = words - less;
    const std::string size = less == 0 ? "2²⁷" : "2²⁷ − 1";
    const double level = 1 - less;
    std::size_t room = scratch_bytes;
    const Work saxpy = [&] { check(cublasSaxpy(on.blas, n, &one, on.a, 1, on.expected, 1)); };
    on.run({"Add, " + size + " floats", "cuBLAS saxpy", level,
            [&] { adding::vector_add<<<blocks(n, 1024), 256>>>(on.a, on.b, on.out, n); }, saxpy});
    on.run({"Saxpy, " + size + " floats", "cuBLAS saxpy", level,
            [&] { scaling::saxpy<<<blocks(n, 1024), 256>>>(one, on.a, on.out, n); }, saxpy});
    // The total is some thousands, and rounds differently in another order.
    on.run({"Sum, " + size + " floats", "CUB", level,
            [&] { summing::sum<<<blocks(n, 32 * 256), 256>>>(on.a, on.out, n); },
            [&] { check(cub::DeviceReduce::Sum(on.peers_scratch, room, on.a, on.expected, n)); }, 0, 0.25F,
            [&] { check(cudaMemset(on.out, 0, sizeof(float))); }});

    const auto ints = [](float* buffer) { return reinterpret_cast<int*>(buffer); };
    const unsigned tiles = blocks(n, scanning::tile_size);
    const Work clear_board = [&] { check(cudaMemset(on.scratch, 0, (64 + 2 * tiles) * sizeof(int))); };
    on.run(
        {.name = "Scan, " + size + " floats",
         .peer_name = "CUB",
         .target = 0.9 * level,
         .ours =
             [&] { scanning::scan_floats<<<tiles, scanning::block>>>(on.a, on.out, on.scratch, on.scratch + 64, n); },
         .peer = [&] { check(cub::DeviceScan::InclusiveSum(on.peers_scratch, room, on.a, on.expected, n)); },
         .reset = clear_board,
         .prepare = [&] { round_to_sixteenths<<<words / 256, 256>>>(on.a); }});
    on.run({"Scan, " + size + " ints", "CUB", 0,
            [&] {
                scanning::scan<<<tiles, scanning::block>>>(ints(on.a), ints(on.out), on.scratch,
                                                           on.scratch + 64, n);
            },
            [&] {
                check(cub::DeviceScan::InclusiveSum(on.peers_scratch, room, ints(on.a), ints(on.expected), n));
            },
            15, 0, clear_board});

    const int pixels = 2 * words - less;
    const Byte* picture = reinterpret_cast<Byte*>(on.a);
    on.run({std::string("Histogram, 2²⁸") + (less == 0 ? "" : " − 1") + " random bytes", "CUB", level,
            [&] { counting::histogram<<<blocks(pixels, 256 * 1024), 1024>>>(picture, ints(on.out), pixels); },
            [&] {
                check(cub::DeviceHistogram::HistogramEven(on.peers_scratch, room, picture, ints(on.expected),
                                                          257, 0, 256, pixels));
            },
            ~0U, 0, [&] { check(cudaMemset(on.out, 0, 256 * sizeof(int))); }});
}

void run_squares(Bench& on, int less) {
    const auto named = [](const char* job, int n) { return job + (", " + std::to_string(n)); };
    const double level = 1 - less;
    int n = 8192 - less;
    on.run(
        {named("Transpose", n) + "²", "cuBLAS geam", level,
         [&] { turning::transpose<<<dim3(blocks(n, 64), blocks(n, 64)), dim3(64, 8)>>>(on.a, on.out, n, n); },
         [&] {
             check(cublasSgeam(on.blas, CUBLAS_OP_T, CUBLAS_OP_N, n, n, &one, on.a, n, &zero, on.expected, n,
                               on.expected, n));
         }});

    n = 16384 - less;
    const auto bytes = [](float* buffer) { return reinterpret_cast<Byte*>(buffer); };
    // With these pixels, some edges are too strong for a byte and most are not.
    on.run({named("Sobel", n) + "²", "A copy", 0.9 * level,
            [&] {
                const dim3 grid(blocks(n, (n % 16 == 0 ? 16 : 15) * edges::block), blocks(n, edges::strip));
                edges::sobel<<<grid, edges::block>>>(bytes(on.a), bytes(on.out), n, n);
            },
            [&] { check(cudaMemcpyAsync(on.expected, on.a, n * n, cudaMemcpyDeviceToDevice)); }, 0x7f3f3f7f, 0,
            [] {},
            [&] {
                naive::sobel<<<dim3(blocks(n, 16), blocks(n, 16)), dim3(16, 16)>>>(bytes(on.a),
                                                                                   bytes(on.expected), n, n);
            }});

    // A new handle does not use TF32.
    n = 4096 - less;
    on.run({named("Matmul", n) + "³", "cuBLAS sgemm", 0.9 * level,
            [&] {
                multiplying::matmul<<<dim3(blocks(n, 128), blocks(n, 128)), dim3(16, 16)>>>(on.a, on.b, on.out,
                                                                                            n);
            },
            [&] {
                check(cublasSgemm(on.blas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, on.b, n, on.a, n, &zero,
                                  on.expected, n));
            },
            0, 1e-6F * n});
}

}  // namespace

int main() {
    cudaDeviceProp device{};
    check(cudaGetDeviceProperties(&device, 0));
    Bench bench;
    std::printf(
        "%s, CUDA %d.%d\n\n| Job | Tuned | Peer | Peer's time | Speed | Target |\n|---|---|---|---|---|---|\n",
        device.name, CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);
    for (const int less : {0, 1}) {
        run_vectors(bench, less);
        run_squares(bench, less);
    }
    return bench.all_right ? 0 : 1;
}
