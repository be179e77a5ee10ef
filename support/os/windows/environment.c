/* The environment is in UTF-16, so a value is handed out as a copy. Each distinct one is kept. */
#include "support/os/environment.h"

#include <stdlib.h>

#include "support/os/thread.h"
#include "support/os/windows/wide.h"
#include "support/text.h"

struct copy {
    struct copy *next;
    char text[];
};

static struct {
    struct mutex mutex;
    struct copy *first;
} copies = {.mutex = MUTEX_INITIALIZER};

static const char *keep(const wchar_t *value)
{
    size_t size = wide_text_size(value);
    struct copy *fresh = malloc(sizeof *fresh + size);
    if (!fresh) {
        return NULL;
    }
    wide_to_text(value, fresh->text, size);
    for (const struct copy *kept = copies.first; kept; kept = kept->next) {
        if (text_equal(kept->text, fresh->text)) {
            free(fresh);
            return kept->text;
        }
    }
    fresh->next = copies.first;
    copies.first = fresh;
    return fresh->text;
}

const char *environment_get(const char *name)
{
    wchar_t wide_name[WIDE_SIZE];
    mutex_lock(&copies.mutex);
    const wchar_t *value = wide_from_text(name, wide_name) ? _wgetenv(wide_name) : NULL;
    const char *text = value ? keep(value) : NULL;
    mutex_unlock(&copies.mutex);
    return text;
}

/* This changes both the C library's variables and the system's. */
void environment_set(const char *name, const char *value)
{
    wchar_t wide_name[WIDE_SIZE];
    wchar_t wide_value[WIDE_SIZE];
    if (wide_from_text(name, wide_name) && wide_from_text(value ? value : "", wide_value)) {
        mutex_lock(&copies.mutex);
        _wputenv_s(wide_name, wide_value);
        mutex_unlock(&copies.mutex);
    }
}
