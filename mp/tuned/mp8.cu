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

// On fewer keys than this, the short cut's survey would put skewed ones behind CUB.
constexpr size_t SHORT_CUT_FROM = 1 << 25;

// The large tile also wins where it lets every block take just one tile, and the medium does not.
bool suits_large_tile(size_t n) {
    size_t at_once = size_t{resident_sweepers<Large>()} * Tile<Large>::SIZE;
    size_t medium_at_once = size_t{resident_sweepers<Medium>()} * Tile<Medium>::SIZE;
    return at_once > 0 && n <= LARGE_UP_TO &&
           (n >= LARGE_FROM || (medium_at_once < n && n <= at_once));
}

void run(const Job *job) {
    size_t n = job->n;
    if (n == 0)
        return;
    if (n < SMALL_FROM)
        rank_by_comparing<<<blocks_for(n, WARP), RANK_WARPS * WARP>>>((const int *)job->in[0].data,
                                                                      (int *)job->out.data, n);
    else if (n < MEDIUM_FROM)
        launch_sweeps<Small>(task_for<Small>(job));
    else if (!suits_large_tile(n))
        launch_sweeps<Medium>(task_for<Medium>(job));
    else if (n < SHORT_CUT_FROM || resident_windows() == 0)
        launch_sweeps<Large>(task_for<Large>(job));
    else
        sort_by_short_cut(task_for<Large>(job));
}

} // namespace

LADDER_WHEN_LINKED {
    ladder_add_as(RUNG_TUNED, "onesweep", run,
                  "one sweep for each 8-bit digit, or for the high two");
}
