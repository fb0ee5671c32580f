// The exercises as `make` offers them.
#include "exercise.h"

Test(make, bench_without_a_gpu_checks_the_kernels_and_gives_no_rates) {
    Outcome outcome = run("WB_DEVICE=sim " MAKE " bench MP=mp6 LENGTHS=5000 KERNEL=tuned OUT=%s",
                          scratch_folder());
    expect_status(outcome, 0);
    expect_text(outcome.output, "[1/1] mp6 5000:whole\n");
    expect_no_text(outcome.output, "look_back");
    expect_status(run("echo '%s' | grep -E '^  tuned +sim [0-9.]+ .s +sim [0-9.]+ .s +right$'",
                      strstr(outcome.output, "  tuned")),
                  0);
}

// One thread that scans 200 items makes 400 accesses, each to a sector of its own.
Test(make, bench_without_a_gpu_charts_counts_and_no_times) {
    const char *folder = text("%s/my figures", scratch_folder());
    expect_status(run("WB_DEVICE=sim " MAKE " bench MP=mp3 LENGTHS=50..200/2 OUT='%s'", folder), 0);
    expect_text(
        run("cat '%s/mp3.csv'", folder).output,
        "\n1,mp3,200,one_thread,lesson,right,simulator,200,,,,1600,,,1,400,400,200,200,0,0,");
    cr_expect_str_eq(
        run("LC_ALL=C ls '%s' | xargs", folder).output,
        "index.html mp3-conflicts.svg mp3-depth.svg mp3-sectors.svg mp3-work.svg mp3.csv\n");
    const char *chart = run("cat '%s/mp3-work.svg'", folder).output;
    expect_text(chart, "no GPU ran");
    expect_text(chart, "<title>one_thread, 200 items, whole: 2</title>");
}

Test(make, bench_lists_its_choices) {
    Outcome outcome = run(MAKE " bench MP=mp0");
    expect_status(outcome, 2);
    expect_text(outcome.output, "MP=mp0: choose from mp1 mp2 mp3");
}

// English puts mpi.mk before mp.mk.
Test(make, its_rules_are_the_same_in_any_language) {
    const char *folder = scratch_folder();
    if (run("localedef -i en_US -f ISO-8859-1 %s/english", folder).status != 0)
        cr_skip_test("there is no English locale to build (apt-get install locales)");
    Outcome outcome = run("LOCPATH=%s LC_ALL=english " MAKE " -n -W mp/mp11.c mp11", folder);
    expect_text(outcome.output, "with-mpi common/compile  -c ");
}

// The name clashes with std::count only in the try that has all the headers.
Test(make, a_typo_brings_no_other_errors) {
    const char *source =
        scratch_file("typo.cu", "#include <cstdio>\nusing namespace std;\nint count;\n"
                                "int main() { return count + cuont; }\n");
    Outcome outcome = run("common/compile --for=gpu -c %s.o %s", source, source);
    cr_expect_neq(outcome.status, 0);
    expect_text(outcome.output, "\"cuont\" is undefined");
    expect_no_text(outcome.output, "ambiguous");
}

// Each of its lines needs something that one of the compiler's earlier tries leaves out.
Test(make, a_program_gets_every_header_and_instruction_that_it_uses) {
    const char *source =
        scratch_file("needy.cu", "#include <wb.h>\n"
                                 "template <typename F> __global__ void call(F f) { f(); }\n"
                                 "__managed__ unsigned sum;\n"
                                 "__device__ void add() { sum = __reduce_add_sync(~0u, 2u); }\n"
                                 "int main() {\n"
                                 "    call<<<1, 32>>>([] __device__ { add(); });\n"
                                 "    cudaDeviceSynchronize();\n"
                                 "    cout << sum << ' ' << std::hermite(1, 4.0) << endl;\n"
                                 "}\n");
    Outcome outcome = run("WB_LIBRARIES=" PROGRAMS "/.. common/compile %s.out %s && "
                          "WB_DEVICE=sim %s.out",
                          source, source, source);
    expect_status(outcome, 0);
    expect_text(outcome.output, "needs a GPU of compute capability 8.0 or later\n");
    expect_text(outcome.output, "64 8\n");
    expect_no_text(outcome.output, "error");
}
