#include "findings.h"

#include <string.h>

#include <jansson.h>

#include "util/files.h"
#include "util/text.h"

enum { REPORT_MAX_BYTES = 4 << 20, ENOUGH_TEXT = 1000, LONGEST_LINE = 1000 };

static const char *string_at(const json_t *object, const char *key) {
    const char *string = json_string_value(json_object_get(object, key));
    return string ? string : "";
}

static const char **text_for(Findings *findings, const json_t *fault) {
    const char *severity = string_at(fault, "severity");
    if (strcmp(severity, "note") == 0)
        return &findings->notes;
    if (strcmp(severity, "unsupported") == 0)
        return &findings->unsupported;
    return strcmp(string_at(fault, "kind"), "limit") == 0 ? &findings->limit : &findings->faults;
}

// "file:line: ", or "" for a finding with no place in the source.
static const char *location(const json_t *fault, const char *file_key, const char *line_key) {
    const char *file = string_at(fault, file_key);
    long long line = json_integer_value(json_object_get(fault, line_key));
    return *file ? format("%s:%lld: ", file, line) : "";
}

static void add_line(Words *lines, const char *start, const char *text) {
    if (*text)
        add_words(lines, format("%.*s", LONGEST_LINE, format("%s%s", start, text)), nullptr);
}

static void add_finding(Findings *findings, const json_t *fault) {
    const char **text = text_for(findings, fault);
    if (text == &findings->faults && !*text)
        findings->fault_kind = printable_string(format("%.30s", string_at(fault, "kind")));
    if (*text && strlen(*text) > ENOUGH_TEXT)
        return;
    Words lines = {};
    add_words(&lines, *text, nullptr);
    add_words(&lines,
              format("%s%s%.*s", location(fault, "file", "line"),
                     text == &findings->notes ? "note: " : "", LONGEST_LINE,
                     string_at(fault, "message")),
              nullptr);
    add_line(&lines, "    ", string_at(fault, "detail"));
    add_line(&lines, format("    %s", location(fault, "other_file", "other_line")),
             string_at(fault, "other_detail"));
    if (text == &findings->limit && !*text)
        findings->busiest_line = printable_string(joined(lines.at, "\n"));
    add_line(&lines, HINT_START, string_at(fault, "hint"));
    *text = printable_string(joined(lines.at, "\n"));
}

bool findings_read(const char *path, Findings *findings, WbMessage *why) {
    Bytes bytes;
    if (!read_file(path, REPORT_MAX_BYTES, &bytes, why))
        return false;
    json_error_t error;
    json_t *report = json_loads(printable(bytes.data, bytes.size), 0, &error);
    const json_t *faults = json_object_get(report, "faults");
    bool readable =
        json_is_array(faults) || wb_fail(why, "the simulator's report cannot be read: %s",
                                         report ? "it has no list of faults" : error.text);
    for (size_t i = 0; i < json_array_size(faults); i++)
        add_finding(findings, json_array_get(faults, i));
    json_decref(report);
    return readable;
}
