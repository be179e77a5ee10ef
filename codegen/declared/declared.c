/* Plays the host's part for the translator: answers each request for fields with a larger shape. */
#include "codegen/declared/declared.h"

#include "classfile/names.h"
#include "codegen/classes/jdk.h"
#include "codegen/declared/layout.h"
#include "codegen/diagnostics/limits.h"
#include "support/text.h"

static const char caller_class[] = "bc2cl/device/Caller";

struct job {
    struct catalog catalog;
    struct declared_subject subject;
    struct translator_options options;
    struct declared_outcome *outcome;
    bool has_guessed; /* at the class of some object */
};

static struct listed_class *define_kernel(struct catalog *catalog, struct bc2cl_class kernel,
                                          struct declared_outcome *outcome)
{
    if (!kernel.origin)
        kernel.origin = "the kernel's class file";
    struct classfile_error error;
    const struct classfile *file =
        classfile_parse(catalog->arena, kernel.bytes, kernel.size, &error);
    if (!file) {
        const char *reason = text_format(catalog->arena, "%s: at byte %zu: %s", kernel.origin,
                                         error.offset, error.message);
        VEC_PUSH(catalog->arena, outcome->problems, (struct problem){.reason = reason});
        return NULL;
    }
    struct listed_class *type = catalog_find(catalog, file->name);
    catalog_define(type, kernel, file);
    return type;
}

/* The library's Caller stands in for the body that Parallel would put round the function. */
static void define_caller(struct job *job, struct layout_plan *plan)
{
    const struct given_function *function = job->subject.function;
    plan->kernel = catalog_find(&job->catalog, caller_class);
    plan->function = catalog_adopt(&job->catalog, function->type);
    if (function->operand_class)
        plan->operands = catalog_find(&job->catalog, function->operand_class);
    job->options.entry = function->entry;
    const struct classfile *host =
        catalog_file(&job->catalog, catalog_find(&job->catalog, function->type.name));
    job->options.fast_math |= host && annotations_find(host->annotations, "Lbc2cl/FastMath;");
}

static void follow_wanted_fields(struct arena *arena, struct layout_plan *plan,
                                 const struct translator *translator)
{
    uint32_t count = 0;
    const struct field_key *wanted = translator_wanted_fields(translator, &count);
    for (uint32_t i = 0; i < count; i++) {
        struct field_key field = wanted[i];
        field.name = text_format(arena, "%s", field.name);
        field.descriptor = text_format(arena, "%s", field.descriptor);
        VEC_PUSH(arena, plan->followed, field);
    }
}

/* Runs a new translator to its end. The layout is left as the one that it saw last. */
static enum translate_result translate_once(struct layout_plan *plan, struct layout *layout,
                                            struct job *job)
{
    struct declared_outcome *outcome = job->outcome;
    struct catalog *catalog = plan->candidates->catalog;
    struct class_source source = catalog_source(catalog);
    if (outcome->translator)
        translator_destroy(outcome->translator);
    outcome->translator = translator_create(&source, &job->options);
    if (!outcome->translator)
        return TRANSLATE_OUT_OF_MEMORY;
    for (;;) {
        job->has_guessed |= layout->guesses.count > 0;
        enum translate_result result = translator_run(outcome->translator, &layout->shape);
        if (catalog->ran_short)
            return TRANSLATE_OUT_OF_MEMORY;
        if (result != TRANSLATE_WANTS_FIELDS)
            return result;
        follow_wanted_fields(catalog->arena, plan, outcome->translator);
        *layout = layout_build(plan);
    }
}

static struct problem describe_open_field(struct candidates *candidates, struct open_field open)
{
    struct arena *arena = candidates->catalog->arena;
    const struct listed_class *owner = candidates->catalog->classes.items[open.field.owner - 1];
    const char *type = name_in_java(arena, open.type->name);
    const char *holder = owner->lambda
                             ? "a variable of the lambda's"
                             : text_format(arena, "the field %s.%s",
                                           name_in_java(arena, owner->name), open.field.name);
    if (text_equal(owner->name, caller_class))
        holder = "an operand of the function's";
    const struct refusal *refusal = class_is_jdk(owner->name)
                                        ? REFUSAL(arena, OPEN_JDK_FIELD, type, holder)
                                        : REFUSAL(arena, OPEN_FIELD, type, holder);
    struct source_position *position = ARENA_NEW(arena, struct source_position);
    bool is_placed = candidates_find_reader(candidates, &open.field, position);
    return (struct problem){refusal->reason, refusal->advice, position, .chain_length = is_placed};
}

/* Newer JDKs hand each check of an index a function that only words its exception. */
static bool only_words_exceptions(const struct catalog *catalog, struct field_key field)
{
    return text_equal(catalog->classes.items[field.owner - 1]->name,
                      "jdk/internal/util/Preconditions");
}

