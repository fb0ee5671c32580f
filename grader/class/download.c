#include "download.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <archive.h>
#include <archive_entry.h>

#include "grader/submission.h"
#include "handin/zip.h"
#include "store.h"

enum { MOST_ENTRIES = 1000000, MOST_GIB = 16, BLOCK = 1 << 16 };

static const char NOT_REGULAR[] = "it is a link or a device, not a regular file";

bool is_work(const Entry *entry) {
    return is_source(entry->path) || has_archive_name(entry->path);
}

bool is_header(const char *path) {
    return fits("*.@(h|hpp|cuh)", path);
}

static bool is_litter(const char *path) {
    const char *pattern = "?(*/)@(.*|__MACOSX|Thumbs.db|desktop.ini|Icon%0D|~$*)?(/*)";
    // Moodle writes a full stop for a name that has only one part.
    return fits(pattern, replace_all(format("/%s", path), "/. ", "/_ ") + 1);
}

static bool skip_litter(Class *class, const char *path) {
    bool litter = is_litter(path);
    if (litter)
        add_words(&class->skipped, path, "hidden, or left by the operating system", nullptr);
    return litter;
}

static bool check_count(size_t files, WbMessage *why) {
    return files <= MOST_ENTRIES ||
           wb_fail(why, "SRC holds more than %s files", with_commas(MOST_ENTRIES));
}

static bool check_total(size_t bytes, WbMessage *why) {
    return bytes >> 30 < MOST_GIB || wb_fail(why, "SRC unpacks to more than %d GiB", MOST_GIB);
}

// Gradescope's list holds every attempt's results, so it is far larger than any submission.
static size_t most_bytes(const Entry *entry) {
    return strcmp(name_of(entry->path), GRADESCOPE_LIST) == 0 ? (size_t)1 << 30 : BUNDLE_MAX_BYTES;
}

static void check_size(Entry *entry, size_t size) {
    if (size > most_bytes(entry))
        entry->trouble = format("it is larger than %zu MiB", most_bytes(entry) >> 20);
    if (entry->trouble)
        entry->file = nullptr;
}

static bool add_entry(Entries *entries, Entry entry, WbMessage *why) {
    if (!check_count(entries->count + 1, why))
        return false;
    if (entries->count == entries->room) {
        entries->room = 2 * entries->room + 64;
        Entry *longer = lasting(entries->room * sizeof entry);
        for (size_t i = 0; i < entries->count; i++)
            longer[i] = entries->at[i];
        entries->at = longer;
    }
    entries->at[entries->count++] = entry;
    return true;
}

static Entry entry_on_disk(const FTSENT *found, const char *path) {
    if (found->fts_info == FTS_D)
        return (Entry){.path = format("%s/", path)};
    if (found->fts_info != FTS_F)
        return (Entry){.path = path,
                       .trouble = found->fts_errno ? strerror(found->fts_errno) : NOT_REGULAR};
    Entry entry = {path, format("%s", found->fts_path), nullptr, found->fts_statp->st_mtime};
    check_size(&entry, (size_t)found->fts_statp->st_size);
    return entry;
}

// The folders that lead to it go too, or they would look like students who handed in nothing.
static void skip_results(Class *class, Entries *entries, const char *path) {
    add_words(&class->skipped, path, "the results of `make class`", nullptr);
    while (entries->count > 0 && !*name_of(entries->at[entries->count - 1].path) &&
           starts_with(path, entries->at[entries->count - 1].path))
        entries->count--;
}

// A link could lead to our solutions, so none is followed.
static bool list_folder(Class *class, Entries *entries, WbMessage *why) {
    const char *top = real_path(class->options.source);
    FTS *walk = fts_open((char *[]){(char *)top, nullptr}, FTS_PHYSICAL | FTS_NOCHDIR, nullptr);
    if (!walk)
        return wb_fail(why, "%s: %s", class->options.source, strerror(errno));
    bool listed = true;
    for (FTSENT *found; listed && (found = fts_read(walk));) {
        if (found->fts_level == 0 || found->fts_info == FTS_DP)
            continue;
        const char *path = one_line(found->fts_path + strlen(top) + 1);
        bool is_result =
            found->fts_info == FTS_D && is_file(format("%s/.class/lock", found->fts_path));
        if (is_result)
            skip_results(class, entries, path);
        if (is_result || skip_litter(class, path))
            fts_set(walk, found, FTS_SKIP);
        else
            listed = add_entry(entries, entry_on_disk(found, path), why);
    }
    fts_close(walk);
    return listed;
}

// Grading part of a download would make the rest of the class look absent.
static bool fail_damaged(const Class *class, struct archive *reader, WbMessage *why) {
    const char *cause = archive_error_string(reader);
    return wb_fail(why, "%s is damaged or cut short (%s); download it again", class->options.source,
                   cause ? cause : "it ends early");
}

