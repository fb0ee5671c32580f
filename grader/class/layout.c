#include "layout.h"

#include <string.h>

#include "grader/submission.h"
#include "names.h"

// The path from its part number `depth` on, or null if it has fewer.
static const char *from_depth(const char *path, int depth) {
    for (; path && depth > 0; depth--)
        path = (path = strchr(path, '/')) && path[1] ? path + 1 : nullptr;
    return path;
}

const char *id_at_start(const Class *class, const char *path) {
    const char *part = format("%.*s", (int)strcspn(path, "/"), path);
    return id_in_name(class->options.exercise, part, strchr(path, '/') != nullptr);
}

static const char *folder_before(const char *path, const char *inner) {
    return format("%.*s", (int)(inner - path), path);
}

// Whether the name, within that folder, shows the folder to be one student's: mp5.cu, or in s1/,
// s1_bench.cu.
static bool is_personal(const Class *class, const char *folder, const char *id) {
    const char *own = id_at_start(class, format("%s/", name_of(folder_of(folder))));
    return is_bare(id) || (*own && starts_with(id, own) && strchr("-_. ", id[strlen(own)]));
}

// How the work divides at one depth: into how many folders, and how many names within them.
typedef struct {
    size_t folders, names;
    bool has_files;      // some work lies at that depth, in no folder
    bool has_bare_names; // such as mp5.cu or src, which a student's own folder would hold
} Division;

static Division divide(const Class *class, const Entries *entries, int depth) {
    json_t *folders = json_object(), *names = json_object();
    Division division = {};
    for (const Entry *entry = entries->at; entry < entries->at + entries->count; entry++) {
        const char *inner = from_depth(entry->path, depth + 1);
        if (!is_work(entry))
            continue;
        if ((division.has_files = !inner))
            break;
        const char *folder = folder_before(entry->path, inner), *id = id_at_start(class, inner);
        map_put(folders, folder, entry);
        if (is_personal(class, folder, id))
            division.has_bare_names = true;
        else
            map_put(names, id, entry);
    }
    division.folders = json_object_size(folders);
    division.names = json_object_size(names);
    json_decref(folders);
    json_decref(names);
    return division;
}

// Folders of sections hold many different names, where folders of students hold the same few.
int depth_of_students(const Class *class, const Entries *entries) {
    enum { EXTRA_FILES_OF_A_STUDENT = 4 };
    int found = 0;
    for (int depth = 0;; depth++) {
        Division at = divide(class, entries, depth);
        if (at.has_files || at.folders == 0)
            return found;
        if (at.names >= 2 * at.folders + (at.has_bare_names ? EXTRA_FILES_OF_A_STUDENT : 0))
            found = depth + 1;
        else if (at.folders > 1 || at.names > 1)
            return found;
    }
}

static bool has_loose_work(const Entries *entries, int depth) {
    for (const Entry *entry = entries->at; entry < entries->at + entries->count; entry++)
        if (is_work(entry) && !from_depth(entry->path, depth + 1))
            return true;
    return false;
}

// A folder sorts students if it is named so. Among loose files it also does if it holds whole
// submissions under several ids; sources alone, such as a.cu and b.cu, could be one student's.
void find_sorters(const Class *class, const Entries *entries, int depth, json_t *sorters) {
    enum { DEEPEST = 8 };
    const char *names = "?(*/)@(section*|late?([-_ ][0-9]*([!/]))|extensions|"
                        "?(re|late[-_ ])submissions|hand?(-)ins)/";
    bool mixed = has_loose_work(entries, depth);
    json_t *first_id = json_object(), *personal = json_object(), *value = nullptr;
    for (const Entry *entry = entries->at; entry < entries->at + entries->count; entry++) {
        bool whole = mixed && (has_archive_name(entry->path) ||
                               strcasestr(name_of(entry->path), class->options.exercise));
        const char *inner = is_work(entry) ? from_depth(entry->path, depth + 1) : nullptr;
        for (int level = 0; inner && level < DEEPEST; level++, inner = from_depth(inner, 1)) {
            const char *folder = folder_before(entry->path, inner), *id = id_at_start(class, inner);
            const char *first = map_get(first_id, folder);
            if (is_personal(class, folder, id))
                map_put(personal, folder, entry);
            else if (fits(names, folder) || (whole && first && strcmp(first, id) != 0))
                map_put(sorters, folder, entry);
            else if (whole)
                map_put(first_id, folder, id);
        }
    }
    const char *folder = nullptr;
    json_object_foreach(personal, folder, value) {
        if (!fits(names, folder))
            json_object_del(sorters, folder);
    }
    json_decref(first_id);
    json_decref(personal);
}

const char *students_part(const char *path, int depth, const json_t *sorters) {
    const char *own = path;
    for (const char *inner; (inner = from_depth(own, 1)); own = inner, depth--)
        if (depth <= 0 && !map_get(sorters, folder_before(path, inner)))
            break;
    return own;
}
