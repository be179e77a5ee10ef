/* Making regions and cells, as the analysis first meets them. */
#include "codegen/objects/heap.h"

#include <stdlib.h>
#include <string.h>

#include "codegen/classes/captures.h"
#include "codegen/classes/descriptor.h"
#include "support/text.h"

static struct region *add_region(struct heap *heap, enum region_form form, struct class *class)
{
    struct region *region = ARENA_NEW(heap->arena, struct region);
    *region = (struct region){
        .tag = heap->regions.count, .form = form, .class = class, .fixed_length = -1};
    VEC_PUSH(heap->arena, heap->regions, region);
    regions alone = {0};
    VEC_PUSH(heap->arena, alone, region);
    region->alone = set_of(heap, alone);
    return region;
}

struct heap *heap_create(struct arena *arena, struct loader *loader, const struct shape *shape,
                         struct findings *findings)
{
    struct heap *heap = ARENA_NEW(arena, struct heap);
    *heap = (struct heap){.arena = arena, .loader = loader, .findings = findings};
    heap->empty = arena_copy(heap->arena, &(struct set){0, &heap->null}, sizeof(struct set));
    heap->null = add_region(heap, FORM_NULL, NULL);
    heap->null->node = &shape->nodes[SHAPE_STATICS];
    for (uint32_t i = SHAPE_KERNEL; i < shape->node_count; i++) {
        const struct shape_node *node = &shape->nodes[i];
        struct region *region = add_region(heap, FORM_HOST, class_of_id(loader, node->type));
        region->node = node;
        region->indexed = !node->single;
        if (node->single && region->class->element_type)
            region->fixed_length = node->fixed_length;
    }
    heap->unknown = add_region(heap, FORM_UNKNOWN, NULL);
    return heap;
}

struct class_usage *heap_usage(struct heap *heap, const struct class *class)
{
    struct arena *arena = heap->loader->arena;
    void **slot = map_slot(arena, &heap->findings->usages, &class->number, sizeof class->number);
    if (!*slot)
        *slot = ARENA_NEW(arena, struct class_usage);
    return *slot;
}

bool region_is_made(const struct region *region)
{
    return region->form == FORM_VALUE ? !region->indexed : region->made_at.instance != NULL;
}

bool region_is_throwable(const struct region *region)
{
    return class_extends(region->class, "java/lang/Throwable");
}

bool cell_is_private(const struct cell *cell)
{
    const struct region *region = cell->region;
    return !region || (!region->node && region->form != FORM_SHARED) || cell->is_scratch;
}

/* ---- Cells ---- */

static struct cell *new_cell(struct heap *heap, struct region *region, const char *name, char type)
{
    struct cell *cell = ARENA_NEW(heap->arena, struct cell);
    *cell = (struct cell){.region = region, .name = name, .sort.type = type};
    if (type == 'L' || type == '[')
        cell->sort = (struct sort){'L', heap->empty};
    return cell;
}

struct cell *heap_thrown_cell(struct heap *heap)
{
    if (!heap->thrown)
        heap->thrown = new_cell(heap, NULL, "thrown", 'L');
    return heap->thrown;
}

static bool holds_buffer_elements(const struct field *field)
{
    return field->member->descriptor[0] == '[' && class_extends(field->owner, "java/nio/Buffer");
}

/* The compiler's own fields, such as this$0 and val$x, are better known by what they hold. */
static const char *name_cell(struct heap *heap, const struct region *region,
                             const struct field *field)
{
    if (!field || holds_buffer_elements(field))
        return region->name ? region->name : "array";
    if (field->is_computed)
        return field_is_static(field) ? "literal" : region->name ? region->name : "computed";
    const char *name = captured_name(heap->loader, field);
    if (name)
        return text_equal(name, "this") ? NULL : name;
    name = field->member->name;
    if (text_starts_with(name, "val$"))
        name += strlen("val$");
    if (text_starts_with(name, "this$"))
        return NULL;
    size_t length = strlen(name);
    const char *suffix = strstr(name, "_$");
    name = arena_string(heap->arena, name,
                        suffix && suffix != name ? (size_t)(suffix - name) : length);
    if (!region->name || region->form == FORM_VALUE)
        return name;
    return text_format(heap->arena, "%s_%s", region->name, name);
}

static bool is_marked(const struct field *field, const char *annotation, const char *suffix)
{
    return annotations_find(field->member->annotations, annotation) ||
           text_ends_with(field->member->name, suffix);
}

