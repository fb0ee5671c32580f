// The tile with which mp8 sorts many millions of keys, on inputs short enough to check.
#include "mp/tuned/mp8_sweeps.cuh"

DECLARE_PROBLEM(sort);

static void run(const Job *job) {
    launch_sweeps<Large>(task_for<Large>(job));
}

int main(int argc, char **argv) {
    ladder_add("large_tile", run, "sweeps with the large tile");
    return ladder_main(argc, argv, &sort_problem);
}
