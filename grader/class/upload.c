#include "upload.h"

#include <math.h>
#include <string.h>

#include "publish.h"

// What the platform's highest grade stands for. If it is the rubric's total, it includes the manual
// parts whether they have been marked or not.
static Points whole_of(const Class *class, Points most) {
    Points total = class->automatic_max;
    for (size_t i = 0; i < class->rubric.manual_count; i++)
        total += class->rubric.manual[i].points;
    return most == total || class->max_score == 0 ? most : class->max_score;
}

// Where semicolons separate the cells, a spreadsheet would take 12.5 for a date.
static bool has_decimal_commas(const Roster *roster) {
    const char *mark = strpbrk(roster->most_text, ".,");
    return roster->platform != MOODLE && (mark ? *mark == ',' : roster->table.separator == ';');
}

static const char *grade_text(const Class *class, const Roster *roster, Points score) {
    Points most = roster->most;
    if (most > 0)
        score = (Points)lround((double)score * most / whole_of(class, most));
    if (most > 0 && score > most && roster->platform == MOODLE) // which would skip it
        score = most;
    return replace_all(decimal(score), ".", has_decimal_commas(roster) ? "," : ".");
}

// Moodle shows comments as HTML, so this holds only the kit's own words.
static const char *comment(const Class *class, const Standing *standing) {
    return format("%s: %s of %s%s%s.", class->options.exercise, decimal(standing->score),
                  decimal(class->max_score), *standing->faults ? "; " : "", standing->faults);
}

// An earlier run's comment, to which the instructor has added nothing. Moodle's editor wraps it.
static bool is_ours(const Class *class, const Standing *standing, const char *text) {
    const char *faults = joined(standing->faults_ever.at, "|");
    return fits(format("?(<p*([!>])>)%s: +([0-9.]) of +([0-9.])*(; @(%s)).?(</p>)",
                       class->options.exercise, faults),
                text);
}

static void fill_row(const Class *class, const Roster *roster, const Standing *standing,
                     const char **cells) {
    int comments = find_column(&roster->table, "Feedback comments");
    if (strcasecmp(cells[roster->grade], "EX") != 0) // excused
        cells[roster->grade] = grade_text(class, roster, standing->score);
    if (comments != NO_COLUMN && (!*cells[comments] || is_ours(class, standing, cells[comments])))
        cells[comments] = comment(class, standing);
}

static void write_upload(FILE *file, const Class *class, const void *subject) {
    const Roster *roster = subject;
    const Table *table = &roster->table;
    size_t columns = table->rows->cells.count;
    bool added = (size_t)roster->grade == columns;
    const char **cells = (const char **)lasting((columns + 2) * sizeof *cells);
    bool keeps_separator = roster->platform != MOODLE && table->separator == ';';
    fputs(table->has_order_mark ? ORDER_MARK : "", file);
    for (size_t i = 0; i < table->count; i++) {
        for (size_t k = 0; k < columns + added; k++)
            cells[k] = cell(&table->rows[i], (int)k);
        if (i == 0 && added)
            cells[columns] = grade_heading(class, roster);
        if (roster->students[i] && roster->students[i]->standing.score != UNSET)
            fill_row(class, roster, &roster->students[i]->standing, cells);
        write_row(file, keeps_separator ? ';' : ',', cells);
    }
}

static void warn_if_stale(Class *class, const Roster *roster) {
    enum { DAY = 24 * 60 * 60 * 1000 };
    int assignments = 0;
    for (size_t i = 0; i < roster->table.rows->cells.count; i++)
        assignments += is_assignment(roster, (int)i);
    if (assignments > 1 && clock_now() - saved_at(roster->table.path) > DAY)
        warn(class, "The roster is more than a day old. Uploading would put back the other "
                    "assignments' grades as they were then, so export it again.");
}

bool stage_upload(Class *class, Roster *roster, WbMessage *why) {
    Points most = roster->most;
    if (most > 0 && most != whole_of(class, most))
        warn(class, format("upload.csv is scaled from %s points to the roster's %s.",
                           decimal(class->max_score), decimal(most)));
    warn_if_stale(class, roster);
    return stage(class, "upload.csv", write_upload, roster, why);
}
