#include "codegen/classes/refusal.h"

#include "codegen/classes/descriptor.h"

/* A patch of the library's stands for the JDK's class, which is the one that a user knows. */
static const char *name_member(struct arena *arena, const char *class_name, const char *member)
{
    const char *name = name_in_java(arena, class_name);
    if (class_is_jdk(class_name) && text_ends_with(name, "Patch"))
        name = arena_string(arena, name, strlen(name) - strlen("Patch"));
    return text_format(arena, "%s%s%s", name, member ? "." : "", member ? member : "");
}

const struct refusal *refusal_not_available(struct arena *arena, const char *class_name,
                                            const char *member)
{
    struct refusal *refusal = REFUSAL(arena, NOT_AVAILABLE, name_member(arena, class_name, member));
    enum remedy remedy = jdk_off_limits(class_name, member);
    if (remedy != REMEDY_NONE)
        refusal->advice = remedy_text(remedy);
    return refusal;
}

const struct refusal *refusal_of_unread(const struct loader *loader, const char *class_name,
                                        const char *member)
{
    struct arena *arena = loader->arena;
    if (!loader->source.lacks_jdk || jdk_off_limits(class_name, member))
        return refusal_not_available(arena, class_name, member);
    return REFUSAL(arena, NO_JDK, name_member(arena, class_name, member));
}
