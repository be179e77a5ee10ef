/* Builds a shape by walking the followed fields outwards from the kernel and the statics.
 *
 * Each path of fields leads to a node of its own: a single object until the path passes through an
 * array or a choice of classes, and any number after that. Where paths cannot be told apart, all
 * objects of a class share one node: for an enum, whose constants are compared by identity, for a
 * class that leads back to itself, and for one that too many paths reach. The last two only show
 * during the walk, which is then made again. */
#include "codegen/declared/layout.h"

#include "classfile/names.h"
#include "support/text.h"

/* Paths can multiply with each level, so beyond these counts classes share. */
enum { MAX_NODES_OF_A_CLASS = 64, MAX_NODES = 1024 };
/* In a library, guessed classes lead to more of them, until most of its code seems reachable.
 * A field that would take their number beyond this is left open. */
enum { MOST_GUESSES = 64 };
#define NO_PARENT UINT32_MAX

/* How the walk came to a node. */
struct arrival {
    uint32_t parent;
    struct field_key field; /* the last one on the path */
};

struct class_nodes {
    uint32_t count, last;
};

struct walk {
    struct layout_plan *plan;
    struct catalog *catalog;
    struct arena *arena;
    VEC(struct shape_node) nodes;
    VEC(struct arrival) arrivals; /* for each node */
    struct map nodes_of_class;
    struct layout layout;
    bool start_again;
};

/* ---- Nodes ---- */

static struct listed_class *class_of(const struct walk *walk, class_id id)
{
    return walk->catalog->classes.items[id - 1];
}

static bool is_array(const struct listed_class *type)
{
    return type->name[0] == '[';
}

static bool is_enum(struct walk *walk, struct listed_class *type)
{
    const struct classfile *file = catalog_file(walk->catalog, type);
    return file && file->access & ACC_ENUM;
}

static bool is_marked_shared(const struct walk *walk, const struct listed_class *type)
{
    return map_get(&walk->plan->shared, &type->id, sizeof type->id) != NULL;
}

static bool is_on_path(const struct walk *walk, uint32_t node, const struct listed_class *type)
{
    while (node != NO_PARENT && walk->nodes.items[node].type != type->id)
        node = walk->arrivals.items[node].parent;
    return node != NO_PARENT;
}

static uint32_t add_node(struct walk *walk, struct shape_node node, struct arrival arrival)
{
    node.fixed_length = -1;
    VEC_PUSH(walk->arena, walk->nodes, node);
    VEC_PUSH(walk->arena, walk->arrivals, arrival);
    return walk->nodes.count - 1;
}

static struct class_nodes *nodes_of(struct walk *walk, const struct listed_class *type)
{
    void **slot = map_slot(walk->arena, &walk->nodes_of_class, &type->id, sizeof type->id);
    if (!*slot)
        *slot = ARENA_NEW(walk->arena, struct class_nodes);
    return *slot;
}

static bool is_shared(struct walk *walk, struct listed_class *type)
{
    return type == walk->plan->kernel || is_enum(walk, type) || is_marked_shared(walk, type);
}

/* The node for these objects: a new one like `own`, unless their class has a shared one. */
static uint32_t reach(struct walk *walk, struct shape_node own, struct arrival arrival)
{
    struct listed_class *type = class_of(walk, own.type);
    if (type == walk->plan->kernel)
        return SHAPE_KERNEL;
    struct class_nodes *nodes = nodes_of(walk, type);
    if (is_shared(walk, type)) {
        if (nodes->count > 0)
            return nodes->last;
        own = (struct shape_node){.type = type->id};
    } else if (is_on_path(walk, arrival.parent, type) || walk->nodes.count >= MAX_NODES ||
               (!is_array(type) && nodes->count == MAX_NODES_OF_A_CLASS)) {
        *map_slot(walk->arena, &walk->plan->shared, &type->id, sizeof type->id) = type;
        walk->start_again = true;
    }
    nodes->count++;
    nodes->last = add_node(walk, own, arrival);
    return nodes->last;
}

