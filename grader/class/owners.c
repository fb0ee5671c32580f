#include "owners.h"

#include <limits.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "grader/submission.h"
#include "handin/handin.h"
#include "layout.h"
#include "names.h"
#include "submitters.h"

static void give(Student *student, Upload upload) {
    upload.next = student->uploads;
    student->uploads = memcpy(lasting(sizeof upload), &upload, sizeof upload);
}

// A platform labelled most of the work. Names such as s1_2030_01_mp5.cu only look like Canvas's:
// two students would share one id.
static bool is_from(Platform platform, const Entries *entries, int *depth) {
    json_t *names = json_object();
    size_t works = 0, labelled = 0;
    bool plausible = true, has_list = false;
    for (const Entry *entry = entries->at; entry < entries->at + entries->count; entry++) {
        Label label;
        works += is_work(entry);
        has_list |= strcmp(name_of(entry->path), GRADESCOPE_LIST) == 0;
        if (!is_work(entry) || !read_label(platform, entry->path, &label))
            continue;
        labelled++;
        *depth = label.depth;
        const char *name = map_get(names, label.id);
        plausible &= platform != CANVAS || !name || strcmp(name, label.name) == 0;
        map_put(names, label.id, label.name);
    }
    json_decref(names);
    return labelled > 0 && 2 * labelled >= works && plausible &&
           (has_list || platform != GRADESCOPE);
}

// The id in a hand-in's manifest, or "". A child reads it, so that this process never holds an
// archive's contents.
static const char *manifest_id(const Entry *entry) {
    int ends[2];
    if (!entry->file || !has_archive_name(entry->path) || pipe(ends) != 0)
        return "";
    pid_t child = fork();
    if (child == 0) {
        Handin *handin = lasting(sizeof *handin);
        WbMessage why;
        bool known = handin_read(entry->file, handin, &why) && handin->id;
        _exit(known && write(ends[1], handin->id, strnlen(handin->id, NAME_MAX)) < 0);
    }
    close(ends[1]);
    char id[NAME_MAX + 1] = "";
    ssize_t size = read(ends[0], id, NAME_MAX);
    close(ends[0]);
    if (child > 0)
        waitpid(child, nullptr, 0);
    return size > 0 ? one_line(id) : "";
}

// A file or folder that no platform labelled.
typedef struct {
    const char *named, *claimed; // the ids that its name and its manifest give; either may be ""
    Upload upload;
} Item;

static bool is_the_instructors(const char *name) {
    return fits("@(README*|Makefile|index.html|manifest.json|*.@(csv|tsv|xls|xlsx|ods|yml|yaml))",
                name);
}

static void skip_stray(Class *class, const Entry *entry) {
    add_words(&class->skipped, entry->path, "not in any student's folder, and not a source",
              nullptr);
}

// The student with the longest id that the name starts with, as s1 for s1_scan.cuh, or null.
static Student *student_named_in(const Class *class, const char *name) {
    const char *id = id_at_start(class, name);
    for (int length = (int)strlen(id); length > 0; length--) {
        Student *student = find_student(class, format("%.*s", length, id));
        if (student && strchr("-_. ", id[length]))
            return student;
    }
    return nullptr;
}

// A loose s1_scan.cuh joins each source of s1 beside it, which may include it as scan.cuh too.
static void give_header(Class *class, const Entry *entry) {
    const char *name = name_of(entry->path), *folder = folder_of(entry->path);
    Student *student = student_named_in(class, name);
    const Upload *first = student ? student->uploads : nullptr;
    const char *rest = student ? strstr(name, student->id) + strlen(student->id) : "";
    for (const Upload *upload = first; upload; upload = upload->next) {
        if (!is_source(upload->name) || strcmp(folder_of(upload->entry->path), folder) != 0)
            continue;
        give(student, (Upload){entry, name, .attempt = upload->attempt});
        if (*rest != '.')
            give(student, (Upload){entry, rest + strspn(rest, "-_ "), .attempt = upload->attempt});
    }
    if (!student || student->uploads == first)
        skip_stray(class, entry);
}

static bool read_item(Class *class, const Entry *entry, const char *own, Item *item) {
    const char *slash = strchr(own, '/');
    if (!slash && is_the_instructors(own)) {
        skip_stray(class, entry);
        return false;
    }
    *item = (Item){.named = id_at_start(class, own),
                   .claimed = slash ? "" : manifest_id(entry),
                   .upload = {entry, .name = slash ? slash + 1 : own, .attempt = entry->path}};
    if (slash)
        item->upload.attempt = format("%.*s", (int)(slash - entry->path), entry->path);
    return true;
}

static bool is_loose_header(const Item *item) {
    return is_header(item->upload.name) && item->upload.attempt == item->upload.entry->path;
}

// Such as mp5-s1-2.zip or mp5-s1-final.zip, but not mp5-alex-kim.zip.
static bool is_another_try(const Item *item) {
    if (!starts_with(item->named, format("%s-", item->claimed)))
        return false;
    const char *rest = item->named + strlen(item->claimed) + 1;
    return is_bare(rest) || fits("[0-9]?([0-9])", rest);
}

