/* Writes JSON values (RFC 8259). */
#include "cli/json.h"

#include "classfile/names.h"

/* The length of the character in UTF-8 that starts here (RFC 3629), or 0 for a stray byte.
 * Surrogates are not looked for, since name_in_utf8() leaves none. */
static int character_length(const char *at)
{
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char first = (unsigned char)*at;
    if (first < 0xc0 || first >= 0xf8)
        return first < 0x80;
    int length = 2 + (first >= 0xe0) + (first >= 0xf0);
    uint32_t code = first & 0x7f >> length;
    for (int i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3f);
    }
    return code >= least_code[length] && code <= 0x10ffff ? length : 0;
}

const char *json_string(struct arena *arena, const char *text)
{
    if (!text)
        return "null";
    struct text quoted = {.arena = arena};
    text_append(&quoted, "\"");
    for (const char *at = name_in_utf8(arena, text); *at;) {
        int length = character_length(at);
        if ((unsigned char)*at < ' ' || *at == '\177')
            text_printf(&quoted, "\\u%04x", *at);
        else
            text_printf(&quoted, "%s%.*s", *at == '"' || *at == '\\' ? "\\" : "", length, at);
        at += length > 0 ? length : 1;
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
