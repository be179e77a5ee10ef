/* Writes errors and warnings. */
#include "cli/messages.h"

#include <stdio.h>

#include "classfile/names.h"

const char *message_printable(struct arena *arena, const char *line)
{
    struct text text = {.arena = arena};
    for (const char *at = name_in_utf8(arena, line); *at; at++) {
        bool is_control = (unsigned char)*at < ' ' || *at == '\177';
        if (is_control && *at != '\t')
            text_printf(&text, "\\%03o", *at);
        else
            text_append_bytes(&text, at, 1);
    }
    return text_string(&text);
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