// A manifest is believed, unless its id is also that of an item with another name. Then two
// students may have packed as `root`, or one may be using another's id.
static void give_items(Class *class, const Item *items, size_t count) {
    json_t *first = json_object(), *disputed = json_object();
    for (const Item *item = items; item < items + count; item++) {
        const char *id = *item->claimed ? item->claimed : item->named;
        const Item *other = map_get(first, id);
        if (!other)
            map_put(first, id, item);
        if (find_student(class, id) || (other && strcmp(other->named, item->named) != 0))
            map_put(disputed, id, item);
    }
    for (const Item *item = items; item < items + count; item++) {
        if (is_loose_header(item))
            continue;
        bool believed =
            *item->claimed && (!map_get(disputed, item->claimed) || is_another_try(item));
        const char *id = believed ? item->claimed : item->named;
        give(enrol(class, *id ? id : item->upload.attempt), item->upload);
    }
    for (const Item *item = items; item < items + count; item++)
        if (is_loose_header(item))
            give_header(class, item->upload.entry);
    json_decref(first);
    json_decref(disputed);
}

static Student *enrol_submitter(Class *class, const Submitter *submitter, const char *folder) {
    const char *id = *submitter->sid     ? submitter->sid
                     : *submitter->email ? submitter->email
                                         : format("%s %s", folder, submitter->name);
    // Two people may have typed one student number.
    const Student *other = find_student(class, id);
    if (other && *submitter->email && strcasecmp(other->email, submitter->email) != 0)
        id = submitter->email;
    Student *student = enrol(class, id);
    student->name = submitter->name;
    student->email = submitter->email;
    add_alias(class, student->email, student);
    student->platform = GRADESCOPE;
    return student;
}

static void give_labelled(Class *class, const Entry *entry, Label label, const json_t *by_folder) {
    Upload upload = {entry, label.rest, .order = label.order, .marked_late = label.marked_late};
    const char *start = format("%.*s", (int)(label.rest - entry->path), entry->path);
    // Loose files in another folder are from another download, and so another attempt.
    upload.attempt = !*name_of(start)     ? start
                     : strchr(start, '/') ? format("the files in %s", folder_of(start))
                                          : "the loose files";
    const Submitters *submitters = map_get(by_folder, label.id);
    if (submitters && submitters->first) {
        upload.order = upload.submitted = submitters->submitted;
        for (const Submitter *submitter = submitters->first; submitter; submitter = submitter->next)
            give(enrol_submitter(class, submitter, label.id), upload);
        return;
    }
    Student *student = enrol(class, label.id);
    student->name = label.name;
    student->platform = class->platform;
    give(student, upload);
}

static bool have_same_uploads(const Student *a, const Student *b) {
    const Upload *x = a->uploads, *y = b->uploads;
    while (x && y && x->entry == y->entry)
        x = x->next, y = y->next;
    return !x && !y;
}

// A group's work is graded once. Whoever Gradescope lists has handed in, even with no files.
static void settle_groups(Class *class, json_t *by_folder) {
    const char *folder = nullptr;
    json_t *value = nullptr;
    json_object_foreach(by_folder, folder, value) {
        const Submitters *submitters = map_get(by_folder, folder);
        const Student *first = nullptr;
        for (const Submitter *member = submitters->first; member; member = member->next) {
            Student *student = enrol_submitter(class, member, folder);
            if (!first)
                first = student->mate ? student->mate : student;
            else if (student != first && !student->mate && have_same_uploads(student, first))
                student->mate = first;
        }
    }
}

static bool is_gradescopes_list(const Class *class, const Entry *entry) {
    Label label;
    return class->platform == GRADESCOPE && !read_label(GRADESCOPE, entry->path, &label) &&
           strcmp(name_of(entry->path), GRADESCOPE_LIST) == 0;
}

bool find_owners(Class *class, const Entries *entries, WbMessage *why) {
    int depth = 0;
    class->platform = GRADESCOPE;
    while (class->platform != PLAIN && !is_from(class->platform, entries, &depth))
        class->platform--;
    json_t *by_folder = json_object(), *sorters = json_object();
    if (class->platform == PLAIN) {
        depth = depth_of_students(class, entries);
        find_sorters(class, entries, depth, sorters);
    }

    const Entry *end = entries->at + entries->count;
    bool read = true;
    for (const Entry *entry = entries->at; read && entry < end; entry++)
        read = !is_gradescopes_list(class, entry) || submitters_read(entry, by_folder, why);
    Item *items = lasting(entries->count * sizeof *items);
    size_t item_count = 0;
    for (const Entry *entry = entries->at; read && entry < end; entry++) {
        Label label;
        if (read_label(class->platform, entry->path, &label))
            give_labelled(class, entry, label, by_folder);
        else if (!is_gradescopes_list(class, entry))
            item_count += read_item(class, entry, students_part(entry->path, depth, sorters),
                                    &items[item_count]);
    }
    give_items(class, items, item_count);
    settle_groups(class, by_folder);
    json_decref(by_folder);
    json_decref(sorters);
    return read &&
           (class->count > 0 || wb_fail(why, "%s holds no submissions", class->options.source));
}
