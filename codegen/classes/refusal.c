#include "codegen/classes/refusal.h"

#include <string.h>

#include "codegen/classes/descriptor.h"

#define ABOUT_OUTPUT "store the values in an array, and print or save them after execute()"
#define ABOUT_FILES "read or map the file before execute(), and pass the array or the buffer"
#define ABOUT_TEXT "work on a char[] or byte[] in the kernel, and make strings outside it"

/* The first matching prefix wins. */
static const struct {
    const char *prefix, *advice;
} advice_by_class[] = {
    {"bc2cl/Parallel", "write the inner loop as a plain one, or both as one in two dimensions"},
    {"java/io/", ABOUT_OUTPUT},
    {"java/nio/channels/", ABOUT_FILES},
    {"java/nio/charset/", ABOUT_TEXT},
    {"java/nio/file/", ABOUT_FILES},
    {"java/nio/", "before execute(), make a buffer that is direct or wraps an array of its own "
                  "type; in the kernel, get and put single elements by their index"},
    {"java/lang/System", ABOUT_OUTPUT},
    {"java/lang/String", ABOUT_TEXT},
    {"java/lang/CharSequence", ABOUT_TEXT},
    {"java/lang/Thread", "work-items are the threads here; use their ids, barriers and atomics"},
    {"java/util/concurrent/", "use an AtomicInteger, an AtomicLong or bc2cl.Builtins' atomics"},
    {"java/util/stream/", "write the stream as a loop over an array"},
    {"java/util/", "keep the data in arrays, and fill or read collections outside the kernel"},
    {"", "compute this before or after execute(), and pass the result in a field"},
};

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

const struct refusal *refusal_not_in_library(struct arena *arena, const char *class_name,
                                             const char *member)
{
    if (strstr(class_name, "$$Lambda")) {
        return refusal_create(
            arena, "write the composition as a lambda of your own",
            "the kernel calls a lambda that %s made outside it",
            name_in_java(arena, arena_string(arena, class_name, strcspn(class_name, "$"))));
    }
    size_t row = 0;
    while (!text_starts_with(class_name, advice_by_class[row].prefix))
        row++;
    return refusal_create(arena, advice_by_class[row].advice, "%s%s%s is not available on a device",
                          name_in_java(arena, class_name), member ? "." : "", member ? member : "");
}
