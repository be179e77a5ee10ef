/* Writes JSON values (RFC 8259). */
#include "cli/json.h"

#include "classfile/names.h"
#include "cli/characters.h"

const char *json_string(struct arena *arena, const char *text)
{
    if (!text)
        return "null";
    struct text quoted = {.arena = arena};
    text_append(&quoted, "\"");
    for (const char *at = name_in_utf8(arena, text); *at;) {
        struct character character = character_at(at);
        if (!character.is_stray && character_is_control(character))
            text_printf(&quoted, "\\u%04x", character.code);
        else if (!character.is_stray)
            text_printf(&quoted, "%s%.*s", *at == '"' || *at == '\\' ? "\\" : "", character.length,
                        at);
        at += character.length;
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
