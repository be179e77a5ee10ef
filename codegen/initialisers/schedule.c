/* The fields of a class that is not initialised are unknown, and so is the code that they lead to.
 * Each analysis is therefore followed by one step, the first of these that can be taken:
 *
 *   1. Follow the fields that are wanted and can be read.
 *   2. Initialise the classes that keep to themselves.
 *   3. Initialise the class that every work-item reaches first.
 *   4. If the time of any initialiser may show, refuse; or, if the options say so, run the first.
 *   5. Initialise the classes that only read tables. */
#include "codegen/initialisers/schedule.h"

#include "codegen/classes/descriptor.h"
#include "codegen/classes/refusal.h"
#include "codegen/initialisers/effects.h"
#include "codegen/ir/flow.h"

enum { DEEPEST_CERTAIN_CALL = 32 }; /* bounds our own stack */

/* The first place that uses a class whose initialisers are pending. */
struct use {
    struct class *class;
    struct place place;
    const struct effects *effects;
};

struct schedule {
    struct analysis *analysis;
    struct arena *arena;
    struct loader *loader;
    VEC(struct use) uses;
    struct map by_class; /* its effects */
    class_vector next;
};

static bool is_pending(const struct schedule *schedule, struct class *class)
{
    return class_pending_initialisers(schedule->loader, class).count > 0;
}

static const struct effects *effects_of(const struct schedule *schedule, const struct class *class)
{
    return map_get(&schedule->by_class, &class->number, sizeof class->number);
}

static void add_use(struct schedule *schedule, struct class *class, struct place place)
{
    if (effects_of(schedule, class) || !is_pending(schedule, class))
        return;
    const struct effects *effects = initialiser_effects(schedule->arena, schedule->loader, class);
    *map_slot(schedule->arena, &schedule->by_class, &class->number, sizeof class->number) =
        (void *)effects;
    VEC_PUSH(schedule->arena, schedule->uses, (struct use){class, place, effects});
}

static void find_uses(struct schedule *schedule)
{
    VEC_EACH (instance, schedule->analysis->instances) {
        IR_EACH_IN_FUNCTION (value, instance->function) {
            if (value->op == IR_INITIALISE && instance_runs(instance, value))
                add_use(schedule, value->class, (struct place){instance, value});
        }
    }
}

/* The host has no class for a lambda that the kernel makes, but it has those of its interfaces. */
static void initialise(struct schedule *schedule, struct class *class)
{
    if (!class->id)
        class = class_pending_initialisers(schedule->loader, class).items[0];
    VEC_PUSH(schedule->arena, schedule->next, class);
}

/* Gives whether any field is still wanted. */
static bool want_only_readable_fields(const struct schedule *schedule)
{
    struct heap *heap = schedule->analysis->heap;
    uint32_t kept = 0;
    VEC_EACH (field, heap->wanted) {
        if (!field.is_static || !is_pending(schedule, class_of_id(schedule->loader, field.owner)))
            heap->wanted.items[kept++] = field;
    }
    heap->wanted.count = kept;
    return kept > 0;
}

/* ---- The class that every work-item reaches first ---- */

/* A walk from the entry, over all that can run before the first use that is certain. */
struct prefix {
    struct schedule *schedule;
    struct footprint footprint;
    bool *visited;                    /* by instance number */
    VEC(struct instance *) uncertain; /* instances yet to walk, which may or may not run */
    uint32_t depth;
    bool ended;
    struct class *first; /* NULL if the walk ended at a use that is not certain */
};

static void walk_certain_instance(struct prefix *prefix, struct instance *instance);
static void walk_uncertain_instances(struct prefix *prefix);

static bool touches_host(const struct analysis *analysis, struct place access)
{
    if (access.value->operands.count == 0 || ir_operand(access.value, 0)->type != IR_REFERENCE)
        return false;
    SET_EACH (region, instance_set(analysis, access.instance, ir_operand(access.value, 0))) {
        if (region->form != FORM_VALUE && region->form != FORM_SLOTS)
            return true;
    }
    return false;
}

static void walk_block(struct prefix *prefix, struct instance *instance,
                       const struct ir_block *block, bool is_certain)
{
    struct schedule *schedule = prefix->schedule;
    IR_EACH (value, block) {
        const struct exit *exit = &instance->exits[value->id];
        prefix->ended |= exit->refusal && exit->kind != EXIT_THROW; /* the JVM may do anything */
        if (prefix->ended || !instance_runs(instance, value))
            return;
        if (value->op == IR_INITIALISE && effects_of(schedule, value->class)) {
            prefix->ended = true;
            prefix->first = is_certain ? value->class : NULL;
        }
        if (touches_host(schedule->analysis, (struct place){instance, value}))
            footprint_add(schedule->arena, &prefix->footprint, value);
        const targets *callees = &instance->targets[value->id];
        VEC_EACH (target, *callees) {
            if (prefix->visited[target.instance->number])
                continue;
            prefix->visited[target.instance->number] = true;
            if (is_certain && callees->count == 1 && !value->caught &&
                prefix->depth < DEEPEST_CERTAIN_CALL)
                walk_certain_instance(prefix, target.instance);
            else
                VEC_PUSH(schedule->arena, prefix->uncertain, target.instance);
        }
        if (is_certain)
            walk_uncertain_instances(prefix);
    }
}