/* Nobody can mend the JDK's fields, so one of them stands for all. */
static void report_open_fields(struct candidates *candidates, const struct layout *layout,
                               struct declared_outcome *outcome)
{
    const struct catalog *catalog = candidates->catalog;
    struct map reported = {0};
    VEC_EACH (open, layout->open_fields) {
        if (only_words_exceptions(catalog, open.field))
            continue;
        /* A followed field's name is a string of its own, so the address tells fields apart. */
        bool is_of_jdk = class_is_jdk(catalog->classes.items[open.field.owner - 1]->name);
        const char *key = is_of_jdk ? NULL : open.field.name;
        if (map_add(catalog->arena, &reported, (const void *)&key, sizeof key))
            VEC_PUSH(catalog->arena, outcome->problems, describe_open_field(candidates, open));
    }
}

/* The last round may read classes whose casts add candidates to a field already laid out. */
static enum translate_result translate_fully(struct layout_plan *plan, struct layout *layout,
                                             struct job *job)
{
    *layout = layout_build(plan);
    for (;;) {
        enum translate_result result = translate_once(plan, layout, job);
        if (result == TRANSLATE_OUT_OF_MEMORY)
            return result;
        uint32_t targets_seen = layout->target_count;
        *layout = layout_build(plan);
        if (layout->target_count == targets_seen)
            return result;
    }
}

/* A problem with no place, such as a limit, is about the whole kernel. */
static bool is_refused_at_a_place(const struct translator *translator)
{
    uint32_t count = 0;
    const struct problem *problems = translator_problems(translator, &count);
    return count > 0 && problems[0].chain_length > 0;
}

typedef VEC(struct problem) problem_list;

/* A JVM may lack an optional class, but here the class path is more likely to be wrong. */
static problem_list problems_of(struct arena *arena, const struct translator *translator,
                                enum translate_result result)
{
    problem_list found = {0};
    if (result == TRANSLATE_REFUSED) {
        uint32_t count = 0;
        const struct problem *problems = translator_problems(translator, &count);
        for (uint32_t i = 0; i < count; i++)
            VEC_PUSH(arena, found, problems[i]);
        return found;
    }
    const struct side_exits *exits = &translator_translation(translator)->exits;
    for (uint32_t i = 0; i < exits->count; i++) {
        if (exits->items[i].kind == EXIT_BAD_CLASS || exits->items[i].problem.needs_jdk)
            VEC_PUSH(arena, found, exits->items[i].problem);
    }
    return found;
}

/* A guess is no ground for an error. Gives whether there are new doubts to translate with. */
static bool doubt_guesses(struct layout_plan *plan, const struct layout *layout,
                          problem_list problems)
{
    uint32_t known = plan->doubted.count;
    VEC_EACH (problem, problems) {
        VEC_EACH (guess, layout->guesses) {
            if (!problem.needs_jdk && candidates_may_cause(plan->candidates, guess, &problem))
                class_list_add(plan->candidates->catalog->arena, &plan->doubted, guess);
        }
    }
    return plan->doubted.count > known;
}

static void translate(void *context)
{
    struct job *job = context;
    struct declared_outcome *outcome = job->outcome;
    catalog_look_for_jdk(&job->catalog);
    struct candidates candidates = {.catalog = &job->catalog};
    struct layout_plan plan = {.candidates = &candidates, .tracer = job->subject.tracer};
    if (job->subject.function)
        define_caller(job, &plan);
    else
        plan.kernel = define_kernel(&job->catalog, job->subject.kernel, outcome);
    if (!plan.kernel)
        return;

    struct layout layout;
    enum translate_result result = translate_fully(&plan, &layout, job);
    /* What a device cannot do may be behind a test for null, as with a logger that is not set. */
    if (result == TRANSLATE_REFUSED && is_refused_at_a_place(outcome->translator)) {
        plan.allows_nulls = true;
        result = translate_fully(&plan, &layout, job);
    }
    problem_list problems;
    for (;;) {
        if (result == TRANSLATE_OUT_OF_MEMORY)
            return;
        problems = problems_of(job->catalog.arena, outcome->translator, result);
        if (!doubt_guesses(&plan, &layout, problems))
            break;
        result = translate_fully(&plan, &layout, job);
    }

    report_open_fields(&candidates, &layout, outcome);
    outcome->open_field_count = outcome->problems.count;
    VEC_EACH (problem, problems)
        VEC_PUSH(job->catalog.arena, outcome->problems, problem);
    if (result != TRANSLATE_REFUSED && outcome->problems.count == 0)
        outcome->translation = translator_translation(outcome->translator);
}

/* Laying out shapes has limits like the translator's. Its deadline also covers all translators. */
void declared_translate(struct arena *arena, struct declared_subject subject,
                        const struct bc2cl_class_path *path,
                        const struct translator_options *options, struct declared_outcome *outcome)
{
    struct job job = {{.arena = arena, .path = path}, subject, *options, .outcome = outcome};
    limits_impose(arena, 0);
    bool ended = arena_run(arena, translate, &job) && !job.catalog.ran_short;
    const struct refusal *excess = limits_lift(arena);
    if (ended)
        return;
    outcome->problems.count = outcome->open_field_count = 0;
    if (!excess)
        return;
    VEC_PUSH(arena, outcome->problems,
             (struct problem){.reason = excess->reason, .advice = excess->advice});
    outcome->open_field_count = job.has_guessed; /* the real objects may need far less code */
}
