#include "attempts.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "deadline.h"
#include "download.h"
#include "handin/handin.h"
#include "handin/zip.h"
#include "names.h"

enum { MOST_ATTEMPTS = 100, MOST_MIB = 512 };

// An archive, or the loose files that were handed in together.
typedef struct {
    const char *label, *folder;
    bool loose;
    Upload latest;
    const char *trouble; // why it cannot be read
    const char *claimed; // the id in its manifest
    const char **exercises;
    time_t packed;
    Source *source;
} Attempt;

typedef struct {
    const Class *class;
    const Student *student;
    const char *folder;
    Attempt at[MOST_ATTEMPTS];
    size_t count, bytes;
    Choice *choice;
    const char *failure; // of the disk, and so not the student's
} Attempts;

static void note(Attempts *attempts, const char *text) {
    add_words(&attempts->choice->notes, printable_string(text), nullptr);
}

static bool has_room(Attempts *attempts) {
    bool room = attempts->count < MOST_ATTEMPTS && attempts->bytes >> 20 < MOST_MIB;
    if (!room)
        attempts->choice->doubt =
            format("Only the first %d attempts and %d MiB are read.", MOST_ATTEMPTS, MOST_MIB);
    return room;
}

static Attempt *new_attempt(Attempts *attempts, const char *label, const Upload *upload) {
    Attempt *attempt = &attempts->at[attempts->count++];
    *attempt = (Attempt){.label = label,
                         .folder = format("%s/%zu", attempts->folder, attempts->count),
                         .latest = *upload};
    return attempt;
}

// A name that cannot be written, such as one that is too long, spoils only its own attempt.
static void unpack(Attempts *attempts, Attempt *attempt, const Bundle *bundle) {
    WbMessage why;
    attempts->bytes += bundle->total_bytes;
    if (make_folder(attempt->folder, &why) && bundle_unpack(bundle, attempt->folder, &why))
        return;
    if (errno == ENOSPC || errno == EDQUOT || errno == EIO || errno == EROFS)
        attempts->failure = format("%s", why.text);
    attempt->trouble = replace_all(why.text, format("%s/", attempt->folder), "");
}

static Handin *add_archive(Attempts *attempts, const char *label, const char *file,
                           const Upload *upload) {
    Attempt *attempt = new_attempt(attempts, label, upload);
    Handin *handin = lasting(sizeof *handin);
    WbMessage why;
    if (!handin_read(file, handin, &why)) {
        attempt->trouble = replace_all(why.text, format("%s: ", file), "");
        return nullptr;
    }
    attempt->claimed = handin->id;
    attempt->exercises = handin->exercises;
    attempt->packed = handin->created ? read_time(handin->created, 0) : 0;
    unpack(attempts, attempt, &handin->bundle);
    return handin;
}

// A hand-in is often zipped once more, with the report.
static void add_archives(Attempts *attempts, const Upload *upload) {
    const char *label = upload->name;
    const Handin *outer = add_archive(attempts, label, upload->entry->file, upload);
    const char *folder = attempts->at[attempts->count - 1].folder;
    for (size_t i = 0; outer && i < outer->bundle.count; i++) {
        const char *path = outer->bundle.files[i].path;
        if (has_archive_name(path) && *name_of(path) != '.' && has_room(attempts))
            add_archive(attempts, format("%s in %s", one_line(path), label),
                        format("%s/%s", folder, path), upload);
    }
}

static Attempt *loose_attempt(Attempts *attempts, const Upload *upload) {
    for (Attempt *attempt = attempts->at; attempt < attempts->at + attempts->count; attempt++)
        if (attempt->loose && strcmp(attempt->label, upload->attempt) == 0)
            return attempt;
    Attempt *attempt = new_attempt(attempts, upload->attempt, upload);
    attempt->loose = true;
    return attempt;
}

// A later copy replaces the first, under the name that the compiler will ask for.
static void add_loose(Attempts *attempts, const Upload *upload) {
    Attempt *attempt = loose_attempt(attempts, upload);
    const char *inner = inner_path(upload->name), *name = inner ? inner : "unnamed";
    const char *file = upload->entry->file;
    const char *first = without_copy_number(attempts->student->platform, name);
    Bundle *bundle = calloc(1, sizeof *bundle);
    WbMessage why;
    const char *trouble = upload->entry->trouble;
    if (file && bundle && !bundle_add_file(bundle, first, file, &why))
        trouble = replace_all(why.text, format("%s: ", file), "");
    bool is_main = is_source(name) || has_archive_name(name);
    if (trouble && (is_main || is_header(name)))
        attempt->trouble = format("%s: %s", name, trouble);
    else if (trouble)
        note(attempts, format("%s was not read: %s.", name, trouble));
    if (is_main)
        attempt->latest = *upload;
    if (bundle && bundle->count > 0) {
        if (is_file(format("%s/%s", attempt->folder, first)))
            note(attempts, format("%s replaces an earlier upload of %s.", name, first));
        if (!is_source(name))
            bundle_add(bundle, name, bundle->files[0].bytes, &why);
        unpack(attempts, attempt, bundle);
    }
    free(bundle);
}

