// A radix sort that reads and writes the keys once for each 8-bit digit, after Adinets and
// Merrill's Onesweep, here in a single launch.
//
// A first sweep counts all four digits, which says where each digit's keys start in each pass. In a
// pass, a block sorts a tile by the digit (mp8_tile.cuh), and looks back to learn how many keys
// with each digit the earlier tiles hold.
//
// The tiles of all the sweeps form one queue, and blocks draw tickets for them. A block waits only
// for earlier tickets, which running blocks hold, so blocks may start in any order.
#ifndef TUNED_MP8_SWEEPS_CUH
#define TUNED_MP8_SWEEPS_CUH

#include <algorithm>

#include "device.cuh"
#include "hand_over.cuh"
#include "mp8_tile.cuh"
#include "shared_bytes.cuh"

// Short inputs need many small tiles to fill the device. Long ones want the largest tile that fits,
// since the more keys of a digit leave together, the fewer memory sectors are written in part.
// BLOCKS share a multiprocessor, look-back reads WINDOW tiles at once, and a Count holds a length.
struct Small {
    static constexpr unsigned THREADS = 256, ROWS = 8, BLOCKS = 2, WINDOW = 16;
    using Count = uint32_t;
};
struct Medium {
    static constexpr unsigned THREADS = 384, ROWS = 32, BLOCKS = 2, WINDOW = 8;
    using Count = uint64_t;
};
struct Large {
    static constexpr unsigned THREADS = 768, ROWS = 42, BLOCKS = 1, WINDOW = 8;
    using Count = uint32_t;
};

// A tile has a status word for each pass and digit. It is 0 at first, then COUNTED plus the tile's
// own count, and at last SUMMED plus the count of all the tiles up to it.
constexpr unsigned COUNTED = 1, SUMMED = 1 << 16;

// All 0 between launches. Each counter has a cache line to itself.
struct Progress {
    unsigned long long histogram[DIGITS][PASSES];
    alignas(128) unsigned tickets;
    alignas(128) unsigned finished_tiles;
    alignas(128) unsigned finished_blocks;
};
static __device__ Progress progress;

template <typename Shape> struct Shared {
    Tile<Shape> tile;
    typename Shape::Count shift[DIGITS]; // from a key's slot in the tile to its place in the output
    unsigned ticket;
};
static_assert(sizeof(Shared<Medium>) <= 63 * 1024, "it must fit at compute capability 7.5");

// What a launch is to do. It makes the passes that have a bit in `passes` or in `*more_passes`,
// which an earlier kernel may set. If that is all four, the keys end in `out`, and else in `spare`.
struct Task {
    const unsigned *in;
    unsigned *out, *spare;
    void *statuses;
    size_t n;
    unsigned passes;
    const unsigned *more_passes; // or null
};

template <typename Shape> Task task_for(const Job *job) {
    size_t n = job->n, statuses = size_t{PASSES} * DIGITS * blocks_for(n, Tile<Shape>::SIZE);
    return {.in = (const unsigned *)job->in[0].data,
            .out = (unsigned *)job->out.data,
            .spare = (unsigned *)ladder_scratch(n * sizeof(unsigned)),
            .statuses = ladder_scratch(statuses * sizeof(typename Shape::Count)),
            .n = n,
            .passes = ALL_PASSES,
            .more_passes = nullptr};
}

