#include "adjustments.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "deadline.h"
#include "store.h"

#define NAME "adjustments.csv"
#define OWN_COLUMNS "points automatic score extension_days days_late submitted roster_id reason"

enum { ID_AND_NAME = 2, MOST_POINTS = 100000 * 100, MOST_DAYS = 1000 * 100 };

static Words headings_of(const Class *class) {
    Words headings = {};
    add_words(&headings, "id", "name", nullptr);
    for (size_t i = 0; i < class->rubric.manual_count; i++)
        add_words(&headings, class->rubric.manual[i].name, nullptr);
    add_all(&headings, split(OWN_COLUMNS, " "));
    return headings;
}

static size_t times_among(Words words, const char *heading) {
    size_t times = 0;
    for (size_t i = 0; i < words.count; i++)
        times += same_heading(words.at[i], heading);
    return times;
}

// A misspelt heading would otherwise lose a whole column of points.
static bool check_headings(const Table *table, Words known, WbMessage *why) {
    Words given = table->rows->cells;
    for (size_t i = 0; i < given.count; i++) {
        const char *heading = given.at[i];
        if (*heading != '#' && times_among(known, heading) == 0)
            return wb_fail(why,
                           "%s: the heading \"%s\" is not one of: %s. Start a column of your "
                           "own with #",
                           table->path, heading, joined(known.at, ", "));
        if (*heading != '#' && times_among(given, heading) > 1)
            return wb_fail(why, "%s: two columns are headed \"%s\"", table->path, heading);
    }
    return true;
}

bool adjustments_read(Class *class, Table *table, WbMessage *why) {
    const char *path = out_path(class, NAME);
    Words known = headings_of(class);
    *table = (Table){};
    for (size_t i = 0; i < known.count; i++)
        if (times_among(known, known.at[i]) > 1)
            return wb_fail(why,
                           "rename the rubric's manual part \"%s\": " NAME
                           " has another column of that name",
                           known.at[i]);
    for (const char **kind = split("xlsx xls ods numbers", " "); *kind; kind++)
        if (access(format("%s.%s", stem_of(path), *kind), F_OK) == 0)
            return wb_fail(why,
                           "%s.%s would not be read; save it over " NAME
                           " as \"CSV UTF-8\", and move it away",
                           stem_of(path), *kind);
    if (access(path, F_OK) != 0)
        return true;
    if (!table_read(path, split("id", " "), table, why))
        return false;
    if (table->guessed_encoding)
        warn(class, NAME " is not UTF-8, and was read as Windows-1252; check its accents.");
    return check_headings(table, known, why);
}

typedef struct {
    const Table *table;
    const Row *row;
    WbMessage *why;
} Place;

static const char *text_under(const Place *place, const char *heading) {
    return cell(place->row, find_column(place->table, heading));
}

static bool read_number(const Place *place, const char *heading, int least, int most, int *number) {
    const char *text = text_under(place, heading);
    *number = UNSET;
    if (!*text || (read_hundredths(text, number) && least <= *number && *number <= most))
        return true;
    return wb_fail(place->why,
                   "%s:%zu: %s is \"%s\"; expected a number from %s to %s, with at "
                   "most two decimals",
                   place->table->path, place->row->line, heading, text, decimal(least),
                   decimal(most));
}

static bool read_submitted(const Place *place, const Deadline *deadline, time_t *time) {
    const char *text = text_under(place, "submitted");
    *time = read_time(text, deadline->offset);
    return !*text || *time ||
           wb_fail(place->why,
                   "%s:%zu: submitted is \"%s\"; write it as 2030-01-31T23:59, which "
                   "spreadsheets leave alone",
                   place->table->path, place->row->line, text);
}

static bool read_row(const Class *class, const Place *place, Adjustment *row) {
    const Rubric *rubric = &class->rubric;
    *row = (Adjustment){.manual = lasting(rubric->manual_count * sizeof(Points)),
                        .roster_id = text_under(place, "roster_id"),
                        .reason = printable_string(text_under(place, "reason")),
                        .line = place->row->line};
    for (size_t i = 0; i < rubric->manual_count; i++)
        if (!read_number(place, rubric->manual[i].name, 0, rubric->manual[i].points,
                         &row->manual[i]))
            return false;
    return read_number(place, "points", -MOST_POINTS, MOST_POINTS, &row->points) &&
           read_number(place, "automatic", 0, class->automatic_max, &row->automatic) &&
           read_number(place, "score", 0, MOST_POINTS, &row->score) &&
           read_number(place, "extension_days", 0, MOST_DAYS, &row->extension_days) &&
           read_number(place, "days_late", 0, MOST_DAYS, &row->days_late) &&
           read_submitted(place, &class->deadline, &row->submitted);
}

