/* Spelling hints as identifiers, and numbering those that clash. */
#include "codegen/emit/names.h"

#include <string.h>

#include "support/text.h"

/* Drivers make file names of some identifiers. */
enum { LONGEST_NAME = 48 };

struct name_entry {
    bool taken;
    uint32_t variants;       /* how many numbered forms of this name are in use */
    struct name_entry *stem; /* the name that this one is a numbered form of, or NULL */
};

/* These do not use <ctype.h>, whose answers depend on the host program's locale. */
static bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static void separate(struct text *name)
{
    if (name->length > 0 && name->bytes[name->length - 1] != '_')
        text_append(name, "_");
}

/* Spells one character of modified UTF-8 as its number, and gives what follows it. */
static const char *spell_wide(struct text *name, const char *at)
{
    unsigned code = (unsigned char)*at++ & 0x1fU;
    for (int i = 0; i < 2 && ((unsigned char)*at & 0xc0U) == 0x80; i++)
        code = code << 6 | ((unsigned char)*at++ & 0x3fU);
    text_printf(name, "u%04x", code);
    return at;
}

/* Any name in capitals may be some vendor's macro. */
static void lower_if_capitals(struct text *name)
{
    for (size_t i = 0; i < name->length; i++) {
        if (is_lower(name->bytes[i]))
            return;
    }
    for (size_t i = 0; name->length > 1 && i < name->length; i++) {
        if (is_upper(name->bytes[i]))
            name->bytes[i] += 'a' - 'A';
    }
}

static const char *spell(struct arena *arena, const char *hint)
{
    struct text name = {.arena = arena};
    for (const char *at = hint; *at && name.length < LONGEST_NAME;) {
        if (text_starts_with(at, "val$")) {
            at += strlen("val$");
        } else if (text_starts_with(at, "this$") && is_digit(at[strlen("this$")])) {
            text_append(&name, "outer");
            at += strlen("this$0");
        } else if ((unsigned char)*at >= 0x80) {
            at = spell_wide(&name, at);
        } else if (is_lower(*at) || is_upper(*at) || is_digit(*at)) {
            if (name.length == 0 && is_digit(*at))
                text_append(&name, "n");
            text_append_bytes(&name, at++, 1);
        } else {
            separate(&name);
            at++;
        }
    }
    if (name.length == 0)
        return "t";
    lower_if_capitals(&name);
    return arena_string(arena, name.bytes, name.length - (name.bytes[name.length - 1] == '_'));
}

static struct name_entry *entry_of(struct names *names, const char *identifier)
{
    void **slot = map_slot(names->arena, &names->entries, identifier, strlen(identifier));
    if (!*slot)
        *slot = ARENA_NEW(names->arena, struct name_entry);
    return *slot;
}

static bool is_taken(const struct names *names, const char *identifier)
{
    for (; names; names = names->outer) {
        const struct name_entry *entry = map_get(&names->entries, identifier, strlen(identifier));
        if (entry && entry->taken)
            return true;
    }
    return false;
}

void names_reserve(struct names *names, const char *identifier)
{
    entry_of(names, identifier)->taken = true;
}

const char *names_take(struct names *names, const char *hint)
{
    const char *stem = hint ? spell(names->arena, hint) : "t";
    struct name_entry *stem_entry = entry_of(names, stem);
    /* No reserved word ends in an underscore, or in one and a number. */
    const char *name =
        hint && names_is_reserved(stem) ? text_format(names->arena, "%s_", stem) : stem;
    bool numbered = false;
    while (is_taken(names, name)) {
        numbered = true;
        name = text_format(names->arena, hint ? "%s_%u" : "%s%u", stem, ++stem_entry->variants + 1);
    }
    struct name_entry *entry = entry_of(names, name);
    entry->taken = true;
    entry->stem = numbered ? stem_entry : NULL;
    VEC_PUSH(names->arena, names->taken, entry);
    return name;
}

void names_release(struct names *names, uint32_t count)
{
    while (names->taken.count > count) {
        struct name_entry *entry = VEC_POP(names->taken);
        entry->taken = false;
        if (entry->stem)
            entry->stem->variants--;
    }
}