// The kernel's parameter, and the steps of one block.
template <typename Shape> struct Sort {
    using Count = typename Shape::Count;
    static constexpr unsigned THREADS = Shape::THREADS, ROWS = Shape::ROWS;
    static constexpr unsigned TILE = Tile<Shape>::SIZE;
    static_assert(COUNTED + TILE < SUMMED);

    Task task;
    unsigned tiles;

    static __device__ Shared<Shape> &shared() {
        extern __shared__ uint64_t dynamic_shared[];
        return *(Shared<Shape> *)dynamic_shared;
    }

    // A ticket takes a while to come, so other work goes between drawing and reading it. A barrier
    // must come between reading one and drawing the next.
    static __device__ void draw_ticket() {
        if (threadIdx.x == THREADS - 1)
            shared().ticket = atomicAdd(&progress.tickets, 1);
    }

    static __device__ unsigned read_ticket() {
        __syncthreads();
        return shared().ticket;
    }

    static __device__ void report_tiles(unsigned count) {
        __syncthreads();
        if (threadIdx.x == 0 && count > 0)
            add_release(&progress.finished_tiles, count);
    }

    static __device__ void await_tiles(unsigned count) {
        while (threadIdx.x == 0 && load_acquire(&progress.finished_tiles) < count) {
        }
        __syncthreads();
    }

    // 0 for a ticket past the sweep.
    __device__ unsigned size_of(unsigned tile) const {
        return tile < tiles ? min((Count)task.n - (Count)tile * TILE, (Count)TILE) : 0;
    }

    __device__ Count *status_of(unsigned pass, unsigned tile) const {
        return (Count *)task.statuses + ((size_t)pass * tiles + tile) * DIGITS + threadIdx.x;
    }

    // Calls `between(row)` after asking for each row's key.
    template <typename Work>
    __device__ void load_keys(const unsigned *from, unsigned tile, unsigned *keys,
                              Work between) const {
        int first = first_key_index<Shape>(), left = size_of(tile) - first;
        from += (size_t)tile * TILE + first;
#pragma unroll
        for (int row = 0; row < (int)ROWS; row++) {
            keys[row] = row * (int)WARP < left ? from[row * WARP] : PADDING;
            between(row);
        }
    }

    // While a block sorts its tile it asks nothing of memory. So it has a tile that some block will
    // soon draw brought into L2.
    __device__ void prefetch(const unsigned *from, unsigned tile) const {
        constexpr unsigned LINE = 32; // keys
        for (unsigned i = threadIdx.x * LINE; i < size_of(tile); i += THREADS * LINE)
            prefetch_to_l2(from + (size_t)tile * TILE + i);
    }

    // The first sweep. It also clears the status words. Returns the first ticket past it.
    __device__ unsigned make_histogram() const {
        // With 8 copies of each counter, and lanes that start on different passes, each lane has a
        // bank to itself. A small tile has no room for them, and too few keys to repay them.
        constexpr unsigned COPIES = TILE >= DIGITS * WARP ? WARP / PASSES : 1;
        draw_ticket();
        unsigned *counts = shared().tile.keys, lane = lane_index();
        for (unsigned i = threadIdx.x; i < DIGITS * PASSES * COPIES; i += THREADS)
            counts[i] = 0;

        unsigned tile = read_ticket(), done = 0;
        for (; tile < tiles; tile = read_ticket(), done++) {
            unsigned keys[ROWS], size = size_of(tile);
            load_keys(task.in, tile, keys, [](unsigned) {});
            __syncthreads();
            draw_ticket();
            for (unsigned pass = 0; pass < PASSES && threadIdx.x < DIGITS; pass++)
                *status_of(pass, tile) = 0;
#pragma unroll
            for (unsigned row = 0; row < ROWS; row++) {
                if (first_key_index<Shape>() + row * WARP >= size)
                    continue;
#pragma unroll
                for (unsigned turn = 0; turn < PASSES; turn++) {
                    unsigned pass = (turn + lane / COPIES) % PASSES;
                    unsigned counter = digit_of(keys[row], pass) * PASSES + pass;
                    atomicAdd(&counts[counter * COPIES + lane % COPIES], 1);
                }
            }
        }

        for (unsigned counter = threadIdx.x; counter < DIGITS * PASSES; counter += THREADS) {
            unsigned long long count = 0;
            for (unsigned copy = 0; copy < COPIES; copy++)
                count += counts[counter * COPIES + copy];
            if (count > 0)
                atomicAdd(&progress.histogram[counter / PASSES][counter % PASSES], count);
        }
        report_tiles(done);
        return tile;
    }

    // A bit for each pass that has work to do: a digit that all the keys share changes nothing.
    __device__ unsigned needed_among(unsigned passes) const {
        unsigned any_key = task.in[0], needed = 0;
#pragma unroll
        for (unsigned pass = 0; pass < PASSES; pass++)
            needed |= (progress.histogram[digit_of(any_key, pass)][pass] != task.n) << pass;
        return needed & passes ? needed & passes : 1; // equal keys must still reach the output
    }

    // Thread d gets the place in the output of the first key with digit d.
    static __device__ Count start_of_digit(unsigned pass) {
        // The top digit holds the sign, so there 128 to 255 come first.
        unsigned digit = threadIdx.x ^ (pass == PASSES - 1 ? DIGITS / 2 : 0);
        bool has_digit = threadIdx.x < DIGITS;
        Count count = has_digit ? progress.histogram[digit][pass] : 0;
        Count start = sum_of_lower_threads<DIGITS>(count);
        if (has_digit)
            shared().shift[digit] = start;
        __syncthreads();
        return has_digit ? shared().shift[threadIdx.x] : 0;
    }

    // How many keys with this thread's digit the tiles before `tile` hold. `status` is that tile's.
    static __device__ Count look_back(const Count *status, unsigned tile) {
        constexpr unsigned WINDOW = Shape::WINDOW;
        for (Count sum = 0;; tile -= WINDOW, status -= WINDOW * DIGITS) {
            Count words[WINDOW];
#pragma unroll
            for (unsigned k = 0; k < WINDOW; k++)
                words[k] = k < tile ? load_relaxed(status - (k + 1) * DIGITS) : SUMMED;
#pragma unroll
            for (unsigned k = 0; k < WINDOW; k++) {
                while (words[k] == 0)
                    words[k] = load_relaxed(status - (k + 1) * DIGITS);
                if (words[k] >= SUMMED)
                    return sum + (words[k] - SUMMED);
                sum += words[k] - COUNTED;
            }
        }
    }

    // Sorts a tile into shared memory, draws the next ticket, and works out each digit's shift.
    __device__ void sort_tile(unsigned pass, unsigned tile, const unsigned *keys,
                              Count start) const {
        Count *status = status_of(pass, tile);
        unsigned count = count_digits(shared().tile, keys, pass);
        if (threadIdx.x < DIGITS) // early, so that later tiles seldom wait for it
            store_relaxed(status, (Count)COUNTED + count);
        unsigned first_slot = assign_slots(shared().tile, count);

        // Atomics on one counter take turns, so a common digit is quicker by votes. And padding
        // must not overtake a real key.
        bool in_order = __syncthreads_or(count > TILE / 4 || size_of(tile) < TILE);
        draw_ticket();
        place_keys(shared().tile, keys, in_order);

        if (threadIdx.x < DIGITS) {
            Count earlier = look_back(status, tile);
            store_relaxed(status, SUMMED + earlier + count);
            shared().shift[threadIdx.x] = start + earlier - first_slot;
        }
    }

    static __device__ void store_key(unsigned *to, unsigned slot, unsigned size, unsigned pass) {
        unsigned key = shared().tile.keys[slot];
        Count place = shared().shift[digit_of(key, pass)] + slot;
        if (slot < size)
            to[place] = key;
    }

    // One pass, whose tickets start at `first_ticket`. Returns the first ticket past it.
    __device__ unsigned sweep(unsigned pass, const unsigned *from, unsigned *to,
                              unsigned first_ticket, unsigned ticket) const {
        if (threadIdx.x == 0)
            begin_pass(shared().tile, pass, first_ticket == tiles);
        Count start = start_of_digit(pass);
        await_tiles(first_ticket);

        unsigned keys[ROWS], tile = ticket - first_ticket, done = 0;
        load_keys(from, tile, keys, [](unsigned) {});
        for (; tile < tiles; done++) {
            unsigned size = size_of(tile);
            prefetch(from, tile + gridDim.x / 2);
            sort_tile(pass, tile, keys, start);
            // The registers are free again, so the next tile comes in while this one goes out.
            tile = read_ticket() - first_ticket;
            load_keys(from, tile, keys, [=](unsigned row) {
                store_key(to, row * THREADS + threadIdx.x, size, pass);
            });
        }
        report_tiles(done);
        return first_ticket + tile;
    }
};

