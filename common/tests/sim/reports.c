// What a student reads, and the settings that change it.
#include <signal.h>

#include "simulate.h"

static const char *report_of(const char *environment, const char *name) {
    return simulate(environment, text("faulty %s", name)).outcome.output;
}

Test(report, names_the_line_its_text_the_thread_the_array_and_a_remedy) {
    const char *report = report_of("", "load_before_guard");
    expect_text(report, ": error: read out of bounds\n");
    expect_text(report, " | int value = in[threadIdx.x];");
    expect_text(report, "In load_then_test, thread 50 of block 0 read 4-byte item 50 of `in` (200 "
                        "bytes of device memory allocated at " SOURCES);
    expect_text(report, "This happened 14 times.");
    expect_text(report, "hint: ");
}

Test(report, names_each_kind_of_memory) {
    expect_text(report_of("", "shared_into_neighbour"), "item 64 of `first` (256 bytes of shared");
    expect_text(report_of("", "local_array"), "item 3 of its local `kept`, which has room for 3");
    expect_text(report_of("", "constant_array"), "item 5 of `weights` (20 bytes of constant");
    expect_text(report_of("", "unsigned_minus_one"), "item -1 of `in`");
    expect_text(report_of("", "use_after_free"), "It was freed at " SOURCES "/faulty/bounds.cu:");
}

Test(report, says_who_races) {
    expect_text(report_of("", "missing_syncwarp"), "shared memory between lanes of one warp");
    expect_text(report_of("", "missing_barrier"), "shared memory between warps of one block");
    // Lanes meet first in this one, but __syncwarp() would not mend it.
    expect_text(report_of("", "scan_in_place"), "shared memory between warps of one block");
    expect_text(report_of("", "blocks_in_order"), "global memory between blocks");
}