/* The length that @PrivateMemorySpace or its suffix gives a field, or -1. */
static int32_t private_length(const struct field *field)
{
    static const char marker[] = "_$private$";
    const struct annotation *annotation =
        annotations_find(field->member->annotations, "Lcom/aparapi/Kernel$PrivateMemorySpace;");
    const struct constant *value = annotation ? annotation_value(annotation, "value") : NULL;
    if (value)
        return (int32_t)value->bits;
    const char *suffix = strstr(field->member->name, marker);
    if (!suffix)
        return -1;
    char *end = NULL;
    long length = strtol(suffix + strlen(marker), &end, 10);
    return *end || end == suffix + strlen(marker) || length > INT32_MAX ? -1 : (int32_t)length;
}

static const struct shape_edge *find_edge(const struct shape_node *node, struct field_key key)
{
    for (uint32_t i = 0; i < node->edge_count; i++) {
        if (field_keys_equal(&node->edges[i].field, &key))
            return &node->edges[i];
    }
    return NULL;
}

/* A memory space holds for an array and for all that is in it. */
static void place_in_space(struct heap *heap, const struct shape_edge *edge,
                           enum address_space space)
{
    VEC(const struct shape_edge *) edges = {0};
    VEC_PUSH(heap->arena, edges, edge);
    VEC_EACH (next, edges) {
        for (uint32_t i = 0; next && i < next->target_count; i++) {
            struct region *region = heap->regions.items[next->targets[i]];
            if (region->space == space || region->space == SPACE_LOCAL)
                continue;
            region->space = space;
            VEC_PUSH(heap->arena, edges, find_edge(region->node, (struct field_key){0}));
        }
    }
}

static const struct set *private_array(struct heap *heap, const struct cell *cell, int32_t length)
{
    struct class *class =
        class_named(heap->loader, cell->field->owner, cell->field->member->descriptor);
    struct region *region = add_region(heap, FORM_SLOTS, class);
    region->name = cell->name;
    region->fixed_length = length;
    return region->alone;
}

static const struct set *ask_the_shape(struct heap *heap, struct cell *cell)
{
    const struct field *field = cell->field;
    bool holds_array = field && field->member->descriptor[0] == '[';
    if (holds_array && private_length(field) >= 0)
        return private_array(heap, cell, private_length(field));

    struct field_key key = field ? field_key_of(heap->loader, field) : (struct field_key){0};
    const struct shape_edge *edge = cell->edge = find_edge(cell->region->node, key);
    if (!edge) {
        VEC_PUSH(heap->arena, heap->wanted, key);
        return heap->unknown->alone;
    }
    if (holds_array && is_marked(field, "Lcom/aparapi/Kernel$Local;", "_$local$"))
        place_in_space(heap, edge, SPACE_LOCAL);
    else if (holds_array && is_marked(field, "Lcom/aparapi/Kernel$Constant;", "_$constant$"))
        place_in_space(heap, edge, SPACE_CONSTANT);

    regions targets = {0};
    if (edge->nullable)
        VEC_PUSH(heap->arena, targets, heap->null);
    for (uint32_t i = 0; i < edge->target_count; i++) {
        struct region *target = heap->regions.items[edge->targets[i]];
        VEC_PUSH(heap->arena, targets, target);
        if (!target->name && target->tag != SHAPE_KERNEL)
            target->name = cell->name;
    }
    return set_of(heap, targets);
}

static bool has_cell(struct heap *heap, struct region *region, const struct field *field)
{
    if (field && field_is_static(field))
        return region == heap->null;
    if (!region->class || region == heap->patterns || region == heap->unknown_texts ||
        (field && field->is_computed && !region->node))
        return false;
    return field ? class_is_subtype(heap->loader, region->class, field->owner) == ANSWER_YES
                 : region->class->element_type != 0;
}

struct cell *heap_cell(struct heap *heap, struct region *region, const struct field *field)
{
    const void *key[] = {region, field};
    void **slot = map_slot(heap->arena, &heap->cells, key, sizeof key);
    if (*slot || !has_cell(heap, region, field))
        return *slot;
    const char *type = field ? field->member->descriptor : &region->class->element_type;
    struct cell *cell = *slot = new_cell(heap, region, name_cell(heap, region, field), *type);
    cell->field = field;
    cell->is_scratch = field && field->in_library && field_is_static(field) &&
                       !(field->member->access & ACC_FINAL);
    heap->draws |= cell->is_scratch;
    VEC_PUSH(heap->arena, region->cells, cell);
    if (region->form == FORM_VALUE)
        VEC_PUSH(heap->arena, region->parts, cell);
    if (!cell->sort.set)
        return cell;

