#include "engine/runtime/workers.hpp"

#include <atomic>
#include <condition_variable>
#include <cstring>
#include <mutex>
#include <thread>

#include "base/os/host.hpp"
#include "base/stopwatch.hpp"
#include "engine/runtime/device_library.hpp"

namespace hiplab::engine {
namespace {

// One launch, shared with the workers, who may outlast the call that started it.
struct Job {
    explicit Job(const GridLaunch& launch)
        : kernel(*launch.kernel),
          grid(launch.grid),
          blocks(std::min(volume_of(grid), launch.end_block)),
          next_block(launch.first_block) {}

    const Kernel kernel;
    const Index grid;
    const std::uint64_t blocks;
    std::vector<std::shared_ptr<Observer>> observers;
    std::atomic<std::uint64_t> next_block;
    std::atomic<bool> abandoned = false;
    std::optional<GridFault> fault;  // Under the pool's lock, as is `working`.
    std::size_t working = 0;
};

// Each has its own cache lines.
class alignas(128) PoolWorker : Worker {
public:
    using Worker::prepare;

    std::optional<GridFault> run(Job& job, std::size_t workers) {
        return guard([&] { take_blocks(job, workers); });
    }

    std::atomic<std::uint64_t> blocks_done = 0;

private:
    void take_blocks(Job& job, std::size_t workers) {
        // Large enough that tiny blocks do not fight over the counter, small enough that all cores end
        // together.
        const std::uint64_t batch = std::clamp<std::uint64_t>(job.blocks / (workers * 64), 1, 4096);
        std::uint64_t done = 0;
        for (std::uint64_t first = 0; (first = job.next_block.fetch_add(batch)) < job.blocks;) {
            Index& index = block_.block_idx = index_of(first, job.grid);
            for (std::uint64_t left = std::min(batch, job.blocks - first); left > 0; --left) {
                if (job.abandoned.load(std::memory_order_relaxed)) return;
                run_block(job.kernel, block_);
                blocks_done.store(++done, std::memory_order_relaxed);
                if (++index.x < job.grid.x) continue;
                index.x = 0;
                if (++index.y < job.grid.y) continue;
                index.y = 0;
                ++index.z;
            }
        }
    }
};

class Pool {
public:
    Pool() : workers_(host_cores()) {
        for (PoolWorker& worker : workers_) std::thread([this, &worker] { serve(worker); }).detach();
    }

    std::optional<GridFault> run(const GridLaunch& launch, const ProgressListener& listener,
                                 const std::function<std::shared_ptr<Observer>()>& make_observer) {
        const auto job = std::make_shared<Job>(launch);
        for (PoolWorker& worker : workers_) {
            worker.prepare(launch,
                           make_observer ? job->observers.emplace_back(make_observer()).get() : nullptr);
            worker.blocks_done.store(0, std::memory_order_relaxed);
        }
        job->working = workers_.size();
        std::unique_lock lock(mutex_);
        job_ = job;
        started_.notify_all();
        while (!ended_.wait_for(lock, std::chrono::milliseconds(50),
                                [&] { return job->working == 0 || job->fault; })) {
            std::uint64_t done = 0;
            for (const PoolWorker& worker : workers_)
                done += worker.blocks_done.load(std::memory_order_relaxed);
            if (listener) listener(done, job->blocks);
        }
        return job->fault;
    }

private:
    [[noreturn]] void serve(PoolWorker& worker) {
        std::unique_lock lock(mutex_);
        for (std::shared_ptr<Job> job;;) {
            started_.wait(lock, [&] { return job_ != job; });
            job = job_;
            lock.unlock();
            const std::optional<GridFault> fault = worker.run(*job, workers_.size());
            lock.lock();
            if (fault && !job->abandoned.exchange(true)) job->fault = fault;
            if (--job->working == 0 || fault) ended_.notify_one();
        }
    }

