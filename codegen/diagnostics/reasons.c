/* Makes refusals from the rows of the table. */
#include "codegen/diagnostics/reasons.h"

#define AS_REMEDY_ARRAY(id, text) static const char remedy_##id[] = text;
REMEDIES(AS_REMEDY_ARRAY)
#define remedy_NONE NULL

const char *remedy_text(enum remedy remedy)
{
#define AS_REMEDY_TEXT(id, text) [REMEDY_##id] = remedy_##id,
    static const char *const texts[REMEDY_COUNT] = {REMEDIES(AS_REMEDY_TEXT)};
    return texts[remedy];
}

enum kind { KIND_PLAIN, KIND_BAD_CLASS, KIND_ROOM, KIND_JDK };

#define AS_REFUSAL(id, remedy, kind, format)                                                \
    {reason_format_##id, remedy_##remedy, .is_of_bad_class = KIND_##kind == KIND_BAD_CLASS, \
     .is_of_room = KIND_##kind == KIND_ROOM, .needs_jdk = KIND_##kind == KIND_JDK},
const struct refusal refusals[REASON_COUNT] = {REASONS(AS_REFUSAL)};

struct refusal *refusal_create(struct arena *arena, enum reason reason, const char *format, ...)
{
    struct text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    struct refusal *refusal = arena_copy(arena, &refusals[reason], sizeof *refusal);
    refusal->reason = text_string(&text);
    return refusal;
}
