/* The public face of the translator: one variant's source, or every problem in one error. */
#include "api/translate.h"

#include <stdlib.h>
#include <string.h>

#include "classfile/names.h"
#include "codegen/variant.h"
#include "runtime/error.h"

enum {
    PRIVATE_LIMIT = 4 << 10, /* as on a GPU */
    KNOWN_FLAGS = BC2CL_KEEP_CHECKS | BC2CL_FAST_MATH | BC2CL_WITHOUT_DOUBLE,
};

static const uint32_t typical_group[3] = {256, 1, 1};

static const char about_fields[] =
    "/* Translated with no instance: fields are taken to hold distinct objects of their declared\n"
    " * types, and the rows of an array to be equally long.";
static const char about_checks[] =
    "\n * This is the variant for a typical launch, whose arrays are large enough. It lacks the "
    "checks"
    "\n * that cannot fail there, which the runtime proves anew for each launch.";

struct bc2cl_translation {
    struct arena arena;
    struct declared_outcome outcome;
    struct variant *variant;
    const char *source;
    bool keeps_checks;
    uint32_t lanes;
    bool has_tiles;
};

struct job {
    struct declared_subject subject;
    struct bc2cl_translate_options options;
    struct bc2cl_translation *result;
    const char *refusal;
};

static const char about_rows[] = "\n * It runs the range in two dimensions: the columns and the "
                                 "rows into which the id is divided.";

static const char *about_tiles(struct bc2cl_translation *result, const struct tile_outlook *outlook)
{
    if (!result->has_tiles || result->variant->tile)
        return "";
    const char *obstacle = result->variant->tile_obstacle;
    obstacle = obstacle ? obstacle : outlook->obstacle;
    return text_format(&result->arena, "\n * It has no tiles, because %s.",
                       obstacle ? obstacle : "no form suits it");
}

static void generate_source(void *context)
{
    struct bc2cl_translation *result = context;
    const struct translation *translation = result->outcome.translation;
    struct variant_options options = {.workarounds = WORKAROUND_NOINLINE_LARGE_FUNCTIONS |
                                                     WORKAROUNDS_FOR_VECTOR_MATHS,
                                      .constant_memory = true,
                                      .private_limit = PRIVATE_LIMIT};
    const char *about_lanes = "";
    if (result->lanes > 0 && translation->lanes.possible) {
        options.lanes = options.maths_lanes = result->lanes;
        if (translation->uses_group) {
            memcpy(options.group_size, typical_group, sizeof options.group_size);
            about_lanes =
                "\n * It is for groups of 256 x 1 x 1 work-items. Each size gets its own variant.";
        }
    } else if (result->lanes > 0) {
        about_lanes = text_format(&result->arena, "\n * It stays scalar, because %s.",
                                  translation->lanes.obstacle);
    }
    options.unflattens =
        (options.lanes > 0 || result->has_tiles) && translation->row_width.kind != WIDTH_NONE;
    const struct tile_outlook *tiles = &translation->sharing[options.unflattens].tiles;
    options.tile = result->has_tiles && tiles->form != TILE_NONE;
    result->variant = result->keeps_checks ? variant_create(translation, &options)
                                           : variant_create_typical(translation, options);
    if (result->variant)
        result->source = text_format(&result->arena, "%s%s%s%s%s */\n%s", about_fields,
                                     result->keeps_checks ? "" : about_checks, about_lanes,
                                     options.unflattens ? about_rows : "",
                                     about_tiles(result, tiles), result->variant->source);
}

static void describe_problem(struct text *out, const struct problem *problem)
{
    text_printf(out, "%s%s", out->length ? "\n" : "", problem->reason);
    for (uint32_t i = 0; i < problem->chain_length; i++) {
        const struct source_position *at = &problem->chain[i];
        text_printf(out, "\n    at %s.%s(%s", name_in_java(out->arena, at->class_name), at->method,
                    at->file ? at->file : "Unknown Source");
        if (at->line)
            text_printf(out, ":%u", at->line);
        text_append(out, ")");
    }
    if (problem->advice)
        text_printf(out, "\n    %s", problem->advice);
}

struct bc2cl_problem api_describe(struct arena *arena, const struct problem *problem)
{
    struct bc2cl_position *chain = ARENA_ARRAY(arena, struct bc2cl_position, problem->chain_length);
    for (uint32_t i = 0; i < problem->chain_length; i++) {
        const struct source_position *at = &problem->chain[i];
        chain[i] = (struct bc2cl_position){at->class_name, at->method, at->file, at->line};
    }
    return (struct bc2cl_problem){problem->reason,
                                  problem->advice,
                                  chain,
                                  problem->chain_length,
                                  .needs_jdk = problem->needs_jdk,
                                  .own_frame = problem->own_frame};
}

