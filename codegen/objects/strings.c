/* Strings. One of the host's, or one that the JDK's code makes, is an object like any other. Two
 * more kinds have no characters on the device, and cost nothing unless they are looked into:
 *
 *     "row " + i       a pattern, which the host can fill in to print it or to report a fault
 *     "x is " + 0.5    an unknown text, which can only be passed around, as by a caught exception
 *
 * A literal starts as a pattern, so that a message adds nothing to the shape. Once any is read,
 * compared or stored for the host, all the program's literals become the JVM's own objects.
 * Likewise, once any other is read, all the code is lifted again to build their characters. If one
 * is read even then, and the kernel asks exceptions for their messages, those keep them. */
#include "codegen/classes/descriptor.h"
#include "codegen/diagnostics/reasons.h"
#include "codegen/objects/analysis.h"

const struct set *analyse_literal(struct analysis *analysis, struct place place)
{
    struct heap *heap = analysis->heap;
    const struct field *literal = place.value->text->literal;
    if (literal && heap->loader->literals_are_objects)
        return read_cell(analysis, place, heap_cell(heap, heap->null, literal));
    return heap_patterns(heap)->alone;
}

bool require_string_objects(struct analysis *analysis, const struct set *set)
{
    struct heap *heap = analysis->heap;
    if (!heap->patterns || !set_has(set, heap->patterns) || heap->loader->literals_are_objects)
        return false;
    heap->loader->literals_are_objects = analysis->outdated = true;
    return true;
}

static bool lacks_characters(const struct heap *heap, const struct region *region)
{
    return region == heap->patterns || region == heap->unknown_texts;
}

/* An outdated analysis may still take literals for patterns. */
static void require_built_strings(struct analysis *analysis, const struct set *set)
{
    struct loader *loader = analysis->heap->loader;
    SET_EACH (region, set) {
        enum built_text most = loader->asks_for_messages ? BUILT_MESSAGES : BUILT_STRINGS;
        if (lacks_characters(analysis->heap, region) && loader->wanted_text < most &&
            !analysis->outdated) {
            loader->wanted_text++;
            loader->literals_are_objects = analysis->outdated = true;
        }
    }
}

bool require_characters(struct analysis *analysis, const struct set *set)
{
    require_string_objects(analysis, set);
    require_built_strings(analysis, set);
    return analysis->outdated;
}

static void exit_for_regions(struct analysis *analysis, struct place place,
                             const struct refusal *refusal, regions leaving)
{
    if (leaving.count > 0)
        analysis_exit_for(analysis, place, refusal, set_of(analysis->heap, leaving));
}

void check_readable(struct analysis *analysis, struct place load, const struct set *objects)
{
    const struct heap *heap = analysis->heap;
    bool is_computed = load.value->field->is_computed;
    require_string_objects(analysis, objects);
    if (!is_computed)
        require_built_strings(analysis, objects);
    regions leaving = {0};
    bool is_hash = reads_identity_hash(load.value);
    SET_EACH (region, objects) {
        if (!region->class || region->node ||
            (is_hash && require_identity_hash(analysis, load, region)))
            continue;
        if (is_computed || lacks_characters(heap, region))
            VEC_PUSH(analysis->arena, leaving, region);
    }
    const struct refusal *refusal =
        is_computed ? FIXED_REFUSAL(MADE_INSIDE) : FIXED_REFUSAL(STRING);
    if (is_hash)
        refusal = FIXED_REFUSAL(IDENTITY_HASH);
    exit_for_regions(analysis, load, refusal, leaving);
}

const struct set *analyse_readable(struct analysis *analysis, struct place place)
{
    regions readable = {0};
    regions leaving = {0};
    SET_EACH (region, instance_set(analysis, place.instance, ir_operand(place.value, 0))) {
        regions *list = lacks_characters(analysis->heap, region) ? &leaving : &readable;
        VEC_PUSH(analysis->arena, *list, region);
    }
    exit_for_regions(analysis, place, FIXED_REFUSAL(STRING), leaving);
    return set_of(analysis->heap, readable);
}

/* An exception that a handler may get reaches the host only by way of an exit, so any message will
 * do for it. */
void analyse_text_part(struct analysis *analysis, struct place place)
{
    enum text_part part = place.value->index;
    if (part == TEXT_OPERAND || (part == TEXT_NUMBER && place.instance->is_guarded))
        return;
    regions leaving = {0};
    SET_EACH (region, instance_set(analysis, place.instance, ir_operand(place.value, 0))) {
        if (!region->class || region == analysis->heap->patterns)
            continue;
        if (part == TEXT_NUMBER || !(region->node || descriptor_unboxed(region->class->name)))
            VEC_PUSH(analysis->arena, leaving, region);
    }
    exit_for_regions(analysis, place,
                     part == TEXT_NUMBER ? FIXED_REFUSAL(STRING) : FIXED_REFUSAL(PRINTED_OBJECT),
                     leaving);
}
