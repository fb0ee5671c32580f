// One run of a submission on one input. The program gets the input and nothing else: the right
// result is computed or read only after it has ended, and compared here.
#ifndef GRADER_TRIAL_H
#define GRADER_TRIAL_H

#include "build.h"
#include "datasets/given.h"
#include "rubric.h"
#include "sharing.h"

// A built submission.
typedef struct Entrant {
    const Workshop *workshop;
    const Rubric *rubric;
    Build build;
    bool is_own;                     // so `make NAME` builds it too
    bool takes_kernel, takes_repeat; // it has the options --kernel and --repeat
    const struct Entrant *reference; // against which it is timed, or null
} Entrant;

// How a run differs from the usual one, which is on the simulator with every check.
typedef struct {
    bool on_gpu, profiled;
    const char *disturb;    // for WB_DISTURB, or null
    unsigned limit_divisor; // of the instruction limit, or 0
} Manner;

typedef struct {
    const Case *input;
    const char *rung;
    Manner manner;
    size_t items;          // of the first input
    const GivenSet *given; // the input's files, if the problem has nothing but sets

    Verdict values;
    const char *message, *cause; // unless the values passed
    bool has_result;
    Sharing sharing; // passes, unless the values did and the case asks for it
    Finish finish;
    uint64_t instruction_limit;
    bool out_of_instructions;
    const char *busiest_line; // if so
    bool checked;             // the simulator left its report
    const char *faults;       // a line for each, or null
    const char *fault_kind;
    Figures figures; // if it was profiled
} Trial;

// If MPI cannot start two ranks on this machine, the build needs review.
void try_mpi_out(Entrant *entrant);

// Sets `takes_kernel` from the program's --help. If it cannot be asked, the build needs review.
void find_kernel_option(Entrant *entrant);

Trial trial_run(const Entrant *entrant, const char *rung, const Case *input, Manner manner);

#endif
