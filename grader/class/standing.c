#include "standing.h"

#include <math.h>
#include <string.h>

#include "adjustments.h"
#include "deadline.h"
#include "record.h"

const char *status_text(Status status) {
    static const char *const TEXTS[] = {"graded", "incomplete", "needs review", "not graded yet",
                                        "absent"};
    return TEXTS[status];
}

static Points points_at(const json_t *object, const char *key) {
    return (Points)lround(100 * json_number_value(json_object_get(object, key)));
}

static int unless_unset(int number, int otherwise) {
    return number == UNSET ? otherwise : number;
}

// Why the record's points cannot be taken as they are, or null.
static const char *doubt_in(const json_t *record) {
    const json_t *summary = record_summary(record);
    if (*text_at(record, "doubt"))
        return format("%s", text_at(record, "doubt"));
    if (!summary)
        return "The grader did not finish.";
    if (json_is_false(json_object_get(summary, "needs_review")))
        return nullptr;
    if (points_at(summary, "in_review") == 0)
        return format("The grader gives %s points, but asks for a look.",
                      decimal(points_at(summary, "earned")));
    return format("%s points are earned, and the grader could not decide %s.",
                  decimal(points_at(summary, "earned")), decimal(points_at(summary, "in_review")));
}

const char *automatic_text(const json_t *record) {
    const json_t *summary = record_summary(record);
    if (doubt_in(record))
        return status_text(IN_REVIEW);
    return format("%s of %s", decimal(points_at(summary, "earned")),
                  decimal(points_at(summary, "max_score")));
}

Points manual_points(const Student *student, size_t part) {
    return student->adjustment.manual ? student->adjustment.manual[part] : UNSET;
}

// Only the instructor's and the platform's clocks cost points. Canvas's downloads say "late" and
// not when, and a student's own clock may be wrong, so those only ask the instructor.
static void find_lateness(const Class *class, const Student *student, const json_t *record,
                          Standing *standing) {
    const Deadline *deadline = &class->deadline;
    const Adjustment *adjustment = &student->adjustment;
    int extension = unless_unset(adjustment->extension_days, 0);
    time_t packed = whole_at(record, "packed"), by_platform = whole_at(record, "submitted");
    bool is_roster_stale =
        student->submitted && saved_at(class->options.roster) <= whole_at(record, "earlier_seen");
    standing->submitted = adjustment->submitted ? adjustment->submitted
                          : by_platform         ? by_platform
                          : is_roster_stale     ? 0
                                                : student->submitted;
    const char *sign = nullptr;
    if (!deadline->due || (!record && standing->automatic == UNSET))
        return;
    if (adjustment->days_late != UNSET) {
        int days = adjustment->days_late - extension;
        standing->days_late = days > 0 ? (days + 99) / 100 : 0;
    } else if (standing->submitted) {
        standing->days_late = days_late(deadline, standing->submitted, extension);
    } else if (is_roster_stale) {
        sign = "The work has changed since the worksheet was exported";
    } else if (json_is_true(json_object_get(record, "marked_late"))) {
        sign = "Canvas marks it late";
    } else if (student->platform == CANVAS) {
        standing->days_late = 0;
    } else if (packed && days_late(deadline, packed, extension) > 0) {
        sign = format("By the student's clock it was packed at %s", time_text(deadline, packed));
    }
    if (sign && deadline->percent_a_day > 0 && !standing->doubt)
        standing->doubt = format("%s, and the time of handing in is not known.", sign);
    if (student->has_extension && standing->days_late > 0 && deadline->percent_a_day > 0 &&
        adjustment->extension_days == UNSET && adjustment->days_late == UNSET && !standing->doubt)
        standing->doubt = "It is late, but Moodle shows an extension; give `extension_days`.";
}

static void add_up(const Class *class, const Student *student, Standing *standing) {
    Points earned = standing->automatic;
    for (size_t i = 0; i < class->rubric.manual_count; i++) {
        earned += unless_unset(manual_points(student, i), 0);
        if (class->manual_counts[i] && manual_points(student, i) == UNSET)
            standing->status = INCOMPLETE;
    }
    standing->penalty =
        late_penalty(&class->deadline, unless_unset(standing->days_late, 0), earned);
    Points score = earned - standing->penalty + unless_unset(student->adjustment.points, 0);
    standing->score = score > 0 ? score : 0;
}

static Words faults_in(const json_t *record) {
    const json_t *faults = json_object_get(record_summary(record), "faults");
    Words words = {};
    for (size_t i = 0; i < json_array_size(faults); i++)
        add_words(&words, json_string_value(json_array_get(faults, i)), nullptr);
    return words;
}

