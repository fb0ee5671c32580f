#include "class.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <wchar.h>
#include <wctype.h>

#include "handin/zip.h"

enum { LONGEST_SLUG = 100 };

void map_put(json_t *map, const char *key, const void *value) {
    json_object_set_new_nocheck(map, key, json_integer((json_int_t)(intptr_t)value));
}

void *map_get(const json_t *map, const char *key) {
    return (void *)(intptr_t)json_integer_value(json_object_get(map, key));
}

void map_put_unique(json_t *map, const char *key, const void *value) {
    bool taken = json_object_get(map, key) && map_get(map, key) != value;
    map_put(map, key, taken ? nullptr : value);
}

long long whole_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

bool fits(const char *pattern, const char *text) {
    return fnmatch(pattern, text, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

const char *one_line(const char *name) {
    size_t size = strlen(name);
    char *draft = malloc(3 * size + 1), *end = draft;
    for (size_t at = 0, length; draft && at < size; at += length) {
        wchar_t letter = 0;
        length = mbrtowc(&letter, name + at, size - at, &(mbstate_t){});
        if (iswprint((wint_t)letter)) {
            end = mempcpy(end, name + at, length);
        } else {
            length = 1;
            end += sprintf(end, "%%%02X", (unsigned char)name[at]);
        }
    }
    const char *line = format("%.*s", (int)(end - draft), draft ? draft : "");
    free(draft);
    return line;
}

const char *loose_id(const char *id) {
    id += *id == '\'';
    while (id[0] == '0' && isdigit((unsigned char)id[1]))
        id++;
    char *loose = format("%s", id);
    for (char *at = loose; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return loose;
}

const char *decimal(int hundredths) {
    return hundredths == UNSET ? "" : format("%.10g", hundredths / 100.0);
}

// Safe in a path, a link and a command. An id that had to be changed gets a checksum, so that two
// never share a file.
static const char *slug_of(const char *id) {
    char *slug = format("%.*s", LONGEST_SLUG, id);
    for (char *at = slug; *at; at++)
        if (!isalnum((unsigned char)*at) && (at == slug || !strchr("._-@", *at)))
            *at = '_';
    return strcmp(slug, id) == 0 ? id : format("%s-%.8s", slug, sha256((Bytes){id, strlen(id)}));
}

Student *find_student(const Class *class, const char *id) {
    return map_get(class->by_id, id);
}

Student *enrol(Class *class, const char *id) {
    Student *student = find_student(class, id);
    if (student)
        return student;
    if (class->count == class->room) {
        class->room = 2 * class->room + 64;
        Student **longer = (Student **)lasting(class->room * sizeof(Student *));
        for (size_t i = 0; i < class->count; i++)
            longer[i] = class->students[i];
        class->students = longer;
    }
    student = class->students[class->count++] = lasting(sizeof *student);
    *student = (Student){.id = id, .name = "", .email = "", .slug = slug_of(id)};
    student->adjustment = NO_ADJUSTMENT;
    map_put(class->by_id, id, student);
    add_alias(class, id, student);
    return student;
}

void add_alias(Class *class, const char *alias, Student *student) {
    if (!*alias || has_word(student->aliases.at, loose_id(alias)))
        return;
    add_words(&student->aliases, loose_id(alias), nullptr);
    map_put_unique(class->by_alias, loose_id(alias), student);
}

Student *student_called(const Class *class, const char *text) {
    Student *student = find_student(class, text);
    return student ? student : map_get(class->by_alias, loose_id(text));
}

static long long milliseconds(struct timespec time) {
    return 1000LL * time.tv_sec + time.tv_nsec / 1000000;
}

long long clock_now() {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return milliseconds(now);
}

long long saved_at(const char *path) {
    struct stat status;
    return path && stat(path, &status) == 0 ? milliseconds(status.st_mtim) : 0;
}

void warn(Class *class, const char *text) {
    add_words(&class->warnings, printable_string(text), nullptr);
}

const char *some_students(Words ids) {
    enum { SHOWN = 10 };
    Words shown = {};
    for (size_t i = 0; i < ids.count && i <= SHOWN; i++)
        add_words(&shown, i < SHOWN ? ids.at[i] : "...", nullptr);
    return format("%s student%s (%s)", with_commas(ids.count), ids.count == 1 ? "" : "s",
                  joined(shown.at, ", "));
}

static int by_id(const void *a, const void *b) {
    return strverscmp((*(Student *const *)a)->id, (*(Student *const *)b)->id);
}

void sort_students(Class *class) {
    qsort((void *)class->students, class->count, sizeof(Student *), by_id);
}
