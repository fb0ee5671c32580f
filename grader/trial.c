#include "trial.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "datasets/set.h"
#include "findings.h"
#include "ranks.h"
#include "replay.h"
#include "spy/record.h"

#define RESULT "result.npy"
#define REPORT "report.json"
#define PROFILE "profile.json"
#define TRAFFIC "traffic.log"

// Makes the job a folder of its own, which the caller removes.
static bool start_job(const Entrant *entrant, unsigned ranks, Job *job, WbMessage *why) {
    *job = (Job){.limits = entrant->rubric->limits};
    if (entrant->rubric->uses_mpi)
        ranks_start_run(&entrant->workshop->sandbox, ranks > 0 ? ranks : 1, job);
    add_words(&job->words, entrant->build.program, nullptr);
    add_words(&job->readable, entrant->build.folder, nullptr);
    job->folder = make_new_folder(format("%s/run.", entrant->workshop->folder), why);
    return job->folder != nullptr;
}

// Runs the program with no input, and with one word and one variable unless they are null.
static Finish ask(const Entrant *entrant, unsigned ranks, const char *word, const char *variable) {
    Job job;
    WbMessage why;
    if (!start_job(entrant, ranks, &job, &why))
        return (Finish){ENDED_IN_DOUBT, 0, "could not be started", printable_string(why.text)};
    add_words(&job.words, word, nullptr);
    add_words(&job.variables, "WB_DEVICE=sim", variable, nullptr);
    Finish finish = sandbox_run(&entrant->workshop->sandbox, &job);
    remove_tree(job.folder);
    return finish;
}

static void doubt_build(Entrant *entrant, const char *trouble, Finish finish) {
    entrant->build.verdict = NEEDS_REVIEW;
    entrant->build.message = format("%s: it %s.\n%s", trouble, finish.story, finish.output);
}

void try_mpi_out(Entrant *entrant) {
    Finish finish = ask(entrant, 2, nullptr, SPY_PROBE_VARIABLE "=1");
    if (finish.ending != ENDED_BY_ITSELF || finish.status != 0)
        doubt_build(entrant, "Not even an empty MPI job runs here", finish);
}

// Without an answer, the grader might mark the wrong rung.
void find_kernel_option(Entrant *entrant) {
    Finish finish = ask(entrant, 1, "--help", nullptr);
    entrant->takes_kernel = strstr(finish.output, "--kernel") != nullptr;
    entrant->takes_repeat = strstr(finish.output, "--repeat") != nullptr;
    if (finish.ending == ENDED_IN_DOUBT)
        doubt_build(entrant, "The program gave no --help", finish);
}

