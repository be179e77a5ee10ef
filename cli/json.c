/* Writes JSON values (RFC 8259). */
#include "cli/json.h"

#include <iconv.h>
#include <string.h>

#include "classfile/names.h"

static const char *without_stray_bytes(struct arena *arena, const char *text)
{
    size_t input_left = strlen(text);
    size_t output_left = input_left;
    char *clean = ARENA_ARRAY(arena, char, output_left + 1);
    char *input = (char *)text;
    char *output = clean;
    iconv_t converter = iconv_open("UTF-8//IGNORE", "UTF-8");
    iconv(converter, &input, &input_left, &output, &output_left);
    iconv_close(converter);
    return clean;
}

const char *json_string(struct arena *arena, const char *text)
{
    if (!text)
        return "null";
    struct text quoted = {.arena = arena};
    text_append(&quoted, "\"");
    for (const char *at = without_stray_bytes(arena, name_in_utf8(arena, text)); *at; at++) {
        if ((unsigned char)*at < ' ' || *at == '\177')
            text_printf(&quoted, "\\u%04x", *at);
        else
            text_printf(&quoted, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
    }
    text_append(&quoted, "\"");
    return text_string(&quoted);
}

const char *json_line(struct arena *arena, uint32_t line)
{
    return line ? text_format(arena, "%u", line) : "null";
}

void json_add(struct text *elements, int depth, const char *format, ...)
{
    text_printf(elements, "%s\n%*s", elements->length > 0 ? "," : "", 2 * depth, "");
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(elements, format, arguments);
    va_end(arguments);
}
