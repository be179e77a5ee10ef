#include "codegen/classes/refusal.h"

#include "codegen/classes/descriptor.h"

const struct refusal refusal_of_monitors = {
    .reason = "synchronized code needs a lock, which a device does not have",
    .advice = "use atomicAdd() or another atomic, or give each work-item its own element"};

static struct refusal *format_refusal(struct arena *arena, const char *advice, const char *format,
                                      va_list arguments)
{
    struct text reason = {.arena = arena};
    text_vprintf(&reason, format, arguments);
    struct refusal *refusal = ARENA_NEW(arena, struct refusal);
    *refusal = (struct refusal){.reason = text_string(&reason), .advice = advice};
    return refusal;
}

const struct refusal *refusal_create(struct arena *arena, const char *advice, const char *format,
                                     ...)
{
    va_list arguments;
    va_start(arguments, format);
    const struct refusal *refusal = format_refusal(arena, advice, format, arguments);
    va_end(arguments);
    return refusal;
}

const struct refusal *refusal_of_bad_class(struct arena *arena, const char *advice,
                                           const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct refusal *refusal = format_refusal(arena, advice, format, arguments);
    va_end(arguments);
    refusal->is_of_bad_class = true;
    return refusal;
}

static const char *name_member(struct arena *arena, const char *class_name, const char *member)
{
    return text_format(arena, "%s%s%s", name_in_java(arena, class_name), member ? "." : "",
                       member ? member : "");
}

const struct refusal *refusal_not_available(struct arena *arena, const char *class_name,
                                            const char *member)
{
    const char *advice = jdk_off_limits(class_name, member);
    return refusal_create(
        arena,
        advice ? advice : "compute this before or after execute(), and pass the result in a field",
        "%s is not available on a device", name_member(arena, class_name, member));
}

const struct refusal *refusal_of_unread(const struct loader *loader, const char *class_name,
                                        const char *member)
{
    struct arena *arena = loader->arena;
    if (!loader->source.lacks_jdk || jdk_off_limits(class_name, member))
        return refusal_not_available(arena, class_name, member);
    struct refusal refusal = {
        text_format(arena, "the kernel cannot be judged without a JDK, since it uses %s",
                    name_member(arena, class_name, member)),
        "name a JDK with --jdk, or run the program, which reads its own", .needs_jdk = true};
    return arena_copy(arena, &refusal, sizeof refusal);
}