/* ---- The classes behind a field ---- */

struct contents {
    class_list types;
    bool is_open; /* there are others, of which nothing is known */
};

/* What the program stores in the field, or in the arrays that it leads to. */
static struct contents trace(struct walk *walk, struct listed_class *declared,
                             struct field_key field, bool is_element)
{
    struct catalog *catalog = walk->catalog;
    if (!walk->plan->tracer || !field.name)
        return (struct contents){.is_open = true};
    struct object_class owner = catalog_export(catalog, class_of(walk, field.owner));
    struct stored_classes stored =
        tracer_find_stored(walk->plan->tracer, owner, &field, declared->name, is_element);
    if (stored.classes.count > MOST_CANDIDATES)
        return (struct contents){.is_open = true};
    struct contents traced = {.is_open = !stored.is_complete || stored.classes.count == 0};
    VEC_EACH (type, stored.classes) {
        struct listed_class *adopted = catalog_adopt(catalog, type);
        if (catalog_is_subtype(catalog, adopted, declared))
            class_list_add(walk->arena, &traced.types, adopted);
        else
            traced.is_open = true;
    }
    return traced;
}

/* Fills in what the trace has left open. Declared types lead neither to lambdas nor to the JDK's
 * classes. One of the JDK's stands for its like, but one lambda says nothing of the next. An
 * Object is only of use once it is cast, and the candidates come from the casts. */
static struct contents guess(struct walk *walk, struct listed_class *declared, class_list traced)
{
    bool has_lambda = false;
    bool has_built_in = false;
    VEC_EACH (type, traced) {
        has_lambda |= type->lambda != NULL;
        has_built_in |= catalog_is_built_in(type->name);
    }
    if ((has_lambda || has_built_in) && !text_equal(declared->name, "java/lang/Object"))
        return (struct contents){traced, .is_open = has_lambda};
    class_list candidates = candidates_of(walk->plan->candidates, declared);
    uint32_t guess_count = walk->layout.guesses.count;
    VEC_EACH (type, candidates)
        guess_count += !class_list_has(walk->layout.guesses, type);
    if (guess_count > MOST_GUESSES)
        return (struct contents){traced, .is_open = true};
    struct contents guessed = {traced, .is_open = candidates.count == 0};
    VEC_EACH (type, candidates) {
        if (class_list_has(traced, type))
            continue;
        if (class_list_has(walk->plan->doubted, type)) {
            guessed.is_open = true;
            continue;
        }
        class_list_add(walk->arena, &guessed.types, type);
        class_list_add(walk->arena, &walk->layout.guesses, type);
    }
    return guessed;
}

static struct contents only(struct walk *walk, struct listed_class *type)
{
    class_list list = {0};
    VEC_PUSH(walk->arena, list, type);
    return (struct contents){.types = list};
}

/* `field` is the last one on the path. */
static struct contents classes_behind(struct walk *walk, struct listed_class *declared,
                                      struct field_key field, bool is_element)
{
    struct catalog *catalog = walk->catalog;
    const struct layout_plan *plan = walk->plan;
    if (plan->function && field.owner == plan->kernel->id && !is_array(declared)) {
        if (text_equal(field.name, "function"))
            return only(walk, plan->function);
        if (text_equal(field.name, "objects")) /* which are only written */
            return (struct contents){0};
        if (text_equal(field.name, "operands") && plan->operands)
            declared = plan->operands;
    }
    /* A helper that holds some kernel, such as for its ids, is taken to hold this one. */
    if (catalog_is_subtype(catalog, plan->kernel, declared) &&
        catalog_is_subtype(catalog, declared, catalog_find(catalog, "com/aparapi/Kernel")))
        return only(walk, plan->kernel);
    if (candidates_are_certain(plan->candidates, declared)) {
        class_list types = candidates_of(plan->candidates, declared);
        return (struct contents){types, .is_open = types.count == 0};
    }
    struct contents traced = trace(walk, declared, field, is_element);
    return traced.is_open ? guess(walk, declared, traced.types) : traced;
}

