// The part of mp8's tuned rung that one block does alone: it sorts a tile of keys by one digit.
//
// A warp holds a stretch of the tile in registers, as rows of 32 keys. It counts its digits; a scan
// turns the counts into each warp's first slot for each digit; and it deals its keys into those
// slots, in shared memory. From there, keys with the same digit leave together.
#ifndef TUNED_MP8_TILE_CUH
#define TUNED_MP8_TILE_CUH

#include "warp.cuh"

constexpr unsigned DIGIT_BITS = 8;
constexpr unsigned DIGITS = 1 << DIGIT_BITS;
constexpr unsigned PASSES = 32 / DIGIT_BITS;
constexpr unsigned ALL_PASSES = (1 << PASSES) - 1; // a bit for each

// Fills up the last tile. It has the last digit in every pass, so it stays behind the real keys.
constexpr unsigned PADDING = 0xffffffff;

// A Shape gives THREADS, at least DIGITS, and the ROWS of a warp. Thread d looks after digit d.
template <typename Shape> struct Tile {
    static constexpr unsigned WARPS = Shape::THREADS / WARP;
    static constexpr unsigned SIZE = Shape::THREADS * Shape::ROWS;

    unsigned keys[SIZE];
    unsigned slots[WARPS][DIGITS]; // first a warp's count of a digit, then its next slot in `keys`
    unsigned pass;
    unsigned sorted_bits; // the digits of the earlier passes
};

// One thread calls this, with a barrier between it and place_keys.
template <typename Shape>
__device__ __forceinline__ void begin_pass(Tile<Shape> &tile, unsigned pass, bool is_first) {
    tile.sorted_bits = is_first ? 0 : tile.sorted_bits | (DIGITS - 1) << tile.pass * DIGIT_BITS;
    tile.pass = pass;
}

// Byte number `pass` of the key, in one instruction.
__device__ __forceinline__ unsigned digit_of(unsigned key, unsigned pass) {
    return __byte_perm(key, 0, 0x4440 + pass);
}

// Where in the tile a thread's key of row 0 is. Its other keys follow, WARP apart.
template <typename Shape> __device__ __forceinline__ unsigned first_key_index() {
    return warp_index() * Shape::ROWS * WARP + lane_index();
}

// The whole block calls this. Each of the first THREADS gets the sum of `count` over the threads
// before it. A barrier must come between two calls.
template <unsigned THREADS, typename Count>
__device__ __forceinline__ Count sum_of_lower_threads(Count count) {
    __shared__ Count of_warp[THREADS / WARP];
    Count sum = 0;
    if (threadIdx.x < THREADS) {
        sum = warp_inclusive_sum(count);
        if (lane_index() == WARP - 1)
            of_warp[warp_index()] = sum;
    }
    __syncthreads();
    if (threadIdx.x < THREADS) {
#pragma unroll
        for (unsigned warp = 0; warp < THREADS / WARP - 1; warp++)
            sum += warp < warp_index() ? of_warp[warp] : 0;
    }
    return sum - count;
}

// Thread d gets the number of the tile's keys with digit d.
template <typename Shape>
__device__ __forceinline__ unsigned count_digits(Tile<Shape> &tile, const unsigned *keys,
                                                 unsigned pass) {
    unsigned *counts = tile.slots[warp_index()];
#pragma unroll
    for (unsigned digit = 0; digit < DIGITS; digit += WARP)
        counts[digit + lane_index()] = 0;
    __syncwarp();
#pragma unroll
    for (unsigned row = 0; row < Shape::ROWS; row++)
        atomicAdd(&counts[digit_of(keys[row], pass)], 1);
    __syncthreads();

    unsigned count = 0;
    if (threadIdx.x < DIGITS) {
#pragma unroll
        for (unsigned warp = 0; warp < tile.WARPS; warp++)
            count += tile.slots[warp][threadIdx.x];
    }
    return count;
}

// Turns the counts into slots. Thread d gets the slot of the tile's first key with digit d.
template <typename Shape>
__device__ __forceinline__ unsigned assign_slots(Tile<Shape> &tile, unsigned count) {
    unsigned first = sum_of_lower_threads<DIGITS>(count);
    if (threadIdx.x < DIGITS) {
        unsigned slot = first;
#pragma unroll
        for (unsigned warp = 0; warp < tile.WARPS; warp++) {
            unsigned of_warp = tile.slots[warp][threadIdx.x];
            tile.slots[warp][threadIdx.x] = slot;
            slot += of_warp;
        }
    }
    return first;
}

// The lanes whose digit equals this lane's, by a vote on each bit. __match_any_sync does the same,
// but takes a turn for each different digit. Written in C, a vote takes about twice the
// instructions.
__device__ __forceinline__ unsigned lanes_with_digit(unsigned digit) {
    unsigned lanes = ALL_LANES;
#pragma unroll
    for (unsigned bit = 0; bit < DIGIT_BITS; bit++) {
        unsigned alike;
        asm volatile("{ .reg .pred one;\n"
                     "  setp.ne.u32 one, %1, 0;\n"
                     "  vote.sync.ballot.b32 %0, one, 0xffffffff;\n"
                     "  @!one not.b32 %0, %0; }"
                     : "=r"(alike)
                     : "r"(digit & 1u << bit));
        lanes &= alike;
    }
    return lanes;
}

// Takes a slot for each key of a row. Lanes with the same digit get theirs in order.
__device__ __forceinline__ unsigned take_slot_in_order(unsigned *slots, unsigned digit) {
    unsigned lane = lane_index(), alike = lanes_with_digit(digit);
    unsigned slot = slots[digit] + __popc(alike & lanes_before());
    __syncwarp();
    if (alike >> lane == 1) // the last of them
        slots[digit] = slot + 1;
    __syncwarp();
    return slot;
}

// Deals the keys into their slots. A pass must keep the order of the passes before it, but keys
// that tie on all the lower digits have no order to keep. Those need no votes: an atomic gives each
// a slot. That is every key in the first pass, and most in the next two if the input is long.
template <typename Shape>
__device__ __forceinline__ void place_keys(Tile<Shape> &tile, const unsigned *keys,
                                           bool always_in_order) {
    constexpr unsigned GROUP = 8; // rows that are tested for a tie together
    // Read afresh, or the compiler keeps every digit from count_digits and runs out of registers.
    unsigned pass = tile.pass, lower_digits = tile.sorted_bits;
    unsigned *slots = tile.slots[warp_index()];
#pragma unroll
    for (unsigned begin = 0; begin < Shape::ROWS; begin += GROUP) {
        unsigned end = min(begin + GROUP, Shape::ROWS);
        // The keys are sorted by their lower digits, so if the first and last tie, all do.
        unsigned last = __shfl_sync(ALL_LANES, keys[end - 1], WARP - 1);
        if (__any_sync(ALL_LANES, always_in_order || ((keys[begin] ^ last) & lower_digits))) {
#pragma unroll
            for (unsigned row = begin; row < end; row++)
                tile.keys[take_slot_in_order(slots, digit_of(keys[row], pass))] = keys[row];
        } else {
            unsigned taken[GROUP];
#pragma unroll
            for (unsigned row = begin; row < end; row++)
                taken[row - begin] = atomicAdd(&slots[digit_of(keys[row], pass)], 1);
#pragma unroll
            for (unsigned row = begin; row < end; row++)
                tile.keys[taken[row - begin]] = keys[row];
            __syncwarp();
        }
    }
}

#endif
