#include "record.h"

#include <string.h>
#include <unistd.h>

#include "attempts.h"
#include "checksum.h"
#include "marker.h"
#include "similarity.h"
#include "store.h"

static const char *record_name(const Student *student) {
    return format(".class/records/%s.json", (student->mate ? student->mate : student)->slug);
}

json_t *record_load(const Class *class, const Student *student) {
    return student->absent ? nullptr : store_load(class, record_name(student));
}

const json_t *record_summary(const json_t *record) {
    const json_t *extra = json_object_get(json_object_get(record, "result"), "extra_data");
    return json_array_get(json_object_get(extra, "exercises"), 0);
}

static void set_text(json_t *record, const char *key, const char *text) {
    json_object_set_new(record, key, json_string(text ? printable_string(text) : ""));
}

static const char *uploads_fingerprint(const Student *student) {
    Checksum uploads = EMPTY_CHECKSUM;
    for (const Upload *upload = student->uploads; upload; upload = upload->next) {
        uploads = with_text(uploads, upload->name);
        if (upload->entry->file)
            uploads = with_file(uploads, upload->entry->file);
    }
    return checksum_text(uploads);
}

bool record_is_current(const Student *student, const json_t *record) {
    return strcmp(text_at(record, "uploads"), uploads_fingerprint(student)) == 0;
}

static json_t *new_record(const Class *class, const Student *student, const Choice *choice) {
    json_t *files = json_array(), *notes = json_array();
    for (const Upload *upload = student->uploads; upload; upload = upload->next)
        json_array_insert_new(files, 0, json_string(upload->entry->path));
    for (size_t i = 0; i < choice->notes.count; i++)
        json_array_append_new(notes, json_string(choice->notes.at[i]));
    json_t *record = json_pack("{si so so sI sI sb ss ss ss}", "format", CLASS_FORMAT, "files",
                               files, "notes", notes, "submitted", (json_int_t)choice->submitted,
                               "packed", (json_int_t)choice->packed, "marked_late",
                               choice->marked_late, "uploads", uploads_fingerprint(student), "work",
                               work_fingerprint(choice->source), "setup", class->setup);
    set_text(record, "file", choice->file);
    set_text(record, "claimed", choice->claimed);
    set_text(record, "doubt", choice->doubt);
    return record;
}

bool record_doubt(const Class *class, const Student *student, const char *doubt, WbMessage *why) {
    json_t *record = new_record(class, student, &(Choice){.doubt = doubt});
    json_object_del(record, "uploads"); // they may not have been unpacked
    bool saved = store_save(class, record_name(student), record, why);
    json_decref(record);
    return saved;
}

static bool agree(const json_t *old, const json_t *record, const char *key) {
    return json_equal(json_object_get(old, key), json_object_get(record, key));
}

static void carry_history(const json_t *old, json_t *record, bool is_regraded) {
    bool is_same = agree(old, record, "work");
    json_t *earlier = json_object();
    json_object_update(earlier, json_object_get(old, "earlier_faults"));
    const json_t *faults = json_object_get(record_summary(old), "faults");
    for (size_t i = 0; is_regraded && i < json_array_size(faults); i++)
        json_object_set_new(earlier, json_string_value(json_array_get(faults, i)), json_true());
    json_object_update_new(
        record,
        json_pack("{sI sI so}", "seen", (json_int_t)(is_same ? whole_at(old, "seen") : clock_now()),
                  "earlier_seen", (json_int_t)whole_at(old, is_same ? "earlier_seen" : "seen"),
                  "earlier_faults", earlier));
}

// What needs review is tried again, since the cause may have been this machine's.
static bool still_answers(const Class *class, const json_t *old, const json_t *record) {
    return !class->options.only && agree(old, record, "work") && agree(old, record, "setup") &&
           json_is_false(json_object_get(record_summary(old), "needs_review"));
}

// The instructor reads reports there, and may have written in them.
static bool keep_uploads(const Class *class, const Student *student, const char *unpacked,
                         bool unchanged, WbMessage *why) {
    const char *name = format("submissions/%s", student->slug);
    if (unchanged && is_folder(out_path(class, name)))
        return true;
    return set_aside(class, name, why) && rename_file(unpacked, out_path(class, name), why);
}

static Update update(const Class *class, const Student *student, unsigned threads,
                     const char *folder, WbMessage *why) {
    const char *unpacked = format("%s/attempts", folder);
    Choice choice;
    if (!choose_attempt(class, student, unpacked, &choice, why))
        return RECORD_FAILED;
    json_t *old = record_load(class, student), *record = new_record(class, student, &choice);
    bool kept = !choice.source || still_answers(class, old, record);
    carry_history(old, record, !kept || !choice.source);
    if (kept && choice.source) {
        json_object_set(record, "report", json_object_get(old, "report"));
        json_object_set(record, "result", json_object_get(old, "result"));
    }
    bool done = (kept || run_grader(class, &choice, threads, folder, record, why)) &&
                lay_out_student(class, student, choice.source, folder, why) &&
                keep_uploads(class, student, unpacked, agree(old, record, "uploads"), why);
    bool same = json_equal(old, record);
    done = done && (same || store_save(class, record_name(student), record, why));
    json_decref(old);
    json_decref(record);
    return !done ? RECORD_FAILED : kept && (same || choice.source) ? RECORD_KEPT : RECORD_GRADED;
}

Update record_update(const Class *class, const Student *student, unsigned threads, WbMessage *why) {
    const char *folder = scratch_path(class, format("job-%d", getpid()));
    Update outcome = update(class, student, threads, folder, why);
    remove_tree(folder);
    return outcome;
}
