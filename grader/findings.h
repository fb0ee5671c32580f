// What the simulator found in one run, from the report that it writes to WB_REPORT.
#ifndef GRADER_FINDINGS_H
#define GRADER_FINDINGS_H

#include "wb/array.h"

#define HINT_START "    Hint: "

// Each is null, or printable text that gives place, cause and hint for the first few of its kind.
typedef struct {
    const char *faults;       // races, stray accesses and the like
    const char *limit;        // where it ran out of instructions
    const char *busiest_line; // the same with no hint
    const char *unsupported;  // PTX or a runtime call that the simulator lacks
    const char *fault_kind;   // of the first fault, such as "race"
    const char *notes;        // not wrong in themselves
} Findings;

bool findings_read(const char *path, Findings *findings, WbMessage *why);

#endif