// An entry may lie about its size, so what counts is what comes out.
static bool extract(struct archive *reader, Entry *entry, size_t *total, WbMessage *why) {
    FILE *file = fopen(entry->file, "wbe");
    if (!file)
        return wb_fail(why, "%s: %s", entry->file, strerror(errno));
    size_t size = 0, most = most_bytes(entry);
    char block[BLOCK];
    la_ssize_t got = 0;
    while (size <= most && !ferror(file) &&
           (got = archive_read_data(reader, block, sizeof block)) > 0)
        size += fwrite(block, 1, (size_t)got, file);
    bool failed = ferror(file);
    if (fclose(file) != 0 || failed)
        return wb_fail(why, "%s: %s", entry->file, strerror(errno));
    if (got < 0)
        entry->trouble = "it is damaged in the download";
    check_size(entry, size);
    return check_total(*total += size, why);
}

// Files are unpacked under numbers, so no name in the archive decides where one is written.
static bool take_entry(Class *class, struct archive *reader, struct archive_entry *header,
                       Entries *entries, size_t *total, WbMessage *why) {
    const char *raw = archive_entry_pathname(header);
    const char *name = raw ? replace_all(one_line(raw), "\\", "/") : "(no name)"; // as on Windows
    Entry entry = {.path = inner_path(name), .changed = archive_entry_mtime(header)};
    bool folder = archive_entry_filetype(header) == AE_IFDIR;
    if (entry.path && strcmp(entry.path, "manifest.json") == 0)
        return wb_fail(why, "%s is one student's hand-in; give the folder that holds it as SRC",
                       class->options.source);
    if (!entry.path && !folder) {
        add_words(&class->skipped, name, "its path leads outside the archive", nullptr);
        warn(class, format("Not read: %s leads outside the archive.", name));
    }
    if (!entry.path || (folder ? is_litter(entry.path) : skip_litter(class, entry.path)))
        return true;
    if (folder)
        entry.path = format("%s/", entry.path);
    else if (archive_entry_filetype(header) != AE_IFREG || archive_entry_hardlink(header))
        entry.trouble = NOT_REGULAR;
    else
        entry.file = scratch_path(class, format("file-%zu", entries->count));
    return (!entry.file || extract(reader, &entry, total, why)) && add_entry(entries, entry, why);
}

// A zip is read by its directory, which is at the end, so one that was cut short does not open.
// The caller frees the reader, whether it opened or not.
static bool open_download(const Class *class, struct archive **reader, WbMessage *why) {
    *reader = archive_read_new();
    archive_read_support_format_zip_seekable(*reader);
    archive_read_support_format_tar(*reader);
    archive_read_support_filter_gzip(*reader);
    return archive_read_open_filename(*reader, class->options.source, BLOCK) == ARCHIVE_OK ||
           wb_fail(why,
                   "%s is not a whole zip, tar or tar.gz; download it again, or give a folder as "
                   "SRC",
                   class->options.source);
}

// A tar that was cut between two files lacks nothing but the blocks of zeros that end it.
static bool ended_properly(struct archive *reader) {
    return (archive_format(reader) & ARCHIVE_FORMAT_BASE_MASK) != ARCHIVE_FORMAT_TAR ||
           archive_filter_bytes(reader, 0) > archive_read_header_position(reader);
}

// At the end the header is null.
static bool next_header(const Class *class, struct archive *reader, struct archive_entry **header,
                        WbMessage *why) {
    int status = archive_read_next_header(reader, header);
    if (status == ARCHIVE_EOF)
        *header = nullptr;
    bool whole = status == ARCHIVE_EOF ? ended_properly(reader)
                                       : status == ARCHIVE_OK || status == ARCHIVE_WARN;
    return whole || fail_damaged(class, reader, why);
}

// Reads the headers alone, so that a download past the limits is refused before it fills the disk.
static bool survey_archive(const Class *class, WbMessage *why) {
    struct archive *reader = nullptr;
    struct archive_entry *header = nullptr;
    size_t count = 0, total = 0;
    bool usable = open_download(class, &reader, why);
    while (usable && (usable = next_header(class, reader, &header, why)) && header)
        usable = check_count(++count, why) &&
                 check_total(total += (size_t)archive_entry_size(header), why);
    archive_read_free(reader);
    return usable;
}

static bool list_archive(Class *class, Entries *entries, WbMessage *why) {
    struct archive *reader = nullptr;
    struct archive_entry *header = nullptr;
    size_t total = 0;
    bool listed = open_download(class, &reader, why);
    while (listed && (listed = next_header(class, reader, &header, why)) && header)
        listed = take_entry(class, reader, header, entries, &total, why);
    archive_read_free(reader);
    return listed;
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const Entry *)a)->path, ((const Entry *)b)->path);
}

// A folder matters only if it is empty: it may be all that shows that somebody handed in.
static void drop_full_folders(Entries *entries) {
    size_t kept = 0;
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = &entries->at[i];
        if (*name_of(entry->path) || i + 1 == entries->count ||
            !starts_with(entry[1].path, entry->path))
            entries->at[kept++] = *entry;
    }
    entries->count = kept;
}

bool download_list(Class *class, Entries *entries, WbMessage *why) {
    bool listed = is_folder(class->options.source)
                      ? list_folder(class, entries, why)
                      : survey_archive(class, why) && list_archive(class, entries, why);
    if (!listed)
        return false;
    if (entries->count > 0)
        qsort(entries->at, entries->count, sizeof(Entry), by_path);
    drop_full_folders(entries);
    return true;
}