static void refuse(struct job *job)
{
    struct text message = {.arena = &job->result->arena};
    const struct declared_outcome *outcome = &job->result->outcome;
    for (uint32_t i = 0; i < outcome->problems.count; i++) {
        describe_problem(&message, &outcome->problems.items[i]);
        struct bc2cl_problem problem = api_describe(message.arena, &outcome->problems.items[i]);
        problem.needs_instance = i < outcome->open_field_count;
        if (job->options.report)
            job->options.report(job->options.report_context, &problem);
    }
    job->refusal = name_in_utf8(message.arena, text_string(&message));
}

static void translate(void *context)
{
    struct job *job = context;
    struct bc2cl_translation *result = job->result;
    struct translator_options options = {
        .entry = job->options.entry ? job->options.entry : "run",
        .recursion_limit = DEFAULT_RECURSION_LIMIT,
        .fast_math = job->options.flags & BC2CL_FAST_MATH,
        .lacks_double = job->options.flags & BC2CL_WITHOUT_DOUBLE,
    };
    declared_translate(&result->arena, job->subject, job->options.class_path, &options,
                       &result->outcome);
    result->keeps_checks = job->options.flags & BC2CL_KEEP_CHECKS;
    if (result->outcome.translation)
        generate_source(result);
    else if (result->outcome.problems.count > 0)
        refuse(job);
}

static struct bc2cl_error *check_arguments(const struct bc2cl_class *kernel,
                                           const struct bc2cl_translate_options *options)
{
    if (!kernel || !kernel->bytes)
        return error_create(BC2CL_ERROR_ARGUMENT, "there are no class bytes to translate");
    if (options->class_path && !options->class_path->find)
        return error_create(BC2CL_ERROR_ARGUMENT, "the class path has no find function");
    if (options->flags & ~(uint32_t)KNOWN_FLAGS)
        return error_create(BC2CL_ERROR_ARGUMENT, "unknown flags in 0x%x", options->flags);
    return NULL;
}

struct bc2cl_error *bc2cl_translate(const struct bc2cl_class *kernel,
                                    const struct bc2cl_translate_options *options,
                                    struct bc2cl_translation **translation)
{
    if (!translation)
        return error_create(BC2CL_ERROR_ARGUMENT, "there is no place to put the translation");
    *translation = NULL;
    struct bc2cl_translate_options chosen =
        options ? *options : (struct bc2cl_translate_options){0};
    struct bc2cl_error *error = check_arguments(kernel, &chosen);
    return error
               ? error
               : api_translate((struct declared_subject){.kernel = *kernel}, &chosen, translation);
}

struct bc2cl_error *api_translate(struct declared_subject subject,
                                  const struct bc2cl_translate_options *options,
                                  struct bc2cl_translation **translation)
{
    struct job job = {subject, .options = *options};
    job.result = calloc(1, sizeof *job.result);
    if (!job.result)
        return error_out_of_memory();
    if (arena_run(&job.result->arena, translate, &job) && job.result->source) {
        *translation = job.result;
        return NULL;
    }
    struct bc2cl_error *error = job.refusal ? error_create(BC2CL_ERROR_TRANSLATE, "%s", job.refusal)
                                            : error_out_of_memory();
    bc2cl_translation_destroy(job.result);
    return error;
}

const char *bc2cl_translation_source(const struct bc2cl_translation *translation)
{
    return translation->source;
}

const char *bc2cl_translation_kernel_name(const struct bc2cl_translation *translation)
{
    return translation->variant->kernel_name;
}

const struct translation *api_translation_inside(const struct bc2cl_translation *translation)
{
    return translation->outcome.translation;
}

bool api_translation_use_form(struct bc2cl_translation *translation, uint32_t lanes, bool has_tiles)
{
    variant_destroy(translation->variant);
    translation->variant = NULL;
    translation->lanes = lanes;
    translation->has_tiles = has_tiles;
    return arena_run(&translation->arena, generate_source, translation) && translation->variant;
}

void bc2cl_translation_destroy(struct bc2cl_translation *translation)
{
    if (!translation)
        return;
    if (translation->variant)
        variant_destroy(translation->variant);
    if (translation->outcome.translator)
        translator_destroy(translation->outcome.translator);
    arena_release(&translation->arena);
    free(translation);
}
