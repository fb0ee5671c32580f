// mp8's tuned rung chooses among three ways to sort:
//
//   mp8_few.cuh     a few keys are all compared with one another
//   mp8_sweeps.cuh  a radix sort with one sweep for each 8-bit digit
//   mp8_runs.cuh    many keys skip its two low digits, and are finished in shared memory
#include "mp8_few.cuh"
#include "mp8_runs.cuh"
#include "mp8_sweeps.cuh"

namespace {

// About the lengths at which, on an H100, each way overtakes the one before. The medium tile also
// serves where the large one does not fit, and for lengths that 32 bits cannot count.
constexpr size_t SMALL_FROM = 8000, MEDIUM_FROM = 550000, LARGE_FROM = 15000000;
constexpr size_t LARGE_UP_TO = UINT32_MAX - 2 * SUMMED; // its status words must not wrap
constexpr size_t SHORT_CUT_FROM = 3000000;

template <typename Shape> void sort_with(const Job *job) {
    Task task = task_for<Shape>(job);
    if (task.n >= SHORT_CUT_FROM && resident_windows() > 0)
        sort_by_short_cut<Shape>(task);
    else
        launch_sweeps<Shape>(task);
}

void run(const Job *job) {
    size_t n = job->n;
    if (n == 0)
        return;
    if (n < SMALL_FROM)
        rank_by_comparing<<<blocks_for(n, WARP), RANK_WARPS * WARP>>>((const int *)job->in[0].data,
                                                                      (int *)job->out.data, n);
    else if (n < MEDIUM_FROM)
        sort_with<Small>(job);
    else if (n < LARGE_FROM || n > LARGE_UP_TO || resident_sweepers<Large>() == 0)
        sort_with<Medium>(job);
    else
        sort_with<Large>(job);
}

} // namespace

LADDER_WHEN_LINKED {
    ladder_add_as(RUNG_TUNED, "onesweep", run, "one sweep for each 8-bit digit, or fewer");
}
