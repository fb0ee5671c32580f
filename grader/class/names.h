// What the names of files say about whose they are.
#ifndef CLASS_NAMES_H
#define CLASS_NAMES_H

#include "class.h"

// The part of a path that a platform wrote. Only the first such part counts, since the student
// chose the rest and could imitate one.
typedef struct {
    const char *id, *name;
    const char *rest; // the path as the student gave it
    int depth;        // how many folders stand before that part
    long long order;
    bool marked_late;
} Label;

// Gradescope's `id` is the submission's folder, which its list of submitters explains.
bool read_label(Platform platform, const char *path, Label *label);

// The id in a name that no platform wrote: s1 for mp5-s1.zip or "s1_mp5 (2).cu", "" for mp5.cu.
const char *id_in_name(const char *exercise, const char *name, bool is_folder);

// Names that students give to their own files and folders, and so nobody's id: "", src, final2.
bool is_bare(const char *id);

// Larger for a later copy: "a (2).cu" follows a.cu, which follows a.earlier-1.zip.
int copy_number(const char *name);

// To the name of a file that comes again, browsers add " (1)" and Canvas adds "-1".
const char *without_copy_number(Platform platform, const char *name);

#endif