    /* Nothing sees the null in a final field, unless a constructor lets it. */
    if (region->node)
        cell->sort.set = cell->initial = ask_the_shape(heap, cell);
    else if (!field || !(field->member->access & ACC_FINAL) ||
             heap_usage(heap, region->class)->leaks)
        cell->sort.set = heap->null->alone;
    return cell;
}

/* ---- What the kernel makes ---- */

static struct region *heap_values(struct heap *heap, struct class *class)
{
    void **slot = map_slot(heap->arena, &heap->made, &class->number, sizeof class->number);
    if (*slot)
        return *slot;
    struct region *region = *slot = add_region(heap, FORM_VALUE, class);
    region->name = java_simple_name(heap->arena, class->name);
    if (heap_usage(heap, class)->has_serial) {
        VEC_PUSH(heap->arena, region->parts, new_cell(heap, region, "maker", 'J'));
        VEC_PUSH(heap->arena, region->parts, new_cell(heap, region, "serial", 'J'));
    }
    /* These two are known by a number: a site, or a class. */
    if (region_is_throwable(region)) {
        region->indexed = true;
        VEC_EACH (field, class_named(heap->loader, NULL, "java/lang/Throwable")->fields)
            heap_cell(heap, region, field);
    } else {
        region->indexed = text_equal(class->name, "java/lang/Class");
    }
    return region;
}

struct region *heap_values_named(struct heap *heap, const char *class_name)
{
    return heap_values(heap, class_named(heap->loader, NULL, class_name));
}

static struct region *add_text_region(struct heap *heap)
{
    struct region *region =
        add_region(heap, FORM_VALUE, class_named(heap->loader, NULL, "java/lang/String"));
    region->name = "String";
    region->indexed = true;
    return region;
}

struct region *heap_patterns(struct heap *heap)
{
    if (!heap->patterns) {
        struct region *region = heap->patterns = add_text_region(heap);
        VEC_PUSH(heap->arena, region->parts, new_cell(heap, region, "operand", 'J'));
    }
    return heap->patterns;
}

struct region *heap_unknown_texts(struct heap *heap)
{
    if (!heap->unknown_texts)
        heap->unknown_texts = add_text_region(heap);
    return heap->unknown_texts;
}

static struct region *heap_shared(struct heap *heap, struct class *class)
{
    const void *key[] = {class};
    void **slot = map_slot(heap->arena, &heap->made, key, sizeof key);
    if (*slot)
        return *slot;
    struct region *region = *slot = add_region(heap, FORM_SHARED, class);
    region->indexed = true;
    const char *name = name_in_java(heap->arena, class->name);
    const char *dot = strrchr(name, '.');
    name = dot ? dot + 1 : name;
    region->name = text_format(heap->arena, "new_%.*s%s", (int)strcspn(name, "["), name,
                               class->element_type ? "_array" : "");
    heap_cell(heap, region, NULL); /* the host needs an array's elements, even if they stay 0 */
    return region;
}

void heap_note_escape(struct heap *heap, const struct region *region)
{
    const void *key[] = {region->is_of_numbers ? NULL : region->made_at.value, region->origin,
                         region->class};
    *map_slot(heap->loader->arena, &heap->findings->escaping, key, sizeof key) = region->class;
}

struct region *heap_allocation(struct heap *heap, struct place place,
                               const struct source_position *origin, struct class *class)
{
    if (!class->element_type && !heap_usage(heap, class)->needs_slots)
        return heap_values(heap, class);
    bool is_of_numbers = numbers_share_region(heap, place, class);
    const void *key[] = {is_of_numbers ? NULL : place.value, origin, class};
    if (map_get(&heap->findings->escaping, key, sizeof key))
        return heap_shared(heap, class);
    void **slot = map_slot(heap->arena, &heap->made, key, sizeof key);
    if (*slot)
        return *slot;
    struct region *region = *slot = add_region(heap, FORM_SLOTS, class);
    region->made_at = place;
    region->origin = origin;
    region->is_of_numbers = is_of_numbers;
    region->name = !is_of_numbers ? place.value->name : class->element_type ? "words" : NULL;
    if (!class->element_type) {
        region->name = region->name ? region->name : java_simple_name(heap->arena, class->name);
        return region;
    }
    const struct ir_value *length = ir_operand(place.value, 0);
    if (length->op == IR_CONSTANT && (int64_t)length->bits >= 0 && !is_of_numbers)
        region->fixed_length = (int32_t)length->bits;
    else
        VEC_PUSH(heap->arena, region->parts, new_cell(heap, region, "length", 'I'));
    return region;
}
