#include "codegen/emit/template.h"

#include <string.h>

#include "support/text.h"

enum { LONGEST_LINE = 80 };

static size_t column(const struct text *out)
{
    const char *line = strrchr(text_string(out), '\n');
    return line ? strlen(line) : out->length;
}

/* `body` is what follows the brace. Gives what follows the closing one. */
static const char *repeat(struct text *out, const char *body, uint32_t lanes)
{
    const char *separator = strchr(body, ';') + 1;
    const char *end = strchr(separator, '}');
    for (uint32_t lane = 0; lane < lanes; lane++) {
        if (lane > 0) {
            text_append_bytes(out, separator, (size_t)(end - separator));
            text_append(out, column(out) > LONGEST_LINE ? "\n            " : " ");
        }
        for (const char *at = body; *at != ';'; at++)
            text_append_bytes(out, *at == '#' ? &"0123456789abcdef"[lane] : at, 1);
    }
    return end + 1;
}

const char *template_fill(struct arena *arena, const struct template *template, const char *text)
{
    struct text out = {.arena = arena};
    for (const char *gap = strchr(text, '$'); gap; gap = strchr(text, '$')) {
        text_append_bytes(&out, text, (size_t)(gap - text));
        text = gap + 2;
        if (gap[1] == '{')
            text = repeat(&out, text, template->lanes);
        else if (gap[1] == 'N')
            text_printf(&out, "%u", template->lanes);
        else if (template->words[(unsigned char)gap[1]])
            text_append(&out, template->words[(unsigned char)gap[1]]);
        else
            return NULL;
    }
    text_append(&out, text);
    return text_string(&out);
}