// Whether it has something under any heading that is not among these.
static bool has_more_than(const Place *place, const char *headings) {
    Words spared = {};
    add_all(&spared, split(headings, " "));
    for (size_t i = 0; i < place->row->cells.count; i++) {
        const char *heading = cell(place->table->rows, (int)i);
        if (*place->row->cells.at[i] && *heading != '#' && times_among(spared, heading) == 0)
            return true;
    }
    return false;
}

// An extension may come before the work does. Points for nobody are a mistake.
static bool allow_stranger(Class *class, const Place *place, const char *id) {
    bool mangled = fits("[0-9]*E+[0-9]*", id);
    const char *text =
        format("%s:%zu: no one student has the id \"%s\"%s", place->table->path, place->row->line,
               id, mangled ? "; the spreadsheet has rounded it, so format the column as text" : "");
    if (mangled || has_more_than(place, "id name extension_days reason"))
        return wb_fail(place->why, "%s", text);
    warn(class, format("%s.", text));
    return true;
}

// A spreadsheet saves 007 as 7. If 7 is somebody else, only a second row for 7 can show it.
static bool check_lookalike(const Class *class, const Place *place, const Student *student) {
    const Table *table = place->table;
    if (map_get(class->by_alias, loose_id(student->id)))
        return true;
    for (const Row *row = table->rows + 1; row < table->rows + table->count; row++)
        if (row != place->row && strcmp(cell(row, find_column(table, "id")), student->id) == 0)
            return wb_fail(place->why,
                           "%s: lines %zu and %zu both have the id %s, and another student's is "
                           "like it; put back any zeros, and format the column as text",
                           table->path, place->row->line, row->line, student->id);
    return true;
}

// One student's id may be another's number or login. Then the row's name must say who is meant.
static bool find_meant(const Class *class, const Place *place, const char *id, Student **meant) {
    const char *key = loose_id(id), *name = loose_id(text_under(place, "name"));
    *meant = student_called(class, id);
    if (!json_object_get(class->by_alias, key) || map_get(class->by_alias, key))
        return true;
    Words fitting = {};
    Student *named = nullptr;
    size_t namesakes = 0, by_other_keys = 0;
    EACH (student, class) {
        if (!has_word(student->aliases.at, key))
            continue;
        add_words(&fitting,
                  *student->name ? format("%s (%s)", student->id, student->name) : student->id,
                  nullptr);
        by_other_keys += strcmp(loose_id(student->id), key) != 0;
        if (*name && strcmp(loose_id(student->name), name) == 0)
            named = student, namesakes++;
    }
    if (namesakes == 1)
        *meant = named;
    return namesakes == 1 || (*meant && by_other_keys == 0) ||
           wb_fail(place->why, "%s:%zu: \"%s\" could be %s; give a login, or the `name` too",
                   place->table->path, place->row->line, id, joined(fitting.at, " or "));
}

static bool apply_row(Class *class, const Place *place, bool finally) {
    const char *id = text_under(place, "id");
    Student *student = nullptr;
    Adjustment adjustment;
    if (!read_row(class, place, &adjustment))
        return false;
    if (!finally && !*adjustment.roster_id)
        return true;
    if (!find_meant(class, place, id, &student))
        return false;
    if (!student)
        return !finally || allow_stranger(class, place, id);
    if (student->adjustment.line && student->adjustment.line != adjustment.line)
        return wb_fail(place->why, "%s: lines %zu and %zu both adjust %s; make them one",
                       place->table->path, student->adjustment.line, adjustment.line, student->id);
    student->adjustment = adjustment;
    return check_lookalike(class, place, student);
}

bool adjustments_apply(Class *class, const Table *table, bool finally, WbMessage *why) {
    EACH (student, class)
        student->adjustment = NO_ADJUSTMENT;
    for (size_t i = 1; i < table->count; i++) {
        Place place = {table, &table->rows[i], why};
        if (has_more_than(&place, "id name") && !apply_row(class, &place, finally))
            return false;
    }
    return true;
}

long long adjustments_saved_at(const Class *class) {
    return saved_at(out_path(class, NAME));
}

// Excel takes a file for UTF-8 only if it starts with the mark, which plain ASCII can do without.
bool adjustments_start(const Class *class, WbMessage *why) {
    const char *path = out_path(class, NAME);
    if (access(path, F_OK) == 0)
        return true;
    char *text = nullptr;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    if (!file)
        return wb_fail(why, "out of memory");
    Words row = headings_of(class);
    write_row(file, ',', row.at);
    for (size_t i = ID_AND_NAME; i < row.count; i++)
        row.at[i] = "";
    EACH (student, class) {
        row.at[0] = student->id;
        row.at[1] = student->name;
        write_row(file, ',', row.at);
    }
    fclose(file);
    const char *whole = format("%s%s", mbstowcs(nullptr, text, 0) == size ? "" : ORDER_MARK, text);
    free(text);
    const char *draft = write_draft(scratch_path(class, NAME), (Bytes){whole, strlen(whole)}, why);
    return draft && rename_file(draft, path, why);
}