static Words faults_ever_in(const json_t *record) {
    Words words = faults_in(record);
    const char *fault = nullptr;
    json_t *value = nullptr;
    json_object_foreach(json_object_get(record, "earlier_faults"), fault, value) {
        add_words(&words, fault, nullptr);
    }
    for (size_t i = 0; i < words.count; i++)
        words.at[i] = format("%s", words.at[i]); // to outlive the record
    return words;
}

static Standing standing_of(const Class *class, const Student *student, const json_t *record) {
    const Adjustment *adjustment = &student->adjustment;
    Standing standing = {.score = UNSET,
                         .automatic = adjustment->automatic,
                         .days_late = UNSET,
                         .faults = joined(faults_in(record).at, "; "),
                         .faults_ever = faults_ever_in(record),
                         .work = format("%.16s", text_at(record, "work")),
                         .setup = format("%s", text_at(record, "setup"))};
    if (record && standing.automatic == UNSET && !(standing.doubt = doubt_in(record)))
        standing.automatic = points_at(record_summary(record), "earned");
    find_lateness(class, student, record, &standing);
    if (adjustment->score != UNSET) {
        standing.score = adjustment->score;
        standing.doubt = nullptr;
    } else if (standing.doubt) {
        standing.status = IN_REVIEW;
    } else if (standing.automatic == UNSET) {
        standing.status = student->absent ? ABSENT : NOT_RUN;
    } else {
        add_up(class, student, &standing);
    }
    return standing;
}

static bool has_points(const Class *class, const Student *student) {
    for (size_t i = 0; i < class->rubric.manual_count; i++)
        if (manual_points(student, i) != UNSET)
            return true;
    return student->adjustment.points != UNSET;
}

static void warn_of_idle_adjustments(Class *class) {
    Words absent = {}, late = {};
    EACH (student, class) {
        const Adjustment *adjustment = &student->adjustment;
        if (student->standing.status == ABSENT && has_points(class, student))
            add_words(&absent, student->id, nullptr);
        if (!class->deadline.due && (adjustment->days_late > 0 || adjustment->submitted))
            add_words(&late, student->id, nullptr);
    }
    if (absent.count > 0)
        warn(class, format("Absent, so your points count only once you give `automatic` too: %s.",
                           some_students(absent)));
    if (late.count > 0)
        warn(class, format("The rubric has no deadline, so your times cost nothing: %s.",
                           some_students(late)));
}

static void warn_of_gaps(Class *class) {
    Words stale = {}, untimed = {};
    EACH (student, class) {
        const Standing *standing = &student->standing;
        if (*standing->setup && strcmp(standing->setup, class->setup) != 0)
            add_words(&stale, student->id, nullptr);
        if (class->deadline.due && standing->days_late == UNSET && !student->absent &&
            standing->score != UNSET && student->adjustment.score == UNSET)
            add_words(&untimed, student->id, nullptr);
    }
    if (stale.count > 0)
        warn(class, format("Last graded with another rubric, seed or kit: %s. Run again without "
                           "ONLY.",
                           some_students(stale)));
    if (untimed.count > 0)
        warn(class, format("No time of handing in, and so no late penalty: %s. %s in "
                           "adjustments.csv.",
                           some_students(untimed),
                           class->platform == MOODLE
                               ? "Give the worksheet, in English, as ROSTER, or fill in `submitted`"
                               : "Fill in `submitted` or `days_late`"));
}

// The instructor's word stands, but it was given for other work.
static bool outlives_its_work(const Class *class, const Student *student, const json_t *record) {
    return (student->adjustment.automatic != UNSET || student->adjustment.score != UNSET) &&
           whole_at(record, "earlier_seen") &&
           adjustments_saved_at(class) <= whole_at(record, "seen");
}

// A manual part counts from when the first student has points for it.
void find_standings(Class *class) {
    const Rubric *rubric = &class->rubric;
    class->manual_counts = lasting(rubric->manual_count * sizeof(bool));
    class->max_score = class->automatic_max;
    for (size_t i = 0; i < rubric->manual_count; i++) {
        EACH (student, class)
            class->manual_counts[i] |= manual_points(student, i) != UNSET;
        class->max_score += class->manual_counts[i] ? rubric->manual[i].points : 0;
    }
    Words overridden = {}, changed = {};
    EACH (student, class) {
        json_t *record = record_load(class, student);
        student->standing = standing_of(class, student, record);
        if (outlives_its_work(class, student, record))
            add_words(&overridden, student->id, nullptr);
        if (class->options.only && record && !record_is_current(student, record))
            add_words(&changed, student->id, nullptr);
        json_decref(record);
    }
    if (overridden.count > 0)
        warn(class, format("New work has come since you gave `automatic` or `score`, which still "
                           "stands: %s.",
                           some_students(overridden)));
    if (changed.count > 0)
        warn(class, format("Changed since it was graded: %s. Run again without ONLY.",
                           some_students(changed)));
    warn_of_gaps(class);
    warn_of_idle_adjustments(class);
}
