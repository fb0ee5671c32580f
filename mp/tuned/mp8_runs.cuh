// The short cut of mp8's tuned rung. After passes on only the two high digits, the keys lie in
// runs that share their top 16 bits. If each run fits in a block's window, one more read and write
// sorts them all, where the two low digits would have taken two.
//
//   keys so far   | 3a71 3a05 3ac2 | 3b90 3b11 | 3d42 3d07 3dee | 3e63 ...
//   windows       [  whole runs, and padding       ]
//                                              [  the next starts where those ended  ]
#ifndef TUNED_MP8_RUNS_CUH
#define TUNED_MP8_RUNS_CUH

#include "mp8_sweeps.cuh"
#include "mp8_window.cuh"

constexpr unsigned RUN_BITS = 16, WITHIN_RUN = (1 << RUN_BITS) - 1;
constexpr unsigned HIGH_PASSES = 0b1100;

// It starts as zeros.
struct Survey {
    unsigned sampled[1 << RUN_BITS]; // keys of each run
    unsigned passes_foreseen;        // ALL_PASSES if the sample shows a run that may not fit
    unsigned passes_to_redo;         // ALL_PASSES if one turned up all the same
};

// One quad in so many is sampled. A run that just fills a window then has about 100 keys in the
// sample, give or take 10, and so passes the bound nearly always.
constexpr unsigned SAMPLE_STRIDE = 128, MOST_SAMPLED = Window::SIZE / SAMPLE_STRIDE * 3 / 4;
constexpr unsigned SURVEY_THREADS = 256;

// A thread takes one key of a sampled quad.
static __global__ void survey_runs(const unsigned *in, size_t n, Survey *survey) {
    size_t thread = (size_t)blockIdx.x * SURVEY_THREADS + threadIdx.x;
    size_t i = thread / 4 * 4 * SAMPLE_STRIDE + thread % 4;
    bool is_settled = __syncthreads_or(threadIdx.x == 0 && load_relaxed(&survey->passes_foreseen));
    unsigned lanes = __ballot_sync(ALL_LANES, i < n);
    if (is_settled || i >= n)
        return;
    // Atomics on one counter take turns, so of the lanes in one run only the first adds.
    unsigned run = in[i] >> RUN_BITS, alike = __match_any_sync(lanes, run);
    if ((alike & lanes_before()) != 0)
        return;
    unsigned earlier = atomicAdd(&survey->sampled[run], __popc(alike));
    if (earlier <= MOST_SAMPLED && earlier + __popc(alike) > MOST_SAMPLED)
        store_relaxed(&survey->passes_foreseen, ALL_PASSES);
}

// The whole block calls this. Returns the first start of a run from `i` on, or else `end`.
__device__ __forceinline__ size_t next_run(const unsigned *in, size_t i, size_t end) {
    if (i == 0)
        return 0;
    unsigned run = in[i - 1] >> RUN_BITS, in_run = Window::THREADS;
    for (; in_run == Window::THREADS; i += in_run) {
        size_t own = i + threadIdx.x;
        in_run = __syncthreads_count(own < end && in[own] >> RUN_BITS == run);
    }
    return i;
}

// A block sorts the runs that start in its `share` of the keys, of which there are more than a
// window holds. Offsets from a run's start wrap around, so negative keys need no care.
static __global__ void __launch_bounds__(Window::THREADS, Window::BLOCKS)
    sort_runs(const unsigned *__restrict__ in, unsigned *__restrict__ out, size_t n, size_t share,
              Survey *survey) {
    extern __shared__ Window dynamic_window[];
    Window &window = dynamic_window[0];
    if (survey->passes_foreseen != 0)
        return;
    size_t end = min((blockIdx.x + 1) * share, n);
    unsigned last_own = in[end - 1] | WITHIN_RUN;

    for (size_t first = next_run(in, blockIdx.x * share, end); first < end;) {
        unsigned least = in[first] & ~WITHIN_RUN, greatest = last_own - least;
        unsigned keys[Window::ROWS], left = min(n - first, size_t{2 * Window::SIZE});
        const unsigned *from = in + first;
#pragma unroll
        for (unsigned row = 0, i = first_key_index<WindowShape>(); row < Window::ROWS;
             row++, i += WARP)
            keys[row] = i < left ? from[i] - least : PADDING;
        if (left > Window::SIZE) {
            unsigned first_cut = (from[Window::SIZE] & ~WITHIN_RUN) - least;
            if (first_cut == 0)
                return store_relaxed(&survey->passes_to_redo, ALL_PASSES);
            greatest = min(greatest, first_cut - 1);
        }
        for (unsigned i = Window::SIZE + threadIdx.x * WARP; i < left; i += Window::THREADS * WARP)
            prefetch_to_l2(from + i);
#pragma unroll
        for (unsigned &key : keys)
            key = key <= greatest ? key : PADDING;

        unsigned size = window.sort(keys, greatest), *to = out + first;
#pragma unroll
        for (unsigned row = 0, i = threadIdx.x; row < Window::ROWS; row++, i += Window::THREADS)
            if (i < size)
                __stcs(&to[i], window.tile.keys[i] + least);
        first += size;
    }
}

// None, if a window does not fit on the device.
static unsigned resident_windows() {
    static const unsigned resident =
        resident_blocks_with(sort_runs, Window::THREADS, sizeof(Window));
    return resident;
}

// The device decides whether the short cut serves, so the host never waits. If the survey finds
// long runs, the first sweeps sort by every digit, and the last two launches do nothing.
static void sort_by_short_cut(Task task) {
    auto *d_survey = (Survey *)ladder_scratch(sizeof(Survey));
    size_t n = task.n;
    CUDA_CHECK(cudaMemsetAsync(d_survey, 0, sizeof(Survey)));
    survey_runs<<<blocks_for(n, SAMPLE_STRIDE * SURVEY_THREADS), SURVEY_THREADS>>>(task.in, n,
                                                                                   d_survey);
    task.passes = HIGH_PASSES, task.more_passes = &d_survey->passes_foreseen;
    launch_sweeps<Large>(task);

    size_t share = std::max(blocks_for(n, resident_windows()), Window::SIZE / 2);
    sort_runs<<<blocks_for(n, share), Window::THREADS, sizeof(Window)>>>(task.spare, task.out, n,
                                                                         share, d_survey);
    task.passes = 0, task.more_passes = &d_survey->passes_to_redo;
    launch_sweeps<Large>(task);
}

#endif
