// OUT/adjustments.csv holds the instructor's points, extensions and reasons. It is written once,
// with a blank row a student, and from then on only read.
#ifndef CLASS_ADJUSTMENTS_H
#define CLASS_ADJUSTMENTS_H

#include "table.h"

// A missing file gives a table with no rows.
bool adjustments_read(Class *class, Table *table, WbMessage *why);

// Gives each row to its student. The rows say who is who on the roster, and the roster adds the
// absent, so this is done before the roster is matched and again, `finally`, after.
bool adjustments_apply(Class *class, const Table *table, bool finally, WbMessage *why);

bool adjustments_start(const Class *class, WbMessage *why);

long long adjustments_saved_at(const Class *class);

#endif
