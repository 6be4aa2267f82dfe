// Cooperative groups within a block. Blocks do not all run at once here, so a grid cannot wait for itself.
#pragma once

#include <hip/hip_runtime.h>

namespace cooperative_groups {

// A block, or some lanes of one wavefront.
class thread_group {
public:
    __HIPLAB_BUILTIN thread_group(unsigned size, unsigned rank, bool is_block)
        : size_(size), rank_(rank), is_block_(is_block) {}

    __HIPLAB_BUILTIN unsigned size() const { return size_; }
    __HIPLAB_BUILTIN unsigned num_threads() const { return size_; }
    __HIPLAB_BUILTIN unsigned thread_rank() const { return rank_; }
    __HIPLAB_BUILTIN bool is_valid() const { return true; }
    __HIPLAB_BUILTIN void sync() const { is_block_ ? __syncthreads() : __syncwarp(); }

private:
    unsigned size_, rank_;
    bool is_block_;
};

class thread_block : public thread_group {
public:
    __HIPLAB_BUILTIN thread_block()
        : thread_group(blockDim.x * blockDim.y * blockDim.z,
                       threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z), true) {}

    static __HIPLAB_BUILTIN void sync() { __syncthreads(); }
    static __HIPLAB_BUILTIN dim3 group_index() { return {blockIdx.x, blockIdx.y, blockIdx.z}; }
    static __HIPLAB_BUILTIN dim3 thread_index() { return {threadIdx.x, threadIdx.y, threadIdx.z}; }
    static __HIPLAB_BUILTIN dim3 group_dim() { return {blockDim.x, blockDim.y, blockDim.z}; }
    static __HIPLAB_BUILTIN dim3 dim_threads() { return group_dim(); }
};

template <unsigned Size, class Parent = void>
class thread_block_tile : public thread_group {
    static_assert(Size <= warpSize && (Size & (Size - 1)) == 0,
                  "a tile's size is a power of two, up to the wavefront's");

public:
    __HIPLAB_BUILTIN explicit thread_block_tile(unsigned parent_size, unsigned parent_rank)
        : thread_group(Size, parent_rank % Size, false),
          tiles_((parent_size + Size - 1) / Size),
          tile_(parent_rank / Size) {}
    template <class Other>
    __HIPLAB_BUILTIN thread_block_tile(const thread_block_tile<Size, Other>& other)
        : thread_block_tile(other.meta_group_size() * Size,
                            other.meta_group_rank() * Size + other.thread_rank()) {}

    static __HIPLAB_BUILTIN constexpr unsigned size() { return Size; }
    static __HIPLAB_BUILTIN constexpr unsigned num_threads() { return Size; }
    static __HIPLAB_BUILTIN void sync() { __syncwarp(); }
    __HIPLAB_BUILTIN unsigned meta_group_size() const { return tiles_; }
    __HIPLAB_BUILTIN unsigned meta_group_rank() const { return tile_; }

#define __HIPLAB_TILE_SHUFFLE(name)                     \
    template <class T>                                  \
    __HIPLAB_BUILTIN T name(T value, int other) const { \
        return __##name(value, other, Size);            \
    }
    __HIPLAB_TILE_SHUFFLE(shfl)
    __HIPLAB_TILE_SHUFFLE(shfl_up)
    __HIPLAB_TILE_SHUFFLE(shfl_down)
    __HIPLAB_TILE_SHUFFLE(shfl_xor)

    __HIPLAB_BUILTIN unsigned long long ballot(int vote) const {
        return __ballot(vote) >> (__lane_id() & ~(Size - 1)) & ~0ull >> (64 - Size);
    }
    __HIPLAB_BUILTIN int any(int vote) const { return ballot(vote) != 0; }
    __HIPLAB_BUILTIN int all(int vote) const { return ballot(!vote) == 0; }

private:
    unsigned tiles_, tile_;
};

// The lanes that are together where it is made.
class coalesced_group : public thread_group {
public:
    __HIPLAB_BUILTIN explicit coalesced_group(unsigned long long lanes)
        : thread_group(__popcll(lanes), __popcll(lanes & __lanemask_lt()), false), lanes_(lanes) {}

    template <class T>
    __HIPLAB_BUILTIN T shfl(T value, unsigned rank) const {
        unsigned long long rest = lanes_;
        for (rank %= size(); rank > 0; --rank) rest &= rest - 1;
        return __shfl(value, __ffsll(rest) - 1);
    }
    __HIPLAB_BUILTIN int any(int vote) const { return __any_sync(lanes_, vote); }
    __HIPLAB_BUILTIN int all(int vote) const { return __all_sync(lanes_, vote); }

private:
    unsigned long long lanes_;
};

struct grid_group {
    __HIPLAB_BUILTIN size_t num_blocks() const { return size_t(gridDim.x) * gridDim.y * gridDim.z; }
    __HIPLAB_BUILTIN size_t block_rank() const {
        return blockIdx.x + gridDim.x * (blockIdx.y + size_t(gridDim.y) * blockIdx.z);
    }
    __HIPLAB_BUILTIN size_t size() const { return num_blocks() * thread_block().size(); }
    __HIPLAB_BUILTIN size_t num_threads() const { return size(); }
    __HIPLAB_BUILTIN size_t thread_rank() const {
        return block_rank() * thread_block().size() + thread_block().thread_rank();
    }
    __HIPLAB_BUILTIN bool is_valid() const { return true; }
    __device__ void sync() const __attribute__((
        unavailable("the CPU engine does not support a barrier across the grid. Use two launches")));
};

__HIPLAB_BUILTIN thread_block this_thread_block() { return {}; }
__HIPLAB_BUILTIN grid_group this_grid() { return {}; }
__HIPLAB_BUILTIN coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

template <unsigned Size, class Parent>
__HIPLAB_BUILTIN thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
    return thread_block_tile<Size, Parent>(parent.size(), parent.thread_rank());
}
__HIPLAB_BUILTIN thread_group tiled_partition(const thread_group& parent, unsigned size) {
    return {size, parent.thread_rank() % size, false};
}

template <class Group>
__HIPLAB_BUILTIN void sync(const Group& group) {
    group.sync();
}
template <class Group>
__HIPLAB_BUILTIN auto thread_rank(const Group& group) {
    return group.thread_rank();
}
template <class Group>
__HIPLAB_BUILTIN auto group_size(const Group& group) {
    return group.size();
}

}  // namespace cooperative_groups
