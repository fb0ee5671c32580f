#include "lesson.h"

#include <math.h>

#include "findings.h"

// The bounds were set for one input. If the answer was wrong there, the figures come from another,
// on which padding may weigh more and blocks be fewer.
static double limit_for(const Progress *progress, const Bound *bound) {
    const Case *meant = progress->rung->judged_on;
    if (!meant || progress->counted.input == meant)
        return bound->limit;
    const Problem *problem = progress->entrant->rubric->problem;
    double share = (double)case_size(problem, progress->counted.input) /
                   fmax((double)case_size(problem, meant), 1);
    return gauges[bound->gauge].is_least ? floor(bound->limit * fmin(share, 1))
                                         : bound->limit * fmax(ceil(share), 2);
}

static Mark judge_figures(const Progress *progress, const Lesson *lesson, Mark mark) {
    const Trial *counted = &progress->counted;
    Words lines = {};
    for (size_t i = 0; i < lesson->bound_count; i++) {
        const Bound *bound = &lesson->bounds[i];
        const GaugeFacts *gauge = &gauges[bound->gauge];
        double figure = round(100 * counted->figures.value[bound->gauge]) / 100;
        double limit = limit_for(progress, bound);
        bool within = gauge->is_least ? figure >= limit : figure <= limit;
        const char *culprit = within ? nullptr : counted->figures.culprit[bound->gauge];
        add_words(&lines,
                  format("%s: %s; %s at %s %s.%s", gauge->title, figure_text(figure),
                         within ? "the bound is" : "it must be", gauge->is_least ? "least" : "most",
                         figure_text(limit), culprit ? format(" Look at %s.", culprit) : ""),
                  nullptr);
        if (!within && !mark.cause)
            mark.cause = gauge->cause;
    }
    mark.message = build_tidy(&progress->entrant->build, joined(lines.at, "\n"));
    return mark.cause ? mark_from(progress, mark, counted, FAILED, mark.message) : mark;
}

static Mark mark_lesson(const Progress *progress, const Lesson *lesson) {
    Mark mark = {.name = format("%s: %s", progress->rung->name, lesson->name),
                 .part = "lesson",
                 .points = lesson->points};
    const Trial *counted = &progress->counted;
    mark = mark_if_right(progress, mark);
    if (mark.verdict != PASSED)
        return mark;
    // The figures hold even if a race spoils this run's values: that costs the safety points.
    if (counted->figures.known && counted->values != NEEDS_REVIEW)
        return judge_figures(progress, lesson, mark);

    // The same input was right a moment ago, so this is no plain mistake.
    mark.cause = "no counters";
    return mark_from(progress, mark, counted, NEEDS_REVIEW,
                     format("With --profile, the program left no profile that can be used.\n%s",
                            counted->message ? counted->message : ""));
}

static bool bounds_work(const Lesson *lesson) {
    for (size_t i = 0; i < lesson->bound_count; i++)
        if (lesson->bounds[i].gauge == WORK_AN_ITEM || lesson->bounds[i].gauge == THREAD_WORK)
            return true;
    return false;
}

// One cause costs one part. Waste that the figures show has cost a lesson already, and waste that
// they do not show costs the lesson that is about work.
static size_t lesson_for_waste(const RubricRung *rung, const Mark *lessons) {
    for (size_t i = 0; i < rung->lesson_count; i++)
        if (lessons[i].verdict == FAILED)
            return i;
    for (size_t i = 0; i < rung->lesson_count; i++)
        if (bounds_work(&rung->lessons[i]))
            return i;
    return 0;
}

// The simulator's hint is for an endless loop, which this is known not to be.
static const char *waste_text(const Trial *stopped) {
    return format("%s\n" HINT_START "It ends on shorter inputs. Make it do less for each item.",
                  stopped->busiest_line);
}

void mark_lessons(const Progress *progress, Marks *marks) {
    const RubricRung *rung = progress->rung;
    Mark *lessons = marks->at + marks->count;
    for (size_t i = 0; i < rung->lesson_count; i++)
        marks->at[marks->count++] = mark_lesson(progress, &rung->lessons[i]);

    const Trial *stopped = &progress->too_much_work;
    if (!stopped->input)
        return;
    Mark *lost = &lessons[lesson_for_waste(rung, lessons)];
    const char *message = waste_text(stopped);
    if (lost->verdict == FAILED && lost->where)
        message = format("%s\nOn %s:\n%s", message, lost->where, lost->message);
    lost->cause = stopped->cause;
    *lost = mark_from(progress, *lost, stopped, FAILED, message);
}
