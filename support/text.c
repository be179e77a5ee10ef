#include "support/text.h"

#include <stdio.h>
#include <string.h>

/* Returns where `extra` more bytes and a terminator can be written. */
static char *reserve(struct text *text, size_t extra)
{
    if (text->length + extra >= text->capacity) {
        size_t capacity = 2 * text->length + extra + 1;
        char *bytes = arena_array(text->arena, capacity, 1);
        memcpy(bytes, text_string(text), text->length);
        text->bytes = bytes;
        text->capacity = capacity;
    }
    return text->bytes + text->length;
}

void text_append_bytes(struct text *text, const char *bytes, size_t length)
{
    char *end = reserve(text, length);
    memcpy(end, bytes, length);
    end[length] = '\0';
    text->length += length;
}

void text_append(struct text *text, const char *string)
{
    text_append_bytes(text, string, strlen(string));
}

void text_vprintf(struct text *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length > 0) {
        char *end = reserve(text, (size_t)length);
        text->length += (size_t)vsnprintf(end, (size_t)length + 1, format, arguments);
    }
}

void text_printf(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

const char *text_string(const struct text *text)
{
    return text->bytes ? text->bytes : "";
}

const char *text_format(struct arena *arena, const char *format, ...)
{
    struct text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text_string(&text);
}

bool text_equal(const char *left, const char *right)
{
    return strcmp(left, right) == 0;
}

bool text_starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool text_starts_with_any(const char *string, const char *const *prefixes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (text_starts_with(string, prefixes[i]))
            return true;
    }
    return false;
}

bool text_ends_with(const char *string, const char *suffix)
{
    size_t length = strlen(string);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && text_equal(string + length - suffix_length, suffix);
}

bool text_has_word(const char *list, const char *word, size_t length)
{
    while (*list) {
        size_t listed = strcspn(list, " ");
        if (listed == length && length > 0 && memcmp(list, word, length) == 0)
            return true;
        list += listed + (list[listed] == ' ');
    }
    return false;
}