template <typename Shape>
static __global__ void __launch_bounds__(Shape::THREADS, Shape::BLOCKS)
    onesweep(const Sort<Shape> sort) {
    const Task &task = sort.task;
    unsigned wanted = task.passes | (task.more_passes ? *task.more_passes : 0);
    if (wanted == 0)
        return;
    unsigned ticket = sort.make_histogram(), first_ticket = sort.tiles;
    sort.await_tiles(first_ticket);

    // The two arrays take turns, so that the last pass writes the right one.
    const unsigned *from = task.in;
    for (unsigned passes = sort.needed_among(wanted); passes != 0; passes &= passes - 1) {
        unsigned *to = __popc(passes) % 2 == (wanted == ALL_PASSES) ? task.out : task.spare;
        ticket = sort.sweep(__ffs(passes) - 1, from, to, first_ticket, ticket);
        first_ticket += sort.tiles;
        from = to;
    }

    if (block_arrives_last(&progress.finished_blocks)) {
        for (unsigned counter = threadIdx.x; counter < DIGITS * PASSES; counter += Shape::THREADS)
            progress.histogram[counter / PASSES][counter % PASSES] = 0;
        if (threadIdx.x == 0)
            progress.tickets = progress.finished_tiles = 0;
    }
}

// How many blocks of this shape the device holds: none, if its tile does not fit.
template <typename Shape> unsigned resident_sweepers() {
    static const unsigned resident =
        resident_blocks_with(onesweep<Shape>, Shape::THREADS, sizeof(Shared<Shape>));
    return resident;
}

template <typename Shape> void launch_sweeps(const Task &task) {
    unsigned tiles = blocks_for(task.n, Tile<Shape>::SIZE);
    unsigned blocks = std::min(tiles, resident_sweepers<Shape>());
    onesweep<Shape><<<blocks, Shape::THREADS, sizeof(Shared<Shape>)>>>({task, tiles});
}

#endif
