// What is kept about one student between runs: what was handed in, and what the grader said.
#ifndef CLASS_RECORD_H
#define CLASS_RECORD_H

#include "class.h"

// Null if there is none. The caller releases it. Its members:
//   files, file, claimed   the paths in SRC, the source that was graded, the id in its manifest
//   notes, doubt           for the student and the instructor; why the instructor must look
//   submitted, packed, marked_late                   as in a Choice
//   uploads, work, setup   fingerprints of all that was handed in, the source, and the rest
//   seen, earlier_seen     when this source first came, and the one that it replaced, if any
//   earlier_faults         an object whose keys are the faults of all earlier gradings
//   report, result         what the grader printed, and its JSON
json_t *record_load(const Class *class, const Student *student);

// The result's summary of the exercise, or null if the grader gave none.
const json_t *record_summary(const json_t *record);

// Whether the student's files in SRC are those that the record was made from.
bool record_is_current(const Student *student, const json_t *record);

typedef enum { RECORD_KEPT, RECORD_GRADED, RECORD_FAILED } Update;

// Unpacks the student's work, and grades it unless the record already answers for it. It holds
// all of that work in memory, so it is called in a process of its own.
Update record_update(const Class *class, const Student *student, unsigned threads, WbMessage *why);

// Replaces the record with one that only asks for review.
bool record_doubt(const Class *class, const Student *student, const char *doubt, WbMessage *why);

#endif