// Office documents are zips too.
static bool holds_files(const Upload *upload) {
    const char *documents = "*.@(docx|xlsx|pptx|od[tsp]|pages)";
    return upload->entry->file &&
           (has_archive_name(upload->name) ||
            (!fits(documents, upload->name) && is_archive(upload->entry->file)));
}

static int compare(long long a, long long b) {
    return (a > b) - (a < b);
}

static int by_upload_order(const void *a, const void *b) {
    const Upload *x = a, *y = b;
    int order = compare(x->order, y->order);
    if (!order)
        order = compare(copy_number(x->name), copy_number(y->name));
    return order ? order : strcmp(x->entry->path, y->entry->path);
}

static void add_uploads(Attempts *attempts) {
    size_t count = 0;
    for (const Upload *upload = attempts->student->uploads; upload; upload = upload->next)
        count++;
    Upload *uploads = lasting(count * sizeof *uploads), *end = uploads;
    for (const Upload *upload = attempts->student->uploads; upload; upload = upload->next)
        *end++ = *upload;
    qsort(uploads, count, sizeof *uploads, by_upload_order);
    for (const Upload *upload = uploads; upload < end && has_room(attempts); upload++)
        (holds_files(upload) ? add_archives : add_loose)(attempts, upload);
}

static void find_source(const char *exercise, Attempt *attempt) {
    Submission submission = {
        .shown = attempt->folder, .folder = attempt->folder, .exercises = attempt->exercises};
    Source *source = lasting(sizeof *source);
    WbMessage why;
    if (submission_source(&submission, exercise, true, source, &why))
        attempt->source = source;
    else if (!source->absent)
        attempt->trouble = replace_all(replace_all(why.text, format("%s/", attempt->folder), ""),
                                       "; give one of them as SRC", "");
}

// The best evidence first. A file's date comes last, since copying changes it.
static int by_evidence(const Attempt *x, const Attempt *y) {
    int order = compare(y->latest.order, x->latest.order);
    if (!order && x->packed && y->packed)
        order = compare(y->packed, x->packed);
    if (!order)
        order = compare(copy_number(y->label), copy_number(x->label));
    return order ? order : compare(y->latest.entry->changed, x->latest.entry->changed);
}

static int latest_first(const void *a, const void *b) {
    const Attempt *x = a, *y = b;
    int order = by_evidence(x, y);
    return order ? order : strverscmp(y->label, x->label);
}

static bool is_part_of(const Source *source, const char *name) {
    for (size_t i = 1; i < source->bundle.count; i++)
        if (strcmp(name_of(source->bundle.files[i].path), name_of(name)) == 0)
            return true;
    return false;
}

// Among loose files the best name wins. That may pass over a resubmission under a new name, or in a
// folder that is really a section, other students.
static void weigh_other_sources(Attempts *attempts, const Attempt *attempt, const char *file) {
    const Student *student = attempts->student;
    const char *exercise = attempts->class->options.exercise;
    Choice *choice = attempts->choice;
    size_t strangers = 0;
    for (const Upload *upload = student->uploads; upload; upload = upload->next) {
        const char *name = without_copy_number(student->platform, upload->name);
        const char *base = name_of(name), *mention = strcasestr(base, exercise);
        if (!is_source(name) || strcmp(name, file) == 0)
            continue;
        if (mention)
            note(attempts, format("%s was not graded, since %s was.", upload->name, file));
        strangers += student->platform == PLAIN && mention && mention != base &&
                     !starts_with(base, student->id);
        if (student->platform == CANVAS && upload->entry == attempt->latest.entry &&
            !is_part_of(attempt->source, name))
            choice->doubt = format("Either %s or the later %s could be the work that counts; "
                                   "remove one.",
                                   file, upload->name);
    }
    if (strangers > 1)
        *choice = (Choice){.file = "",
                           .doubt = "This folder may hold several students' work; move or rename "
                                    "its files."};
}

