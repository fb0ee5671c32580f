#include "roster.h"

#include <ctype.h>
#include <string.h>

#include "matching.h"

const char *roster_id(const Roster *roster, size_t row) {
    const char *id = cell(&roster->table.rows[row], roster->id);
    return roster->platform == MOODLE ? id + strcspn(id, "0123456789") : id;
}

const char *grade_heading(const Class *class, const Roster *roster) {
    const char *heading = cell(roster->table.rows, roster->grade);
    return *heading ? heading : class->options.exercise;
}

bool is_assignment(const Roster *roster, int column) {
    return roster->platform == CANVAS && fits("* \\(+([0-9])\\)", cell(roster->table.rows, column));
}

// In any language, each row of a worksheet starts with one word, the same for all, and a number.
// So may the logins of any table, which is why it takes Moodle's download to believe that.
static bool is_worksheet(const Class *class, const Table *table) {
    if (find_column(table, "Identifier") == 0)
        return true;
    if (class->platform != MOODLE)
        return false;
    const char *first = table->count > 1 ? cell(&table->rows[1], 0) : "";
    size_t word = strcspn(first, "0123456789");
    for (size_t i = 1; i < table->count; i++) {
        const char *id = cell(&table->rows[i], 0);
        if (strncmp(id, first, word) != 0 || !fits("+([0-9])", id + word))
            return false;
    }
    return word > 3 && (class->options.column || first[word - 1] == ' ');
}

// "MP5: Large scan", "mp 5" and "MP-05" all name mp5, and "MP50" does not.
static bool names_exercise(const char *heading, const char *exercise) {
    int letters = (int)strcspn(exercise, "0123456789");
    const char *apart = exercise[letters] ? "*([-_ #0])" : "";
    return fits(format("?(*[![:alnum:]])%.*s%s%s?([![:alnum:].]*|.[![:digit:]]*)", letters,
                       exercise, apart, exercise + letters),
                heading);
}

// Such as "Midterm (MP1-MP5)", which names the exercise and is not it.
static bool names_more(const char *heading, const char *exercise) {
    int letters = (int)strcspn(exercise, "0123456789");
    const char *numbered = format("%.*s*([-_ #])[0-9]", letters, exercise);
    return fits(format("*%s*%s*", numbered, numbered), heading) ||
           fits("?(*[![:alpha:]])@(midterm|exam|quiz)?([![:alpha:]]*)", heading);
}

// COLUMN may leave out the number that Canvas adds.
static bool is_wanted(const Class *class, const Roster *roster, int column) {
    const char *heading = cell(roster->table.rows, column), *given = class->options.column;
    bool numbered = is_assignment(roster, column);
    const char *title =
        numbered ? format("%.*s", (int)(strrchr(heading, '(') - heading - 1), heading) : heading;
    if (given)
        return same_heading(heading, given) || same_heading(title, given);
    if (roster->platform == MOODLE)
        return same_heading(heading, "Grade");
    return (numbered || roster->platform == PLAIN) &&
           ((names_exercise(title, class->options.exercise) &&
             !names_more(title, class->options.exercise)) ||
            same_heading(title, class->rubric.title));
}

// Marks in the wrong column would replace another assignment's, so nothing is guessed.
static bool find_grade_column(const Class *class, Roster *roster, WbMessage *why) {
    Words headings = roster->table.rows->cells, choices = {}, found = {};
    roster->grade = (int)headings.count;
    for (int i = 0; i < (int)headings.count; i++) {
        const char *quoted = format("\"%s\"", headings.at[i]);
        if (roster->platform != CANVAS || is_assignment(roster, i))
            add_words(&choices, quoted, nullptr);
        if (is_wanted(class, roster, i)) {
            add_words(&found, quoted, nullptr);
            roster->grade = i;
        }
    }
    if (found.count == 1 || (!found.count && roster->platform == PLAIN && !class->options.column))
        return true;
    if (choices.count == 0)
        return wb_fail(why, "%s has no assignment; create it in Canvas, and export again",
                       roster->table.path);
    return wb_fail(why, "%s: cannot tell which column is for %s; add COLUMN= with one of: %s",
                   roster->table.path, class->options.exercise,
                   joined(found.count ? found.at : choices.at, ", "));
}

// Canvas's rows about the assignments have no id. Moodle's highest grade follows the grade.
static void find_highest_grade(Roster *roster) {
    const Table *table = &roster->table;
    for (; roster->platform == CANVAS && roster->first < table->count &&
           !*roster_id(roster, roster->first);
         roster->first++) {
        const char *text = cell(&table->rows[roster->first], roster->grade);
        if (isdigit((unsigned char)*text))
            roster->most_text = text;
    }
    int column = find_column(table, "Maximum Grade");
    if (roster->platform == MOODLE && table->count > 1)
        roster->most_text = cell(&table->rows[1], column == NO_COLUMN ? roster->grade + 1 : column);
}

static bool identify(const Class *class, Roster *roster, WbMessage *why) {
    const Table *table = &roster->table;
    roster->id = NO_COLUMN;
    for (const char *const *heading = ID_HEADINGS; *heading && roster->id == NO_COLUMN; heading++)
        roster->id = find_column(table, *heading);
    if (fits("@(Student|LastName)", cell(table->rows, 0)) &&
        find_column(table, "ID") != NO_COLUMN) {
        roster->platform = CANVAS;
        roster->id = find_column(table, "ID");
    } else if (is_worksheet(class, table)) {
        roster->platform = MOODLE;
        roster->id = 0;
    }
    if (roster->id == NO_COLUMN)
        return wb_fail(why, "%s has no column of ids or addresses", table->path);
    if (roster->platform == MOODLE && find_column(table, "Scale") != NO_COLUMN)
        return wb_fail(why, "%s is graded on a scale; set the assignment to points", table->path);
    if (class->platform == MOODLE && roster->platform != MOODLE)
        return wb_fail(why,
                       "%s is not the assignment's grading worksheet, the only export that has "
                       "the ids in Moodle's download",
                       table->path);
    return true;
}

bool roster_read(Class *class, Roster *roster, WbMessage *why) {
    const char *path = class->options.roster;
    Words headings = {};
    add_all(&headings, ID_HEADINGS);
    add_words(&headings, "Identifier", class->options.column, nullptr);
    *roster = (Roster){.most_text = "", .first = 1};
    WbMessage cause;
    if (!table_read(path, headings.at, &roster->table, &cause))
        return wb_fail(why, "%s%s", cause.text,
                       !is_file(path) ? "; give ROSTER again, or ROSTER=none"
                       : strstr(cause.text, "headings")
                           ? ". For a worksheet in another language, add COLUMN= with its \"Grade\""
                           : "");
    if (roster->table.guessed_encoding)
        warn(class, format("%s is not UTF-8, and was read as Windows-1252.", path));
    if (!identify(class, roster, why) || !find_grade_column(class, roster, why))
        return false;
    find_highest_grade(roster);
    if (!read_hundredths(roster->most_text, &roster->most) && roster->platform == CANVAS &&
        *roster->most_text)
        return wb_fail(why, "%s: write the points possible, %s, with no mark between thousands",
                       path, roster->most_text);
    return true;
}
