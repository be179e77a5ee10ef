/* Evicts the least recently used files of a folder, on any system. */
#include <stdlib.h>
#include <string.h>

#include "support/os/folder.h"
#include "support/text.h"

struct listing {
    const char *prefix;
    struct folder_entry *entries; /* which own their names */
    size_t count, capacity;
};

/* Out of memory, a file is left out, and so stays. */
static void note(void *context, struct folder_entry entry)
{
    struct listing *listing = context;
    if (!text_starts_with(entry.name, listing->prefix)) {
        return;
    }
    if (listing->count == listing->capacity) {
        size_t capacity = 2 * listing->capacity + 1;
        struct folder_entry *grown = realloc(listing->entries, capacity * sizeof *grown);
        if (!grown) {
            return;
        }
        listing->entries = grown;
        listing->capacity = capacity;
    }
    entry.name = strdup(entry.name);
    if (entry.name) {
        listing->entries[listing->count++] = entry;
    }
}

static int newest_first(const void *left, const void *right)
{
    uint64_t a = ((const struct folder_entry *)left)->used;
    uint64_t b = ((const struct folder_entry *)right)->used;
    return (a < b) - (a > b);
}

void folder_trim(const struct folder *folder, const char *prefix, size_t most_files,
                 size_t most_bytes)
{
    struct listing listing = {.prefix = prefix};
    folder_list(folder, note, &listing);
    if (listing.count > 0) {
        qsort(listing.entries, listing.count, sizeof *listing.entries, newest_first);
    }
    uint64_t total = 0;
    for (size_t i = 0; i < listing.count; i++) {
        total += listing.entries[i].size;
        if (i >= most_files || total > most_bytes) {
            folder_remove(folder, listing.entries[i].name);
        }
        free(listing.entries[i].name);
    }
    free(listing.entries);
}
