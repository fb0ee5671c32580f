// mp8's tuned rungs choose among three ways to sort:
//
//   mp8_few.cuh     a few keys are all compared with one another
//   mp8_sweeps.cuh  a radix sort with one sweep for each 8-bit digit
//   mp8_runs.cuh    short_cut skips its two low digits, and finishes in shared memory
#include "mp8_few.cuh"
#include "mp8_runs.cuh"
#include "mp8_sweeps.cuh"

namespace {

// About the lengths at which, on an H100, each way overtakes the one before. The medium tile also
// serves where the large one does not fit, and for lengths that 32 bits cannot count.
constexpr size_t SMALL_FROM = 8000, MEDIUM_FROM = 550000, LARGE_FROM = 15000000;
constexpr size_t LARGE_UP_TO = UINT32_MAX - 2 * SUMMED; // its status words must not wrap

template <typename Shape> void sort_with(const Job *job, bool takes_short_cut) {
    Task task = task_for<Shape>(job);
    if (takes_short_cut && task.n > Window::SIZE && resident_windows() > 0)
        sort_by_short_cut<Shape>(task);
    else
        launch_sweeps<Shape>(task);
}

template <bool TAKES_SHORT_CUT> void run(const Job *job) {
    size_t n = job->n;
    if (n == 0)
        return;
    if (n < SMALL_FROM)
        rank_by_comparing<<<blocks_for(n, WARP), RANK_WARPS * WARP>>>((const int *)job->in[0].data,
                                                                      (int *)job->out.data, n);
    else if (n < MEDIUM_FROM)
        sort_with<Small>(job, TAKES_SHORT_CUT);
    else if (n < LARGE_FROM || n > LARGE_UP_TO || resident_sweepers<Large>() == 0)
        sort_with<Medium>(job, TAKES_SHORT_CUT);
    else
        sort_with<Large>(job, TAKES_SHORT_CUT);
}

} // namespace

LADDER_WHEN_LINKED {
    ladder_add_as(RUNG_TUNED, "short_cut", run<true>, "two sweeps, and the rest in shared memory");
    ladder_add_as(RUNG_TUNED, "onesweep", run<false>,
                  "one sweep for each 8-bit digit, in one launch");
}
