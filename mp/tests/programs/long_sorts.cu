// The ways in which mp8's tuned rung sorts millions of keys, on inputs short enough to check.
#include "mp/tuned/mp8_runs.cuh"

DECLARE_PROBLEM(sort);

static void large_tile(const Job *job) {
    launch_sweeps<Large>(task_for<Large>(job));
}

static void short_cut(const Job *job) {
    sort_by_short_cut(task_for<Large>(job));
}

int main(int argc, char **argv) {
    ladder_add("large_tile", large_tile, "sweeps with the large tile");
    ladder_add("short_cut", short_cut, "two sweeps, and then windows");
    return ladder_main(argc, argv, &sort_problem);
}
