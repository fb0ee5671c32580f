#include "names.h"

#include <ctype.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

enum { WHOLE, FIRST, SECOND, THIRD, GROUPS };

// Compiled when it is first used.
typedef struct {
    const char *text;
    bool compiled;
    regex_t program;
} Regex;

static bool match(Regex *pattern, const char *text, regmatch_t *groups) {
    if (!pattern->compiled)
        pattern->compiled =
            regcomp(&pattern->program, pattern->text, REG_EXTENDED | REG_ICASE) == 0;
    return pattern->compiled && regexec(&pattern->program, text, GROUPS, groups, 0) == 0;
}

static const char *piece(const char *text, regoff_t start, regoff_t end) {
    return format("%.*s", (int)(end - start), text + start);
}

// Fills in what the three platforms share. The id is the second group, and the name stands between
// the last slash and the match.
static bool find_label(Regex *pattern, const char *path, regmatch_t *groups, Label *label) {
    if (!match(pattern, path, groups))
        return false;
    regoff_t start = 0;
    *label = (Label){.id = piece(path, groups[SECOND].rm_so, groups[SECOND].rm_eo),
                     .rest = path + groups[WHOLE].rm_eo};
    for (regoff_t at = 0; at < groups[SECOND].rm_so; at++)
        if (path[at] == '/')
            label->depth++, start = at + 1;
    label->name = start < groups[WHOLE].rm_so ? piece(path, start, groups[WHOLE].rm_so) : "";
    return true;
}

#define ATTACHMENT "([0-9]+_|text\\.html$|link\\.html$)"

// The same text with 2030-01-31 for each 2030_01_31, which would pass for an id and an attachment.
static const char *with_plain_dates(const char *path) {
    static Regex date = {.text = "(^|[^0-9])(20[0-9]{2})_([01][0-9])_[0-3][0-9]($|[^0-9])"};
    char *copy = format("%s", path);
    for (regmatch_t groups[GROUPS]; match(&date, copy, groups);) {
        copy[groups[SECOND].rm_eo] = copy[groups[THIRD].rm_eo] = '-';
    }
    return copy;
}

// A name may end in a small number, as in group_1_4711_9001_mp5.cu, so long ids are tried first.
static bool read_canvas(const char *path, Label *label) {
    static Regex patterns[] = {{.text = "(\\<LATE_|\\<)anon_([[:alnum:]]+)_" ATTACHMENT},
                               {.text = "_(LATE_)?([0-9]{3,})_" ATTACHMENT},
                               {.text = "_(LATE_)?([0-9]+)_" ATTACHMENT}};
    regmatch_t groups[GROUPS];
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++) {
        if (!find_label(&patterns[i], path, groups, label) || (i == 0 && *label->name))
            continue;
        if (i > 0 && !label->name[strspn(label->name, "0123456789_")])
            return false; // a date, as in 31_01_2030_s1.cu
        label->marked_late = groups[FIRST].rm_eo > groups[FIRST].rm_so;
        label->order = strtoll(path + groups[THIRD].rm_so, nullptr, 10);
        if (!isdigit((unsigned char)path[groups[THIRD].rm_so]))
            label->rest = path + groups[THIRD].rm_so;
        return true;
    }
    return false;
}

bool read_label(Platform platform, const char *path, Label *label) {
    static Regex moodle = {.text = "(_)([0-9]+)_assignsubmission_[a-z]+(_?/|_)"};
    static Regex gradescope = {.text = "(^|/)(submission_[0-9]+)/"};
    regmatch_t groups[GROUPS];
    if (platform == CANVAS) {
        const char *plain = with_plain_dates(path);
        if (!read_canvas(plain, label))
            return false;
        label->rest = path + (label->rest - plain);
        return true;
    }
    return platform != PLAIN &&
           find_label(platform == MOODLE ? &moodle : &gradescope, path, groups, label);
}

const char *id_in_name(const char *exercise, const char *name, bool is_folder) {
    static Regex start, end;
    if (!start.text) {
        start.text = format("^(%s|all|report)([-_. ]+|$)", exercise);
        end.text = format("( ?\\([0-9]+\\)|\\.earlier-[0-9]+|\\.tar|\\.cu|[-_. ]+(%s|report))+$",
                          exercise);
    }
    regmatch_t groups[GROUPS];
    const char *id = is_folder ? name : stem_of(name);
    if (match(&end, id, groups))
        id = piece(id, 0, groups[WHOLE].rm_so);
    while (match(&start, id, groups))
        id += groups[WHOLE].rm_eo;
    return id;
}

bool is_bare(const char *id) {
    const char *words = "?(v+([0-9])|@(mp|src|source|code|cuda|main|test|build|final|old|new|copy|"
                        "backup|draft|fixed|solution|template|starter|version|attempt|try|part)"
                        "?(?([-_ ])[0-9]))";
    return fits(words, id);
}

int copy_number(const char *name) {
    enum { BEFORE_ANY = -1000000 };
    static Regex pattern = {.text = "\\(([0-9]{1,5})\\)|\\.earlier-([0-9]{1,5})\\."};
    regmatch_t groups[GROUPS];
    if (!match(&pattern, name, groups))
        return 0;
    return groups[FIRST].rm_so >= 0 ? atoi(name + groups[FIRST].rm_so)
                                    : BEFORE_ANY + atoi(name + groups[SECOND].rm_so);
}

const char *without_copy_number(Platform platform, const char *name) {
    static Regex browser = {.text = "( ?\\([0-9]{1,5}\\))(\\.[a-z]+)$"};
    static Regex canvas = {.text = "( ?\\([0-9]{1,5}\\)|-[0-9]{1,2})+(\\.[a-z]+)$"};
    regmatch_t groups[GROUPS];
    if (!match(platform == CANVAS ? &canvas : &browser, name, groups))
        return name;
    return format("%s%s", piece(name, 0, groups[WHOLE].rm_so), name + groups[SECOND].rm_so);
}
