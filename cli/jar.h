/* The class files in a jar, as a JVM would see them. */
#ifndef CLI_JAR_H
#define CLI_JAR_H

#include "cli/files.h"

struct jar_entry {
    const char *name;   /* "a/B.class", even under META-INF/versions or WEB-INF/classes */
    const char *origin; /* "app.jar!/a/B.class" */
    struct zip *archive;
    uint64_t index;
    const char *application; /* the origin of the inner .war that it is in, or NULL */
};

/* Start one with its release. */
struct jar {
    uint32_t
        release; /* of Java, which picks the classes of a multi-release jar; 0 for the newest */
    VEC(struct jar_entry) classes; /* of two with one name, the first runs */
    string_list class_path;        /* the paths that its manifest adds */
    unread_list unread;            /* the archives inside it that cannot be opened */
    VEC(struct zip *) archives;
    uint64_t entry_count, class_bytes; /* of them all */
    size_t inner_bytes;
};

/* Each returns NULL, or else why it failed. */
const char *jar_open(struct arena *arena, const char *path, struct jar *jar);
const char *jar_read(struct arena *arena, const struct jar_entry *entry, size_t limit,
                     struct bytes *bytes);

void jar_close(struct jar *jar);

/* Whether a file of this name holds a class, and not a module or what macOS keeps beside a file. */
bool is_class_file_name(const char *path);
/* Likewise for a .jar, a .war or an .ear. */
bool is_archive_name(const char *path);

#endif
