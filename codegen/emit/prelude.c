/* Cuts prelude.cl, which the build embeds, into its paragraphs. */
#include "codegen/emit/prelude.h"

#include <string.h>

static const char source[] =
#include "codegen/emit/prelude.inc"
    "\n";

/* The word before the first bracket that is in no comment. */
static const char *defined_name(struct arena *arena, const char *text)
{
    while (text_starts_with(text, "//"))
        text = strchr(text, '\n') + 1;
    const char *end = text + strcspn(text, "({");
    end -= end[-1] == ' ';
    const char *start = end;
    while (start[-1] != ' ')
        start--;
    return arena_string(arena, start, (size_t)(end - start));
}

prelude_helpers prelude_read(struct arena *arena)
{
    prelude_helpers helpers = {0};
    /* The first paragraph describes the file. */
    for (const char *at = strstr(source, "\n\n") + 2, *end = NULL; *at; at = end) {
        end = strstr(at, "\n\n") + 2;
        const char *text = arena_string(arena, at, (size_t)(end - at));
        VEC_PUSH(arena, helpers, (struct prelude_helper){defined_name(arena, text), text, false});
    }
    return helpers;
}

const char *prelude_use(prelude_helpers *helpers, const char *name)
{
    for (uint32_t i = 0; i < helpers->count; i++)
        helpers->items[i].used |= text_equal(helpers->items[i].name, name);
    return name;
}

static bool mentions(const char *text, const char *name)
{
    for (const char *at = strstr(text, name); at; at = strstr(at + 1, name)) {
        if (strchr("( ", at[strlen(name)]))
            return true;
    }
    return false;
}

void prelude_print(prelude_helpers *helpers, struct text *out)
{
    for (uint32_t user = helpers->count; user-- > 0;) {
        for (uint32_t i = 0; helpers->items[user].used && i < user; i++) {
            if (mentions(helpers->items[user].text, helpers->items[i].name))
                helpers->items[i].used = true;
        }
    }
    VEC_EACH (helper, *helpers) {
        if (helper.used)
            text_append(out, helper.text);
    }
}