/* ---- Edges ---- */

static struct shape_edge make_edge(struct walk *walk, uint32_t from, struct field_key field)
{
    const struct shape_node source = walk->nodes.items[from];
    bool is_element = field.name == NULL;
    struct arrival arrival = {from, is_element ? walk->arrivals.items[from].field : field};
    struct listed_class *declared =
        catalog_find(walk->catalog, descriptor_class_name(walk->arena, field.descriptor));
    struct contents contents = classes_behind(walk, declared, arrival.field, is_element);
    class_list types = contents.types;
    if (contents.is_open)
        VEC_PUSH(walk->arena, walk->layout.open_fields,
                 (struct open_field){arrival.field, declared});

    uint32_t *targets = ARENA_ARRAY(walk->arena, uint32_t, types.count);
    struct shape_edge edge = {field, targets, types.count,
                              .nullable =
                                  types.count == 0 || (walk->plan->allows_nulls && !is_element)};
    for (uint32_t i = 0; i < types.count; i++) {
        struct listed_class *type = types.items[i];
        struct shape_node own = {
            .type = type->id,
            .single = source.single && !is_element && types.count == 1,
            .even = is_element && is_array(type) && (source.single || source.even),
        };
        targets[i] = reach(walk, own, arrival);
        edge.nullable |= is_marked_shared(walk, type); /* a linked structure has to end */
        edge.in_order = is_element && types.count == 1 && !is_shared(walk, type);
    }
    walk->layout.target_count += types.count;
    return edge;
}

/* A buffer is taken to be writable, which it shows by holding itself in such a field. */
static struct shape_edge follow_field(struct walk *walk, uint32_t from, struct field_key field)
{
    if (!text_starts_with(class_of(walk, field.owner)->name, "java/nio/") ||
        !text_equal(field.name, "writable"))
        return make_edge(walk, from, field);
    return (struct shape_edge){field, arena_copy(walk->arena, &from, sizeof from),
                               .target_count = 1};
}

static bool has_field(struct walk *walk, uint32_t node, const struct field_key *field)
{
    if (node == SHAPE_STATICS || field->is_static)
        return node == SHAPE_STATICS && field->is_static;
    return catalog_is_subtype(walk->catalog, class_of(walk, walk->nodes.items[node].type),
                              class_of(walk, field->owner));
}

static void add_edges(struct walk *walk, uint32_t node)
{
    VEC(struct shape_edge) edges = {0};
    const char *name =
        node == SHAPE_STATICS ? "" : class_of(walk, walk->nodes.items[node].type)->name;
    if (name[0] != '[') {
        VEC_EACH (field, walk->plan->followed) {
            if (has_field(walk, node, &field))
                VEC_PUSH(walk->arena, edges, follow_field(walk, node, field));
        }
    } else if (name[1] == 'L' || name[1] == '[') {
        struct field_key elements = {.owner = walk->nodes.items[node].type, .descriptor = name + 1};
        VEC_PUSH(walk->arena, edges, make_edge(walk, node, elements));
    }
    walk->nodes.items[node].edges = edges.items;
    walk->nodes.items[node].edge_count = edges.count;
}

struct layout layout_build(struct layout_plan *plan)
{
    struct catalog *catalog = plan->candidates->catalog;
    struct arrival root = {.parent = NO_PARENT};
    struct walk walk;
    do {
        walk = (struct walk){.plan = plan, .catalog = catalog, .arena = catalog->arena};
        add_node(&walk, (struct shape_node){.single = true}, root);
        add_node(&walk, (struct shape_node){.type = plan->kernel->id, .single = true}, root);
        for (uint32_t node = 0; node < walk.nodes.count; node++)
            add_edges(&walk, node);
    } while (walk.start_again);
    walk.layout.shape = (struct shape){walk.nodes.items, walk.nodes.count};
    return walk.layout;
}