Test(report, is_the_same_on_every_run) {
    const char *names[] = {"managed_array", "host_pointer", "scan_in_place",
                           "grid_too_large_hangs"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        cr_expect_str_eq(report_of("", names[i]), report_of("", names[i]));
}

Test(report, comes_with_the_gpus_error_code) {
    expect_text(report_of("", "host_pointer"), "last error: cudaErrorIllegalAddress");
    expect_text(report_of("", "misaligned_vector"), "last error: cudaErrorMisalignedAddress");
    expect_text(report_of("", "failed_assertion"), "last error: cudaErrorAssert");
    expect_text(report_of("", "one_past_the_end"), "last error: cudaSuccess");
}

Test(settings, without_checks_a_race_goes_unreported) {
    expect_status(simulate("WB_CHECK=0", "faulty missing_barrier").outcome, 0);
}

Test(settings, a_bad_value_is_refused_with_the_choices) {
    Outcome outcome = run("WB_DEVICE=cpu " SANITIZED "/sim/right symbols");
    expect_status(outcome, 2);
    expect_text(outcome.output, "WB_DEVICE=cpu: choose one of auto|gpu|sim");
    expect_status(run("WB_DEVICE=sim WB_LIMIT=1e9 " SANITIZED "/sim/right symbols"), 2);
}

Test(settings, asking_for_a_gpu_that_is_not_there_is_refused) {
    Outcome outcome = run("CUDA_VISIBLE_DEVICES= WB_DEVICE=gpu " SANITIZED "/sim/right symbols");
    expect_status(outcome, 2);
    expect_text(outcome.output, "WB_DEVICE=gpu, but ");
}

Test(printf, follows_the_format) {
    expect_text(simulate("", "right printing").outcome.output,
                "1| 3.14|text|c|-1099511627776|0xff|7   |  5|5.000000e-01|1|100%\n");
}

static const char *mistake(const char *name, int status, size_t faults) {
    Simulation simulation = simulate("", text("mistakes %s", name));
    expect_status(simulation.outcome, status);
    cr_expect_eq(json_array_size(simulation.faults), faults, "%s", simulation.outcome.output);
    return simulation.outcome.output;
}

Test(report, gives_one_mistake_once_with_its_own_remedy) {
    expect_text(mistake("unrolled_warp_sum", 1, 1), "Older books use volatile");
    expect_text(mistake("maximum_read_too_soon", 1, 1), " | a[threadIdx.x] = most;");
    expect_text(mistake("no_dynamic_size", 1, 1), "<<<grid, block, bytes>>>");
    expect_text(mistake("plain_copy_to_constant", 1, 1), "Use cudaMemcpyToSymbol");
}

// Not the sanitized simulator, since the sanitizer has its own ways with a crash.
Test(report, names_the_line_of_a_crash_or_an_interruption) {
    const char *start =
        "ulimit -s 8192; env --default-signal=INT WB_DEVICE=sim " BUILT "/sim/mistakes";
    Outcome outcome = run("%s host_array_too_large", start);
    expect_status(outcome, 128 + SIGSEGV);
    expect_text(outcome.output, SOURCES "/programs/");
    expect_text(outcome.output, "the host program crashed here");
    expect_text(run("%s copy_beyond_host_array", start).output, " | cudaMemcpy(page, ");
    outcome = run("%s pinned_given_to_free", start);
    expect_status(outcome, 1);
    expect_text(outcome.output, "error: free or delete of CUDA's memory");
    expect_text(outcome.output, " | free(pinned);");
    outcome = run("%s interrupted", start);
    expect_status(outcome, 128 + SIGINT);
    expect_text(outcome.output, "interrupted while never_end spent its time here");
    expect_text(outcome.output, "write out of bounds");
}

// One whole program, with a path that needs quoting, and an argument that picks what it does.
static const char source[] = "#include <cstdio>\n"
                             "int launch, settings, advance;\n" // names that the simulator has too
                             "__global__ void peek(int *a) { printf(\"%x\\n\", a[0]); }\n"
                             "__global__ void odd(int *a) {\n"
                             "    if (a) asm volatile(\"pmevent 1;\");\n"
                             "}\n"
                             "int main(int, char **argv) {\n"
                             "    int *a; cudaGraph_t graph;\n"
                             "    cudaMalloc(&a, 4);\n"
                             "    odd<<<1, 1>>>(*argv[1] == 'i' ? a : nullptr);\n"
                             "    if (*argv[1] == 'r') cudaGraphCreate(&graph, 0);\n"
                             "    if (*argv[1] == 'a') { odd<<<1, 2000>>>(a); abort(); }\n"
                             "    if (*argv[1] == '7') { odd<<<1, 2000>>>(a); return 7; }\n"
                             "    peek<<<1, 1>>>(a);\n"
                             "}\n";

Test(program, is_told_what_is_lacking_and_keeps_its_own_status) {
    const char *path = scratch_file("my \303\251 file.cu", source), *folder = scratch_folder();
    expect_status(run("WB_LIBRARIES=" BUILT " common/compile --for=here '%s/p' '%s'", folder, path),
                  0);
    const char *start = text("cd '%s' && WB_DEVICE=sim", folder);

    Outcome outcome = run("%s ./p instruction", start);
    expect_status(outcome, 2);
    expect_text(
        outcome.output,
        "my \303\251 file.cu:5: unsupported: the simulator lacks the PTX instruction pmevent");
    outcome = run("%s ./p runtime", start);
    expect_status(outcome, 2);
    expect_text(outcome.output,
                ":11: unsupported: the simulator lacks the runtime function cudaGraphCreate");

    outcome = run("%s ./p abort", start);
    expect_status(outcome, 128 + 6);
    expect_text(outcome.output, ":12: error: the device refuses this launch");
    expect_status(run("%s ./p 7", start), 7);

    // The poison varies with its number, and not otherwise.
    outcome = run("%s ./p poison", start);
    expect_status(outcome, 0);
    cr_expect_str_eq(outcome.output, run("%s WB_POISON=0 ./p poison", start).output);
    cr_expect_str_neq(outcome.output, run("%s WB_POISON=1 ./p poison", start).output);
}

// The limit on a file's size kills the program at the report's first byte.
Test(report, is_whole_or_absent_if_the_program_is_killed) {
    const char *report = text("%s/report.json", scratch_folder());
    Outcome killed = run("ulimit -c 0; ulimit -f 0; WB_DEVICE=sim WB_REPORT=%s " SANITIZED
                         "/sim/faulty load_before_guard",
                         report);
    expect_status(killed, 128 + SIGXFSZ);
    expect_status(run("test -e %s", report), 1);
}

Test(report, goes_through_a_link) {
    const char *target = scratch_file("target", ""), *link = text("%s/link", scratch_folder());
    run("ln -s %s %s; WB_DEVICE=sim WB_REPORT=%s " SANITIZED "/sim/faulty load_before_guard",
        target, link, link);
    expect_text(run("cat %s", target).output, "out-of-bounds");
}