// A link could lead the grader to the expected result, which the program itself cannot see.
static bool is_own_file(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static void decide(Trial *trial, Verdict verdict, const char *cause, const char *message) {
    trial->values = verdict;
    trial->cause = cause;
    trial->message = printable_string(message);
}

// Times explain no failure, and would make two reports of one submission differ.
static const char *without_timers(const char *output) {
    Words kept = {};
    for (const char **line = split(output, "\n"); *line; line++)
        if (fnmatch("\\[*\\] *: [0-9]* ms*", *line, 0) != 0)
            add_words(&kept, *line, nullptr);
    return joined(kept.at, "\n");
}

static void fail_by_ending(Trial *trial, Verdict verdict, const char *addition) {
    static const char *const causes[] = {[ENDED_BY_ITSELF] = "no result",
                                         [ENDED_BY_SIGNAL] = "crash",
                                         [ENDED_AT_LIMIT] = "stopped at a limit",
                                         [ENDED_IN_DOUBT] = "did not run"};
    const char *output = without_timers(trial->finish.output);
    decide(trial, verdict,
           strstr(output, "Not written yet") ? "not written" : causes[trial->finish.ending],
           format("The program %s%s.%s%s", trial->finish.story, addition,
                  *output ? " It printed:\n" : "", output));
}

static bool expected_result(const Problem *problem, const Case *input, const WbArray *inputs,
                            WbArray *expected, WbMessage *why) {
    if (!input->set)
        return problem_solve(problem, inputs, input->variant, expected, why);
    return wb_array_read(set_output_path(input->set, input->variant, "raw").text,
                         problem->result_type, expected, why);
}

static void decide_wrong(Trial *trial, const WbMessage *difference, const char *result_path) {
    decide(trial, FAILED, "wrong values", replace_all(difference->text, result_path, "The result"));
}

// Fails only if the grader does.
static bool compare(const Problem *problem, const WbArray *inputs, const char *folder, Trial *trial,
                    WbMessage *why) {
    const char *result_path = format("%s/" RESULT, folder), *log = format("%s/" TRAFFIC, folder);
    WbArray expected = {}, seen = {};
    WbMessage difference;
    if (trial->given) {
        if (!given_set_matches(problem, trial->given, result_path, &difference))
            decide_wrong(trial, &difference, result_path);
        return true;
    }
    bool known = expected_result(problem, trial->input, inputs, &expected, why);
    if (known && !(wb_array_read(result_path, problem->result_type, &seen, &difference) &&
                   wb_array_compare(&expected, &seen, trial->input->rule, &difference)))
        decide_wrong(trial, &difference, result_path);
    else if (known && trial->input->must_share)
        trial->sharing =
            sharing_judge(is_own_file(log) ? log : nullptr, trial->input->ranks, inputs, &expected);
    free(expected.data);
    free(seen.data);
    return known;
}

// Each rank of an MPI job leaves a report of its own.
static bool read_reports(const char *folder, Trial *trial, Findings *findings, WbMessage *why) {
    for (const char **name = names_in(folder); *name; name++) {
        const char *path = format("%s/%s", folder, *name);
        if (fnmatch("*" REPORT, *name, 0) != 0 || !is_own_file(path))
            continue;
        trial->checked = true;
        if (!findings->faults && !findings_read(path, findings, why))
            return false;
    }
    return true;
}

// A rank that waits keeps its core busy, so a deadlock looks like slowness.
static const char *deadlock_hint(const Trial *trial) {
    bool slow = trial->input->ranks > 1 && strstr(trial->finish.story, "time limit");
    return slow ? ", as it is when a rank waits for a message or a call that never comes" : "";
}

static bool judge(const Entrant *entrant, const WbArray *inputs, const char *folder, Trial *trial,
                  WbMessage *why) {
    const char *result = format("%s/" RESULT, folder);
    Findings findings = {};
    if (trial->finish.ending == ENDED_IN_DOUBT || trial->finish.ending == ENDED_AT_LIMIT) {
        fail_by_ending(trial, trial->finish.ending == ENDED_IN_DOUBT ? NEEDS_REVIEW : FAILED,
                       deadlock_hint(trial));
        return true;
    }
    if (!read_reports(folder, trial, &findings, why))
        return false;
    if (findings.faults)
        trial->faults = build_tidy(&entrant->build, findings.faults);
    trial->fault_kind = findings.fault_kind;
    trial->out_of_instructions = findings.limit != nullptr;
    if (findings.limit)
        trial->busiest_line = build_tidy(&entrant->build, findings.busiest_line);
    trial->has_result = is_own_file(result);
    if (trial->manner.profiled)
        trial->figures = figures_read(format("%s/" PROFILE, folder), trial->items);

    if (findings.unsupported)
        decide(trial, NEEDS_REVIEW, "the simulator lacks something",
               format("The simulator cannot run this program:\n%s", findings.unsupported));
    else if (findings.limit && !trial->manner.disturb) // a disturbed decoy may well never end
        decide(trial, FAILED, "too much work", findings.limit);
    else if (!trial->has_result)
        fail_by_ending(trial, FAILED, " and wrote no result");
    else if (!compare(entrant->rubric->problem, inputs, folder, trial, why))
        return false;
    // The simulator cannot tell that unwritten memory spoilt the result, so its notes may explain.
    if (trial->values == FAILED && findings.notes)
        trial->message = format("%s\n%s", trial->message, findings.notes);
    return true;
}

static bool copy_inputs(const GivenSet *set, const char *folder, WbMessage *why) {
    for (int i = 0; i < set->input_count; i++) {
        const char *path = set->inputs[i].text;
        Bytes bytes;
        if (!read_file(path, INT32_MAX, &bytes, why) ||
            !write_file(format("%s/%s", folder, name_of(path)), bytes, why))
            return false;
    }
    return true;
}

static bool run_and_judge(const Entrant *entrant, const WbArray *inputs, Trial *trial,
                          WbMessage *why) {
    const Rubric *rubric = entrant->rubric;
    Manner manner = trial->manner;
    trial->items = trial->given ? trial->given->items : wb_array_count(&inputs[0]);
    trial->instruction_limit = rubric->instructions + rubric->instructions_per_item * trial->items;
    if (manner.limit_divisor > 0)
        trial->instruction_limit /= manner.limit_divisor;
    Job job;
    if (!start_job(entrant, trial->input->ranks, &job, why))
        return false;
    job.with_gpu = manner.on_gpu;
    add_all(&job.variables, trial_variables(trial).at);
    if (!manner.on_gpu)
        add_words(&job.variables, trial_limit_variable(trial), "WB_REPORT=" REPORT, nullptr);
    if (trial->input->must_share)
        add_words(&job.variables, SPY_LOG_VARIABLE "=" TRAFFIC, nullptr);
    add_all(&job.words, trial_options(entrant, trial, ".", "npy").at);
    add_words(&job.words, "-o", RESULT, manner.profiled ? "--profile=" PROFILE : nullptr, nullptr);
    if (manner.on_gpu && manner.profiled && entrant->takes_repeat)
        add_words(&job.words, "--repeat", "1", nullptr);

    bool done = trial->given ? copy_inputs(trial->given, job.folder, why)
                             : set_write_inputs(rubric->problem, job.folder, "npy", inputs, why);
    if (done) {
        trial->finish = sandbox_run(&entrant->workshop->sandbox, &job);
        done = judge(entrant, inputs, job.folder, trial, why);
    }
    remove_tree(job.folder);
    return done;
}

static bool find_inputs(const Problem *problem, Trial *trial, WbArray *inputs, WbMessage *why) {
    const Case *input = trial->input;
    if (!input->set)
        return problem_generate(problem, &input->recipe, inputs, why);
    if (!is_given(problem))
        return set_read_inputs(problem, input->set, inputs, why);
    GivenSet *set = lasting(sizeof *set);
    trial->given = set;
    return given_set_open(problem, input->set, set, why);
}

Trial trial_run(const Entrant *entrant, const char *rung, const Case *input, Manner manner) {
    const Problem *problem = entrant->rubric->problem;
    Trial trial = {.input = input, .rung = rung, .manner = manner};
    WbArray inputs[PROBLEM_MAX_INPUTS];
    WbMessage why;
    bool done =
        find_inputs(problem, &trial, inputs, &why) && run_and_judge(entrant, inputs, &trial, &why);
    problem_free_inputs(problem, inputs);
    if (!done)
        decide(&trial, NEEDS_REVIEW, "the grader failed",
               format("The grader failed: %s", why.text));
    if (trial.message)
        trial.message = build_tidy(&entrant->build, trial.message);
    return trial;
}
