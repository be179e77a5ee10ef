/* Writes errors and warnings. */
#include "cli/messages.h"

#include <stdio.h>
#include <string.h>

#include "classfile/names.h"
#include "cli/characters.h"

static const char *escape_controls(struct arena *arena, const char *raw, const char *kept)
{
    struct text text = {.arena = arena};
    for (const char *at = name_in_utf8(arena, raw); *at;) {
        struct character character = character_at(at);
        if (character_is_control(character) && !strchr(kept, *at))
            text_printf(&text, "\\%03o", character.code);
        else
            text_append_bytes(&text, at, (size_t)character.length);
        at += character.length;
    }
    return text_string(&text);
}

const char *message_printable(struct arena *arena, const char *line)
{
    return escape_controls(arena, line, "\t");
}

const char *message_printable_lines(struct arena *arena, const char *lines)
{
    return escape_controls(arena, lines, "\t\n");
}

PRINTF_LIKE(3, 0)
static void print_line(struct arena *arena, const char *start, const char *format,
                       va_list arguments)
{
    struct text line = {.arena = arena};
    text_append(&line, start);
    text_vprintf(&line, format, arguments);
    fprintf(stderr, "%s\n", message_printable(arena, text_string(&line)));
}

void message_error(struct arena *arena, const char *place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(arena, text_format(arena, "%s: error: ", place ? place : "bc2cl"), format,
               arguments);
    va_end(arguments);
}

void message_warning(struct arena *arena, const char *place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(arena, text_format(arena, "%s: warning: ", place ? place : "bc2cl"), format,
               arguments);
    va_end(arguments);
}

void message_detail(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(arena, "", format, arguments);
    va_end(arguments);
}
