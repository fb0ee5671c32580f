// Every faulty case is caught at its marked lines, and no right case raises an error.
#include "simulate.h"

static long long marked_line(const char *file, const char *mark, const char *name) {
    return atoll(run("grep -nE '// %s %s( |$)' " SOURCES "/faulty/%s.cu", mark, name, file).output);
}

static void expect_caught(const char *file, const char *name, const char *kind) {
    long long line = marked_line(file, "FAULT", name), other = marked_line(file, "AND", name);
    Simulation simulation = simulate("WB_LIMIT=300000", text("faulty %s", name));
    expect_status(simulation.outcome, 1);
    cr_assert_eq(json_array_size(simulation.faults), 1, "%s:\n%s", name, simulation.outcome.output);
    const json_t *fault = json_array_get(simulation.faults, 0);
    cr_expect_str_eq(string_in(fault, "kind"), kind, "%s:\n%s", name, simulation.outcome.output);
    cr_expect_str_eq(string_in(fault, "severity"), "error");
    expect_text(string_in(fault, "file"), text("faulty/%s.cu", file));
    long long first = number_in(fault, "line"), second = number_in(fault, "other_line");
    cr_expect(other ? (first == line && second == other) || (first == other && second == line)
                    : first == line,
              "%s is at lines %lld and %lld:\n%s", name, line, other, simulation.outcome.output);
}

static void expect_all_caught(const char *file, int count) {
    const char **marks = lines_of(run("sed -n 's,.*// FAULT ,,p' " SOURCES "/faulty/%s.cu", file));
    int found = 0;
    for (char name[64], kind[64]; marks[found]; found++) {
        cr_assert_eq(sscanf(marks[found], "%63s %63s", name, kind), 2);
        expect_caught(file, name, kind);
    }
    cr_expect_eq(found, count);
    cr_expect_eq(atoi(run("grep -c ^CASE " SOURCES "/faulty/%s.cu", file).output), count);
}

Test(faulty, races) {
    expect_all_caught("races", 18);
}
Test(faulty, bounds) {
    expect_all_caught("bounds", 15);
}
Test(faulty, waits) {
    expect_all_caught("waits", 10);
}
Test(faulty, host_calls) {
    expect_all_caught("host", 12);
}
Test(faulty, unwritten_memory) {
    expect_all_caught("unwritten", 7);
}

static void expect_all_clean(const char *environment) {
    const char **names = lines_of(run("WB_DEVICE=sim " SANITIZED "/sim/right"));
    cr_assert(names[0] && names[40]);
    for (; *names; names++) {
        Simulation simulation = simulate(environment, text("right %s", *names));
        cr_expect_eq(simulation.outcome.status, 0, "%s:\n%s", *names, simulation.outcome.output);
        expect_text(simulation.outcome.output, "last error: cudaSuccess");
        bool expects_notes = strstr(*names, "empty_launch") || strstr(*names, "out_of_memory");
        cr_expect_eq(json_array_size(simulation.faults) > 0, expects_notes, "%s:\n%s", *names,
                     simulation.outcome.output);
    }
}

Test(right, kernels_run_clean) {
    expect_all_clean("");
}

Test(right, kernels_give_the_same_answers_unchecked_and_last_block_first) {
    expect_all_clean("WB_CHECK=0 WB_ORDER=reverse");
}
