// How one block sorts a window of keys completely, in shared memory. The keys are offsets from the
// window's least possible key, and PADDING fills its end.
//
// Keys that are spread over their range need no digits. With a bucket for every key or two, a key's
// value says nearly where it belongs, and a few swaps of neighbours do the rest. Keys that crowd
// into some bucket get a radix sort instead.
#ifndef TUNED_MP8_WINDOW_CUH
#define TUNED_MP8_WINDOW_CUH

#include <stdint.h>

#include "mp8_tile.cuh"

// A thread also takes ROWS adjacent keys, and BUCKETS adjacent buckets. With an odd number of quads
// in each, its 16-byte accesses meet no bank conflict.
struct WindowShape {
    static constexpr unsigned THREADS = 512, ROWS = 28, BUCKETS = 12, BLOCKS = 2;
};

// A bucket takes a round of swaps for each of its keys. Past this, a radix sort takes over.
constexpr unsigned FULLEST_BUCKET = 64;

struct alignas(16) Window : WindowShape {
    static constexpr unsigned SIZE = THREADS * ROWS, ALL_BUCKETS = THREADS * BUCKETS;

    alignas(16) Tile<WindowShape> tile;
    alignas(16) unsigned buckets[ALL_BUCKETS]; // first a bucket's count, then its next slot
    unsigned scale;                            // a key times this, over 2^32, is its bucket
    unsigned size, fullest;                    // the keys in all the buckets, and in the fullest

    __device__ __forceinline__ uint4 *own_buckets() {
        return (uint4 *)&buckets[threadIdx.x * BUCKETS];
    }

    // `greatest` bounds the next keys, and is at least ALL_BUCKETS.
    __device__ __forceinline__ void lay_out_buckets(unsigned greatest) {
#pragma unroll
        for (unsigned i = 0; i < BUCKETS / 4; i++)
            own_buckets()[i] = {};
        if (threadIdx.x == 0) {
            scale = (uint64_t{ALL_BUCKETS} << 32) / (uint64_t{greatest} + 1);
            fullest = 0;
        }
    }

    __device__ __forceinline__ void count_keys(const unsigned *keys) {
        unsigned own_scale = scale;
#pragma unroll
        for (unsigned row = 0; row < ROWS; row++)
            if (keys[row] != PADDING)
                atomicAdd(&buckets[__umulhi(keys[row], own_scale)], 1);
    }

    __device__ __forceinline__ void turn_counts_into_slots() {
        unsigned sum = 0, most = 0;
#pragma unroll
        for (unsigned i = 0; i < BUCKETS / 4; i++) {
            auto [a, b, c, d] = own_buckets()[i];
            sum += a + b + c + d;
            most = max(max(most, max(a, b)), max(c, d));
        }
        atomicMax(&fullest, most);
        unsigned slot = sum_of_lower_threads<THREADS>(sum);
#pragma unroll
        for (unsigned i = 0; i < BUCKETS / 4; i++) {
            auto [a, b, c, d] = own_buckets()[i];
            own_buckets()[i] = {slot, slot + a, slot + a + b, slot + a + b + c};
            slot += a + b + c + d;
        }
        if (threadIdx.x == THREADS - 1)
            size = slot;
    }

    // Padding is at the end already, and keeps its place.
    __device__ __forceinline__ void deal_into_buckets(const unsigned *keys) {
        unsigned own_scale = scale;
#pragma unroll
        for (unsigned row = 0; row < ROWS; row++) {
            unsigned slot = first_key_index<WindowShape>() + row * WARP;
            if (keys[row] != PADDING)
                slot = atomicAdd(&buckets[__umulhi(keys[row], own_scale)], 1);
            tile.keys[slot] = keys[row];
        }
    }

    static __device__ __forceinline__ void order_pairs(unsigned (&keys)[ROWS], unsigned first) {
#pragma unroll
        for (unsigned i = first; i + 1 < ROWS; i += 2) {
            unsigned lesser = min(keys[i], keys[i + 1]);
            keys[i + 1] = max(keys[i], keys[i + 1]);
            keys[i] = lesser;
        }
    }

    // Odd-even transposition: m rounds sort any m adjacent keys, and no key leaves its bucket. In
    // the odd rounds a thread's first and last keys pair with those of its neighbours.
    __device__ __forceinline__ void swap_neighbours(unsigned rounds) {
        unsigned keys[ROWS], *own = &tile.keys[threadIdx.x * ROWS];
#pragma unroll
        for (unsigned i = 0; i < ROWS; i += 4) {
            auto [a, b, c, d] = *(uint4 *)&own[i];
            keys[i] = a, keys[i + 1] = b, keys[i + 2] = c, keys[i + 3] = d;
        }
        for (unsigned round = 0; round < rounds; round += 2) {
            order_pairs(keys, 0);
            own[0] = keys[0], own[ROWS - 1] = keys[ROWS - 1];
            __syncthreads();
            if (threadIdx.x > 0)
                keys[0] = max(keys[0], own[-1]);
            if (threadIdx.x < THREADS - 1)
                keys[ROWS - 1] = min(keys[ROWS - 1], own[ROWS]);
            order_pairs(keys, 1);
            __syncthreads();
        }
#pragma unroll
        for (unsigned i = 0; i < ROWS; i += 4)
            *(uint4 *)&own[i] = {keys[i], keys[i + 1], keys[i + 2], keys[i + 3]};
    }

    // It takes enough digits to tell the greatest key from padding.
    __device__ __forceinline__ void sort_by_digits(unsigned *keys, unsigned greatest) {
        for (unsigned pass = 0; pass < PASSES && (greatest + 1) >> pass * DIGIT_BITS; pass++) {
            if (threadIdx.x == 0)
                begin_pass(tile, pass, pass == 0);
            unsigned count = count_digits(tile, keys, pass);
            assign_slots(tile, count);
            place_keys(tile, keys, __syncthreads_or(count > SIZE / 4));
            __syncthreads();
#pragma unroll
            for (unsigned row = 0; row < ROWS; row++)
                keys[row] = tile.keys[first_key_index<WindowShape>() + row * WARP];
        }
    }

    // The whole block calls this, with keys laid out as for a Tile, and gets the number that are
    // not padding. Those end in tile.keys. `greatest` bounds them, and is at least ALL_BUCKETS.
    __device__ __forceinline__ unsigned sort(unsigned *keys, unsigned greatest) {
        lay_out_buckets(greatest);
        __syncthreads();
        count_keys(keys);
        __syncthreads();
        turn_counts_into_slots();
        __syncthreads();
        if (fullest > FULLEST_BUCKET) {
            sort_by_digits(keys, greatest);
        } else {
            deal_into_buckets(keys);
            __syncthreads();
            swap_neighbours(fullest);
        }
        __syncthreads();
        return size;
    }
};

#endif
