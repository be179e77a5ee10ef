/* Text that grows in an arena. Start one as `struct text text = {.arena = arena}`. */
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

#include <stdarg.h>

#include "support/arena.h"

#define PRINTF_LIKE(format_at, arguments_at) \
    __attribute__((format(printf, format_at, arguments_at)))

struct text {
    struct arena *arena;
    char *bytes;
    size_t length, capacity;
};

void text_append_bytes(struct text *text, const char *bytes, size_t length);
void text_append(struct text *text, const char *string);
void text_printf(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(struct text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* The text so far, NUL-terminated; valid until the next append. */
const char *text_string(const struct text *text);

/* A formatted string of its own. */
const char *text_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

bool text_equal(const char *left, const char *right);
bool text_starts_with(const char *string, const char *prefix);
bool text_starts_with_any(const char *string, const char *const *prefixes, size_t count);
bool text_ends_with(const char *string, const char *suffix);
/* Whether the first `length` bytes of the word are among those that spaces separate in the list. */
bool text_has_word(const char *list, const char *word, size_t length);

#endif
