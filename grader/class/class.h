// What the steps of `make class` share. Only a few words a student stay in memory: files and
// reports are on disk, and are read one student at a time.
#ifndef CLASS_CLASS_H
#define CLASS_CLASS_H

#include <time.h>

#include <jansson.h>

#include "grader/rubric.h"
#include "grader/sandbox.h"
#include "util/files.h"
#include "util/text.h"

typedef enum { PLAIN, CANVAS, MOODLE, GRADESCOPE } Platform;

// A file in SRC.
typedef struct {
    const char *path;    // within SRC, as one printable line; an empty folder's ends in a slash
    const char *file;    // where its bytes are, or null
    const char *trouble; // why it cannot be read, or null
    time_t changed;
} Entry;

// A file as part of one student's work.
typedef struct Upload {
    const Entry *entry;
    const char *name;    // its path within the attempt
    const char *attempt; // the same for loose files that were handed in together
    long long order;     // the platform's; later is larger, and 0 is unknown
    time_t submitted;    // by the platform's clock, or 0
    bool marked_late;
    struct Upload *next;
} Upload;

// One row of adjustments.csv. A number that was left blank is UNSET.
enum { UNSET = -2000000000 };
typedef struct {
    Points *manual; // one for each of the rubric's manual parts
    Points automatic, points, score;
    int extension_days, days_late; // in hundredths, like points
    time_t submitted;
    const char *roster_id, *reason;
    size_t line; // 0 if the student has no row
} Adjustment;

#define NO_ADJUSTMENT ((Adjustment){nullptr, UNSET, UNSET, UNSET, UNSET, UNSET, 0, "", "", 0})

typedef enum { GRADED, INCOMPLETE, IN_REVIEW, NOT_RUN, ABSENT, STATUS_COUNT } Status;

// How a student's score comes about.
typedef struct {
    Status status;
    Points score, automatic; // UNSET while unknown, and so never a zero
    Points penalty;
    int days_late;     // UNSET if there is no deadline, or no time to hold against it
    time_t submitted;  // 0 if unknown
    const char *doubt; // why it is in review
    const char *faults;
    Words faults_ever;        // those of this grading and of all earlier ones
    const char *work, *setup; // the fingerprints that it was graded with
} Standing;

typedef struct Student {
    const char *id, *name, *email;
    const char *slug; // the id as a file's name
    Words aliases;    // every `loose_id` that fits this student
    Platform platform;
    Upload *uploads;
    bool absent;                // known only from the roster
    const struct Student *mate; // in a group, the member whose record is this one's too
    time_t submitted;           // from the roster, or 0
    bool has_extension;         // the roster says so
    bool on_roster;
    Adjustment adjustment;
    Standing standing;
} Student;

typedef struct {
    time_t due;  // 0 if there is no deadline
    long offset; // of the deadline's time zone, in which times that name none are read
    int percent_a_day, most_percent, grace_minutes; // percentages are in hundredths
} Deadline;

// Each is null if it was not given.
typedef struct {
    const char *exercise, *source, *out, *only, *roster, *column;
    const char *rubrics, *seed, *secret, *isolation, *jobs, *gpu;
    const char *grader, *work, *solutions;
} Options;

typedef struct {
    Options options;
    Rubric rubric;
    Deadline deadline;
    Sandbox sandbox;
    const char *setup; // a fingerprint of all that decides a mark, apart from the submission
    const char *work;  // where the graders build and run

    Platform platform;
    Student **students;
    size_t count, room;
    json_t *by_id;
    json_t *by_alias; // by `loose_id` of any id or address; null where that fits two students

    bool *manual_counts; // for each manual part, whether anybody has points for it yet
    Points automatic_max, max_score;
    Words skipped;  // pairs: the path of a file that is nobody's work, and why
    Words warnings; // for the instructor
    Words staged;   // the results that are ready to be published
} Class;

#define EACH(student, class)                                                              \
    for (Student **student##_at = (class)->students, *student;                            \
         student##_at != (class)->students + (class)->count && (student = *student##_at); \
         student##_at++)

Student *find_student(const Class *class, const char *id);

// Finds the student, or adds a new one.
Student *enrol(Class *class, const char *id);
void sort_students(Class *class);

// Finds a student by what a person would type: an id, a login or an address, in either case.
Student *student_called(const Class *class, const char *text);
void add_alias(Class *class, const char *alias, Student *student);

// The time, and when a file was last saved (0 if there is none), in milliseconds.
long long clock_now();
long long saved_at(const char *path);

void warn(Class *class, const char *text);

// Such as "3 students (s1, s2, s3)", with only the first few of many.
const char *some_students(Words ids);

// A JSON object serves as a table from text to a pointer.
void map_put(json_t *map, const char *key, const void *value);
void *map_get(const json_t *map, const char *key);

// A key that is put twice, for different values, then has none.
void map_put_unique(json_t *map, const char *key, const void *value);

// The member's text, or ""; and its number, or 0.
const char *text_at(const json_t *object, const char *key);
long long whole_at(const json_t *object, const char *key);

// Whether the text fits a pattern of the shell, with @(a|b) and its kin, in either case.
bool fits(const char *pattern, const char *text);

// With bytes that are not printable as %XX, so that different names stay different.
const char *one_line(const char *name);

// An id as people retype it and spreadsheets save it: in lower case, with no leading zeros.
const char *loose_id(const char *id);

// Hundredths as "12.5", and UNSET as "".
const char *decimal(int hundredths);

#endif