static void walk_uncertain_instances(struct prefix *prefix)
{
    while (prefix->uncertain.count > 0) {
        struct instance *instance = VEC_POP(prefix->uncertain);
        VEC_EACH (block, instance->function->blocks)
            walk_block(prefix, instance, block, false);
    }
}

/* Takes each block that is certain to run in turn, and then all that can run before the next. */
static void walk_certain_instance(struct prefix *prefix, struct instance *instance)
{
    struct arena *arena = prefix->schedule->arena;
    const struct ir_function *function = instance->function;
    const struct ir_block *last = ir_last_certain_block(function);
    bool *found = ARENA_ARRAY(arena, bool, function->blocks.count);
    prefix->depth++;
    VEC_EACH (certain, function->blocks) {
        if (certain->id > 0 && !(last && ir_dominates(certain, last)))
            continue;
        found[certain->id] = true;
        ir_blocks between = {0};
        VEC_PUSH(arena, between, certain);
        VEC_EACH (block, between) {
            walk_block(prefix, instance, block, block == certain);
            walk_uncertain_instances(prefix);
            VEC_EACH (successor, block->successors) {
                if (!found[successor->id] && !(last && ir_dominates(successor, last)))
                    VEC_PUSH(arena, between, successor);
                found[successor->id] = true;
            }
        }
    }
    prefix->depth--;
}

static void initialise_first_class(struct schedule *schedule)
{
    const struct analysis *analysis = schedule->analysis;
    struct prefix prefix = {
        schedule, .visited = ARENA_ARRAY(schedule->arena, bool, analysis->instances.count)};
    prefix.visited[analysis->entry->number] = true;
    walk_certain_instance(&prefix, analysis->entry);
    if (prefix.first &&
        !footprints_conflict(&prefix.footprint, &effects_of(schedule, prefix.first)->footprint))
        initialise(schedule, prefix.first);
}

/* ---- The others ---- */

static void refuse(struct schedule *schedule, struct use use, const char *reason)
{
    struct class *class = use.class->id && class_declared_method(use.class, "<clinit>", "()V")
                              ? use.class
                              : class_pending_initialisers(schedule->loader, use.class).items[0];
    analysis_refuse(
        schedule->analysis, use.place,
        REFUSAL(schedule->arena, INITIALISER, name_in_java(schedule->arena, class->name), reason));
}

/* The heap comes to want the field if the shape does not follow it. */
static bool kernel_writes_table(const struct schedule *schedule, const struct field *table)
{
    struct heap *heap = schedule->analysis->heap;
    const struct set *arrays = heap_cell(heap, heap->null, table)->sort.set;
    for (const char *type = table->member->descriptor; *type == '['; type++) {
        const struct set *rows = heap->empty;
        SET_EACH (region, arrays) {
            const struct cell *elements = heap_cell(heap, region, NULL);
            if (elements && elements->written)
                return true;
            if (elements && elements->sort.set)
                rows = set_union(heap, rows, elements->sort.set);
        }
        arrays = rows;
    }
    return false;
}

/* Gives false after refusing. A table's own class comes first, and so joins the uses. */
static bool consider_table_reader(struct schedule *schedule, struct use use)
{
    bool is_ready = true;
    VEC_EACH (table, use.effects->tables) {
        if (is_pending(schedule, table->owner)) {
            add_use(schedule, table->owner, use.place);
            is_ready = false;
        } else if (kernel_writes_table(schedule, table)) {
            refuse(schedule, use,
                   text_format(schedule->arena, "reads %s, which the kernel writes",
                               table->member->name));
            return false;
        }
    }
    if (is_ready)
        initialise(schedule, use.class);
    return true;
}

static void initialise_table_readers(struct schedule *schedule)
{
    bool is_refused = false;
    VEC_EACH (use, schedule->uses) {
        if (use.effects->reason)
            refuse(schedule, use, use.effects->reason);
        is_refused |= use.effects->reason != NULL;
    }
    VEC_EACH (use, schedule->uses)
        is_refused = is_refused || !consider_table_reader(schedule, use);
    struct heap *heap = schedule->analysis->heap;
    if (is_refused)
        heap->wanted.count = 0;
    if (is_refused || heap->wanted.count > 0)
        schedule->next.count = 0;
    else if (schedule->next.count == 0)
        refuse(schedule, schedule->uses.items[0], "is in a cycle with another");
}

class_vector schedule_initialisers(struct analysis *analysis)
{
    struct schedule schedule = {analysis, analysis->arena, .loader = analysis->heap->loader};
    if (analysis->problems.list.count < MOST_PROBLEMS)
        find_uses(&schedule);
    if (schedule.uses.count == 0 || want_only_readable_fields(&schedule))
        return schedule.next;
    VEC_EACH (use, schedule.uses) {
        if (!use.effects->reason && use.effects->tables.count == 0)
            initialise(&schedule, use.class);
    }
    if (schedule.next.count == 0)
        initialise_first_class(&schedule);
    if (schedule.next.count == 0 && schedule.loader->options->initialises_early)
        initialise(&schedule, schedule.uses.items[0].class);
    if (schedule.next.count == 0)
        initialise_table_readers(&schedule);
    return schedule.next;
}
