#include "matching.h"

#include <string.h>

#include "deadline.h"

const char *const ID_HEADINGS[] = {"SIS Login ID", "Username",  "Login", "SIS User ID",
                                   "SID",          "ID number", "ID",    "Email address",
                                   "Email",        nullptr};

typedef struct {
    Class *class;
    Roster *roster;
    json_t *by_id, *by_key; // rows, by the platform's own id and by any other
    json_t *by_cell;        // for Moodle, some row that holds this `bare_name`
    bool *disputed;         // for each row, whether two students claim it
} Matcher;

static const char *text_under(const Roster *roster, size_t row, const char *heading) {
    return cell(&roster->table.rows[row], find_column(&roster->table, heading));
}

// A login is often the start of an address.
static Words keys_of(const Roster *roster, size_t row) {
    Words keys = {};
    add_words(&keys, roster_id(roster, row), nullptr);
    for (const char *const *heading = ID_HEADINGS; *heading; heading++) {
        const char *key = text_under(roster, row, *heading);
        if (*key)
            add_words(&keys, key, nullptr);
        if (strchr(key, '@'))
            add_words(&keys, format("%.*s", (int)strcspn(key, "@"), key), nullptr);
    }
    return keys;
}

// Without the punctuation that Moodle takes out of the names of files.
static const char *bare_name(const char *name) {
    return joined(split(name, " _&<>\"`|':\\/"), "");
}

static bool index_rows(Matcher *matcher, WbMessage *why) {
    const Roster *roster = matcher->roster;
    for (size_t i = roster->first; i < roster->table.count; i++) {
        const Row *row = &roster->table.rows[i];
        Words keys = keys_of(roster, i);
        map_put_unique(matcher->by_id, loose_id(roster_id(roster, i)), row);
        for (size_t k = 0; roster->platform == MOODLE && k < row->cells.count; k++)
            map_put(matcher->by_cell, bare_name(row->cells.at[k]), row);
        for (size_t k = 0; k < keys.count; k++) {
            if (fits("[0-9][.,]*[0-9]E+[0-9]*", keys.at[k]))
                return wb_fail(why,
                               "%s:%zu: a spreadsheet has rounded an id to %s; use the export "
                               "as it came",
                               roster->table.path, row->line, keys.at[k]);
            if (*keys.at[k])
                map_put_unique(matcher->by_key, loose_id(keys.at[k]), row);
        }
    }
    return true;
}

// The instructor's word beats a platform's id, and that beats a name that a student chose.
static int strength_of(const Student *claimant) {
    if (!claimant)
        return 0;
    return *claimant->adjustment.roster_id ? 3 : claimant->platform != PLAIN ? 2 : 1;
}

static void claim_row(Matcher *matcher, const Row *row, Student *student) {
    size_t index = (size_t)(row - matcher->roster->table.rows);
    Student **owner = &matcher->roster->students[index];
    int rank = strength_of(student), other = strength_of(*owner);
    if (rank == other && *owner != student) {
        matcher->disputed[index] = true;
        warn(matcher->class,
             format("%s and %s are both line %zu of the roster. Give the one that counts a "
                    "`roster_id` in adjustments.csv.",
                    (*owner)->id, student->id, row->line));
    } else if (rank > other) {
        matcher->disputed[index] = false;
        *owner = student;
    }
}

static bool claim_as_told(Matcher *matcher, Student *student, WbMessage *why) {
    for (const char **id = split(student->adjustment.roster_id, " ,;"); *id; id++) {
        const Row *row = map_get(matcher->by_id, loose_id(*id));
        if (!row && !(row = map_get(matcher->by_key, loose_id(*id))))
            return wb_fail(why, "adjustments.csv:%zu: no one row of the roster has the id \"%s\"",
                           student->adjustment.line, *id);
        claim_row(matcher, row, student);
    }
    return true;
}

static const char *name_in(const Roster *roster, size_t row) {
    for (const char **heading = split("Student,Full name,Name", ","); *heading; heading++)
        if (*text_under(roster, row, *heading))
            return text_under(roster, row, *heading);
    const char *gap = roster->platform == CANVAS ? "" : " ";
    const char *first = text_under(roster, row, format("First%sname", gap));
    return *first ? format("%s %s", first, text_under(roster, row, format("Last%sname", gap))) : "";
}

static bool has_cell(const Row *row, const char *bare) {
    for (size_t i = 0; i < row->cells.count; i++)
        if (strcmp(bare_name(row->cells.at[i]), bare) == 0)
            return true;
    return false;
}

// A group's number may be some participant's too, so there the number alone proves nothing. In any
// language, a group's name stands in its members' rows.
static bool may_be_a_group(const Matcher *matcher, const Row *row, const Student *student) {
    const Table *table = &matcher->roster->table;
    const char *name = bare_name(student->name);
    if (find_column(table, "Group") != NO_COLUMN)
        return !strstr(name, bare_name(cell(row, find_column(table, "Full name"))));
    return *name && map_get(matcher->by_cell, name) && !has_cell(row, name);
}