    std::vector<PoolWorker> workers_;
    std::mutex mutex_;
    std::condition_variable started_, ended_;
    std::shared_ptr<Job> job_;
};

std::optional<GridFault> run_shuffled(const GridLaunch& launch, const ProgressListener& listener) {
    Worker worker(launch);
    Stopwatch since_progress;
    for (std::uint64_t turn = 0, blocks = volume_of(launch.grid); turn < blocks; ++turn) {
        if (const std::optional<GridFault> fault =
                worker.run(index_of(block_in_turn(turn, launch), launch.grid)))
            return fault;
        if (!listener || since_progress.milliseconds() < 50) continue;
        since_progress.restart();
        listener(turn + 1, blocks);
    }
    return std::nullopt;
}

}  // namespace

Worker::Worker(const GridLaunch& launch, Observer* observer, Monitor* monitor) {
    prepare(launch, observer);
    block_.monitor = monitor;
    block_.shuffle = launch.shuffle;
}

void Worker::prepare(const GridLaunch& launch, Observer* observer) {
    kernel_ = launch.kernel;
    arguments_.assign(launch.arguments.begin(), launch.arguments.end());
    if (!slots_ || slots_->size() < kernel_->slot_bytes) slots_.emplace(kernel_->slot_bytes);
    const std::size_t shared_bytes = max_shared_bytes + 128 + kernel_->shared_gap_bytes;
    if (!shared_ || shared_->size() != shared_bytes) shared_.emplace(shared_bytes);

    block_ = {.block_dim = launch.block,
              .grid_dim = launch.grid,
              .arguments = arguments_.data(),
              .shared = shared_->data(),
              .dynamic_shared = shared_->data() + dynamic_shared_offset(*kernel_),
              .slots = slots_->data(),
              .points = points_.data(),
              .lanes = lanes_.data(),
              .probes = observer != nullptr ? observer->probes.data() : nullptr,
              .observer = observer};
    // Shared memory starts with junk on a GPU. Zeros would let a kernel that forgets to fill it pass.
    std::memset(shared_->data(), 0xff, shared_->size());
}

std::optional<GridFault> Worker::run(Index block) {
    stack_top_ = __builtin_frame_address(0);
    block_.block_idx = block;
    return guard([&] { run_block(*kernel_, block_); });
}

std::optional<GridFault> Worker::guard(const std::function<void()>& work) {
    set_running_block(&block_);
    const std::optional<Trap> trap = run_guarded(work);
    if (!trap) return std::nullopt;
    GridFault fault{*trap, block_.block_idx, GridFault::Near::Elsewhere};
    if (is_near_shared(trap->address)) fault.near = GridFault::Near::Shared;
    if (is_near_private(trap->address)) fault.near = GridFault::Near::Private;
    return fault;
}

bool Worker::is_private(std::uintptr_t address) const {
    const auto is_in = [&](const void* start, std::size_t size) {
        return address - reinterpret_cast<std::uintptr_t>(start) < size;
    };
    const auto* stack = static_cast<const std::byte*>(__builtin_frame_address(0));
    return is_in(block_.slots, kernel_->slot_bytes) || is_in(block_.arguments, arguments_.size()) ||
           is_in(&block_, sizeof block_) ||
           is_in(stack, static_cast<std::size_t>(static_cast<const std::byte*>(stack_top_) - stack));
}

// Each step is a permutation of the numbers below a power of two, and is repeated until the number is in the
// grid.
std::uint64_t block_in_turn(std::uint64_t turn, const GridLaunch& launch) {
    if (launch.shuffle == 0) return turn;
    const std::uint64_t blocks = volume_of(launch.grid), mask = std::bit_ceil(blocks) - 1;
    do {
        for (std::uint64_t key = launch.shuffle, round = 0; round < 3; ++round) {
            turn = (turn * (next_random(key) | 1) + (next_random(key) >> 8)) & mask;
            turn ^= turn >> (std::bit_width(mask) / 2 + 1);
        }
    } while (turn >= blocks);
    return turn;
}

const void* pointer_value(const GridLaunch& launch, const PointerParameter& parameter) {
    const void* value = nullptr;
    std::memcpy(static_cast<void*>(&value), launch.arguments.data() + parameter.offset, sizeof value);
    return value;
}

std::optional<GridFault> run_grid(const GridLaunch& launch, const ProgressListener& listener,
                                  const std::function<std::shared_ptr<Observer>()>& make_observer) {
    if (launch.shuffle != 0 && !make_observer) return run_shuffled(launch, listener);
    // Never destroyed: a worker in an endless kernel could not be joined.
    static Pool& pool = *new Pool;
    return pool.run(launch, listener, make_observer);
}

}  // namespace hiplab::engine