static void take(Attempts *attempts, const Attempt *attempt) {
    Choice *choice = attempts->choice;
    const char *file =
        replace_all(attempt->source->shown, printable_string(format("%s/", attempt->folder)), "");
    choice->source = attempt->source;
    choice->file = attempt->loose ? file : format("%s in %s", file, attempt->label);
    choice->submitted = attempt->latest.submitted;
    choice->marked_late = attempt->latest.marked_late;
    choice->packed = attempt->packed;
    choice->claimed = attempt->claimed;
    if (attempt->loose)
        weigh_other_sources(attempts, attempt, file);
}

// With no platform to say so, two attempts under one name may be two people's.
static const char *doubt_of_owner(const Attempt *taken, const Attempt *other) {
    const char *here = taken->latest.attempt, *there = other->latest.attempt;
    if (taken->claimed && other->claimed)
        return strcmp(taken->claimed, other->claimed) == 0
                   ? nullptr
                   : format("There are hand-ins of both %s and %s here.", taken->claimed,
                            other->claimed);
    if (strcmp(folder_of(here), folder_of(there)) == 0)
        return nullptr;
    return format("%s and %s may be two students' work; rename or remove one.", here, there);
}

const char *work_fingerprint(const Source *source) {
    Words parts = {};
    for (size_t i = 0; source && i < source->bundle.count; i++)
        add_words(&parts, source->bundle.files[i].path, sha256(source->bundle.files[i].bytes),
                  nullptr);
    const char *listing = joined(parts.at, "\n");
    return sha256((Bytes){listing, strlen(listing)});
}

static bool is_named_for(const char *exercise, const Attempt *attempt) {
    return strcasestr(name_of(attempt->source->shown), exercise) != nullptr;
}

// A later extras.zip with a bench.cu in it is no resubmission of mp5.cu.
static const char *doubt_of_order(const char *exercise, const Attempt *taken,
                                  const Attempt *other) {
    bool clear = by_evidence(taken, other) < 0 &&
                 (is_named_for(exercise, taken) || !is_named_for(exercise, other));
    if (clear || strcmp(work_fingerprint(taken->source), work_fingerprint(other->source)) == 0)
        return nullptr;
    return format("Either %s or %s could be the work that counts; remove one.", taken->label,
                  other->label);
}

// What may be somebody else's is not graded, since the feedback would quote it.
static void pass_over(Attempts *attempts, const Attempt *taken, const Attempt *other) {
    Choice *choice = attempts->choice;
    const char *doubt =
        attempts->student->platform == PLAIN ? doubt_of_owner(taken, other) : nullptr;
    if (doubt) {
        choice->source = nullptr;
        choice->file = "";
    } else {
        doubt = doubt_of_order(attempts->class->options.exercise, taken, other);
    }
    if (!doubt)
        note(attempts, format("%s was not graded, since %s is later.", other->label, taken->label));
    if (!choice->doubt)
        choice->doubt = doubt;
}

// An attempt that cannot be read raises a doubt only if it may be the latest. Without the
// platform's order, only a name can show that it is not.
static void choose(Attempts *attempts) {
    Choice *choice = attempts->choice;
    const char *exercise = attempts->class->options.exercise;
    const Attempt *taken = nullptr;
    for (Attempt *attempt = attempts->at; attempt < attempts->at + attempts->count; attempt++) {
        const char *label = attempt->label;
        bool earlier = taken && (attempt->latest.order < taken->latest.order ||
                                 copy_number(label) < copy_number(taken->label));
        if (attempt->trouble && !earlier && !choice->doubt)
            choice->doubt = format("Cannot use %s: %s.", label, attempt->trouble);
        else if (attempt->trouble)
            note(attempts, format("Cannot use %s: %s.", label, attempt->trouble));
        else if (attempt->source && !taken)
            take(attempts, taken = attempt);
        else if (attempt->source)
            pass_over(attempts, taken, attempt);
    }
    if (!taken && !choice->doubt)
        choice->doubt = format("There is no source for %s in what was handed in.", exercise);
}

bool choose_attempt(const Class *class, const Student *student, const char *folder, Choice *choice,
                    WbMessage *why) {
    if (!make_folder(folder, why))
        return false;
    *choice = (Choice){.file = ""};
    Attempts *attempts = lasting(sizeof *attempts);
    *attempts = (Attempts){.class = class, .student = student, .folder = folder, .choice = choice};
    add_uploads(attempts);
    if (attempts->failure)
        return wb_fail(why, "%s", attempts->failure);
    for (size_t i = 0; i < attempts->count; i++)
        if (!attempts->at[i].trouble)
            find_source(class->options.exercise, &attempts->at[i]);
    qsort(attempts->at, attempts->count, sizeof(Attempt), latest_first);
    choose(attempts);
    return true;
}