// A table that is not Canvas's may number the students in its own way, so a name must bear it out.
static bool may_be_anothers_number(const Roster *roster, const Row *row, const Student *student) {
    const char *name = name_in(roster, (size_t)(row - roster->table.rows));
    if (!*name)
        return !same_heading(cell(roster->table.rows, roster->id), "ID");
    for (const char **word = split(name, " ,.'-"); *word; word++)
        if (strlen(*word) > 1 && strcasestr(student->name, *word))
            return false;
    return true;
}

static bool is_doubtful(const Matcher *matcher, const Row *row, const Student *student) {
    const Roster *roster = matcher->roster;
    if (student->platform == MOODLE)
        return may_be_a_group(matcher, row, student);
    return student->platform == CANVAS && roster->platform == PLAIN &&
           may_be_anothers_number(roster, row, student);
}

// The id in a download means something only to the platform that gave it.
static const Row *row_of(const Matcher *matcher, const Student *student) {
    if (student->platform == CANVAS || student->platform == MOODLE)
        return student->platform == matcher->roster->platform || !matcher->roster->platform
                   ? map_get(matcher->by_id, loose_id(student->id))
                   : nullptr;
    const Row *by_email = map_get(matcher->by_key, loose_id(student->email));
    return by_email ? by_email : map_get(matcher->by_key, loose_id(student->id));
}

// Moodle names a group's work after the group.
static void claim_groups(Matcher *matcher) {
    const Roster *roster = matcher->roster;
    json_t *by_name = json_object();
    EACH (student, matcher->class)
        if (student->platform == MOODLE && *bare_name(student->name) &&
            !*student->adjustment.roster_id)
            map_put_unique(by_name, bare_name(student->name), student);
    for (size_t i = roster->first; i < roster->table.count; i++) {
        Student *group = map_get(by_name, bare_name(text_under(roster, i, "Group")));
        if (group) {
            claim_row(matcher, &roster->table.rows[i], group);
            group->on_roster = true; // so it keeps its name, and claims no row by its number
        }
    }
    json_decref(by_name);
}

// Under the id that the student's work would have had, or else any that will outlast a new export.
static Student *enrol_absent(Class *class, const Roster *roster, size_t row) {
    Words keys = keys_of(roster, row);
    const char **id = nullptr;
    size_t first = class->platform != roster->platform && keys.count > 1;
    add_words(&keys, name_in(roster, row), format("roster-line-%zu", roster->table.rows[row].line),
              nullptr);
    for (id = keys.at + first; id[1] && (!**id || find_student(class, *id)); id++)
        continue;
    Student *student = enrol(class, one_line(*id));
    student->absent = true;
    return student;
}

static void settle_row(Matcher *matcher, size_t row) {
    Class *class = matcher->class;
    const Roster *roster = matcher->roster;
    Student *student = roster->students[row];
    if (matcher->disputed[row]) {
        roster->students[row] = nullptr;
        return;
    }
    if (!student)
        student = roster->students[row] = enrol_absent(class, roster, row);
    if (*name_in(roster, row) && !student->on_roster)
        student->name = one_line(name_in(roster, row));
    student->on_roster = true;
    if (class->platform == MOODLE)
        student->submitted = read_time(text_under(roster, row, "Last modified (submission)"),
                                       class->deadline.offset);
    student->has_extension = strstr(text_under(roster, row, "Status"), "Extension granted");
    Words keys = keys_of(roster, row);
    for (size_t i = 0; i < keys.count; i++)
        add_alias(class, keys.at[i], student);
}

static bool claim_rows(Matcher *matcher, WbMessage *why) {
    claim_groups(matcher);
    EACH (student, matcher->class) {
        const Row *row = student->on_roster ? nullptr : row_of(matcher, student);
        if (row && !*student->adjustment.roster_id && !is_doubtful(matcher, row, student))
            claim_row(matcher, row, student);
        if (!claim_as_told(matcher, student, why))
            return false;
    }
    return true;
}

bool match_roster(Class *class, Roster *roster, WbMessage *why) {
    size_t rows = roster->table.count;
    Matcher matcher = {class,         roster,        json_object(),
                       json_object(), json_object(), lasting(rows * sizeof(bool))};
    roster->students = (Student **)lasting(rows * sizeof(Student *));
    bool matched = index_rows(&matcher, why) && claim_rows(&matcher, why);
    for (size_t i = roster->first; matched && i < rows; i++)
        settle_row(&matcher, i);
    json_decref(matcher.by_id);
    json_decref(matcher.by_key);
    json_decref(matcher.by_cell);
    return matched;
}
