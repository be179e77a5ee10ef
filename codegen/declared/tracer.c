/* Runs searches within the limits of a translation, and gives their answers to other catalogs. */
#include "codegen/declared/tracer.h"

#include <string.h>

#include "codegen/classes/lambdas.h"
#include "codegen/declared/candidates.h"
#include "codegen/diagnostics/limits.h"
#include "support/text.h"

/* The classes of data can still be guessed if a search ends early, and a kernel has many fields. */
enum { STEPS_FOR_FUNCTION = 200 * 1000, STEPS_FOR_DATA = 10 * 1000 };

struct task {
    struct tracer *tracer;
    void (*work)(void *context);
    void *context;
};

static void run_task(void *context)
{
    const struct task *task = context;
    struct tracer *tracer = task->tracer;
    if (!tracer->uses.arena) {
        uses_begin(&tracer->uses, &tracer->arena, tracer->path, tracer->index);
        for (int depth = 0; depth < SEARCH_ARENAS; depth++)
            tracer->scratch[depth] = arena_within(&tracer->arena);
    }
    task->work(task->context);
}

void tracer_run(struct tracer *tracer, void (*work)(void *context), void *context)
{
    struct task task = {tracer, work, context};
    limits_impose(&tracer->arena, 0);
    tracer->has_failed = tracer->has_failed || !arena_run(&tracer->arena, run_task, &task) ||
                         tracer->uses.catalog.ran_short;
}

void tracer_release(struct tracer *tracer)
{
    for (int depth = 0; depth < SEARCH_ARENAS; depth++)
        arena_release(&tracer->scratch[depth]);
    arena_release(&tracer->arena);
}

static struct search begin_search(struct tracer *tracer, const char *type, uint32_t steps)
{
    struct uses *uses = &tracer->uses;
    return (struct search){uses, tracer->scratch, class_named(&uses->loader, NULL, type),
                           .fields = &tracer->fields, .steps_left = steps};
}

struct origins tracer_find_origins(struct tracer *tracer, struct use use, const char *type)
{
    struct search search = begin_search(tracer, type, STEPS_FOR_FUNCTION);
    search_follow(&search, (struct step){.use = use});
    return search_finish(&search, &tracer->arena);
}

struct object_class tracer_export(struct tracer *tracer, const struct class *class)
{
    if (!class->lambda_method)
        return (struct object_class){.name = class->name};
    const struct lambda *lambda = class->lambda_method->lambda;
    uint32_t constant = (uint32_t)(lambda->site - lambda->host->file->constants);
    return (struct object_class){
        lambda->host->name,
        {.constant = constant, .method = lambda->position->method, .line = lambda->position->line},
        uses_index_of_lambda(&tracer->uses, class) + 1};
}

/* ---- Fields ---- */

struct question {
    struct tracer *tracer;
    struct object_class owner;
    const struct field_key *field;
    const char *type;
    bool is_element;
    struct stored_classes answer;
};

static struct class *find_class(struct uses *uses, struct object_class type)
{
    struct class *host = class_named(&uses->loader, NULL, type.name);
    return type.index ? uses_of_lambdas(uses, host).items[type.index - 1].value->class : host;
}

/* Stops at more classes than a layout takes, which may be far fewer than there are. */
static struct stored_classes export_all(struct tracer *tracer, const struct origins *origins)
{
    struct stored_classes stored = {.is_complete = !origins->is_incomplete};
    VEC(const struct origins *) answers = {0};
    struct map seen = {0};
    VEC_PUSH(tracer->scratch, answers, origins);
    VEC_EACH (found, answers) {
        VEC_EACH (origin, found->classes) {
            if (stored.classes.count > MOST_CANDIDATES)
                return stored;
            if (map_add(tracer->scratch, &seen, (const void *)&origin.class, sizeof(void *)))
                VEC_PUSH(&tracer->arena, stored.classes, tracer_export(tracer, origin.class));
        }
        VEC_EACH (field, found->fields) {
            if (map_add(tracer->scratch, &seen, (const void *)&field.origins, sizeof(void *)))
                VEC_PUSH(tracer->scratch, answers, field.origins);
        }
    }
    return stored;
}

static struct stored_classes find_stored(const struct question *question)
{
    struct uses *uses = &question->tracer->uses;
    const struct field_key *key = question->field;
    const struct field *field = class_resolve_field(
        &uses->loader, find_class(uses, question->owner), key->name, key->descriptor);
    struct search search = begin_search(question->tracer, question->type, STEPS_FOR_DATA);
    search_follow_field(&search, field, question->is_element, false);
    struct origins origins = search_finish(&search, uses->arena);
    struct stored_classes stored = export_all(question->tracer, &origins);
    arena_release(question->tracer->scratch);
    return stored;
}

static void answer(void *context)
{
    struct question *question = context;
    struct tracer *tracer = question->tracer;
    struct object_class owner = question->owner;
    const char *key = text_format(tracer->scratch, "%s;%u;%s;%s;%s;%d", owner.name, owner.index,
                                  question->field->name, question->field->descriptor,
                                  question->type, question->is_element);
    void **known = map_slot(&tracer->arena, &tracer->stored, key, strlen(key));
    arena_release(tracer->scratch);
    if (!*known) {
        struct stored_classes stored = find_stored(question);
        *known = arena_copy(&tracer->arena, &stored, sizeof stored);
    }
    question->answer = *(struct stored_classes *)*known;
}

struct stored_classes tracer_find_stored(struct tracer *tracer, struct object_class owner,
                                         const struct field_key *field, const char *type,
                                         bool is_element)
{
    struct question question = {tracer, owner, field, type, .is_element = is_element};
    tracer_run(tracer, answer, &question);
    return question.answer;
}
