/* The JDK's big numbers. Their code makes arrays of words in dozens of places, and hands each to
 * every other method. With a region for each place, and an instance for each set of regions, one
 * modPow() comes to 100,000 lines. So all of that code has one origin, each of its methods has one
 * instance, and all that it makes of one class is in one region, whose slots are recycled. */
#include "codegen/objects/analysis.h"
#include "support/text.h"

const struct source_position *numbers_origin(struct heap *heap,
                                             const struct source_position *first_use)
{
    struct findings *findings = heap->findings;
    if (!findings->numbers_origin && first_use)
        findings->numbers_origin = arena_copy(heap->loader->arena, first_use, sizeof *first_use);
    return findings->numbers_origin;
}

/* What a constructor of the library makes is scratch for that object, and has room of its own. */
bool numbers_share_region(const struct heap *heap, struct place place, const struct class *class)
{
    const struct instance *instance = place.instance;
    return instance->origin && instance->origin == heap->findings->numbers_origin &&
           (text_equal(class->name, "[I") || jdk_is_big_number(class->name)) &&
           !(instance->method->in_library && method_is_constructor(instance->method));
}
