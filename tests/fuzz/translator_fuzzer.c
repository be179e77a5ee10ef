/* Any bundle is either refused with a reason, or translated, surveyed and printed as OpenCL C in
 * which nothing from a class file has become code. The IR is validated after every pass.
 *
 * The environment variable JDK_BUNDLE names the file with the JDK's classes that `seeds` wrote. */
#include <string.h>

#include "cli/files.h"
#include "codegen/declared/declared.h"
#include "codegen/variant.h"
#include "runtime/variants/conditions.h"
#include "tests/fuzz/bundle.h"
#include "tests/fuzz/fuzzer.h"
#include "tests/fuzz/mutate.h"

struct trial {
    struct arena arena;
    const uint8_t *bytes;
    size_t size;
    unsigned seed;
    struct declared_outcome outcome;
    struct text mutated;
};

/* Read once, and kept until the process ends. */
static struct arena jdk_arena;
static struct bundle jdk = {.arena = &jdk_arena};

static void read_jdk(void *path)
{
    struct bytes bytes;
    REQUIRE(path && !file_read(&jdk_arena, path, SIZE_MAX, &bytes));
    bundle_unpack(&jdk, (const uint8_t *)bytes.data, bytes.size);
}

/* Takes a number below the limit out of the choices. */
static uint32_t choose(uint32_t *choices, uint32_t limit)
{
    uint32_t chosen = *choices % limit;
    *choices /= limit;
    return chosen;
}

static int64_t *choose_values(struct arena *arena, const struct translation *translation,
                              unsigned seed)
{
    static const int64_t edges[] = {0, 1, 2, 7, 64, 1 << 16, INT32_MAX, -1, INT32_MIN};
    enum { NOT_NEGATIVE = 7 };
    int64_t *values = ARENA_ARRAY(arena, int64_t, translation->parameter_count);
    for (uint32_t i = 0; i < translation->parameter_count; i++) {
        const struct parameter *parameter = &translation->parameters[i];
        bool is_signed = parameter->kind == PARAMETER_FIELD && strchr("IJ", parameter->type);
        values[i] = edges[(size_t)rand_r(&seed) % (is_signed ? COUNT_OF(edges) : NOT_NEGATIVE)];
    }
    return values;
}

/* The variant uses up the bundle's choices, so these are drawn from them as from a seed. */
static struct translator_options choose_translator_options(unsigned seed)
{
    static const uint32_t rooms[] = {0, 0, 16, 256};
    uint32_t choices = (uint32_t)rand_r(&seed);
    struct translator_options options = {.entry = "run"};
    options.room = rooms[choose(&choices, COUNT_OF(rooms))];
    options.java_8 = choose(&choices, 8) == 0;
    options.narrow_dimensions = choose(&choices, 2) ? 6 : 0;
    options.lacks_double = choose(&choices, 4) == 0;
    return options;
}

/* What a launch asks for after side exits: marks on its stores, and skipping work-items. */
static void choose_recovery(struct arena *arena, const struct translation *translation,
                            uint32_t *choices, struct variant_options *options)
{
    bool *marked = ARENA_ARRAY(arena, bool, translation->parameter_count);
    for (uint32_t i = 0; i < translation->parameter_count; i++)
        marked[i] = parameter_can_be_marked(&translation->parameters[i]);
    options->marked = choose(choices, 2) ? marked : NULL;
    options->skips_marked_items = translation->exits.count > 0 && !options->lanes &&
                                  !options->unflattens && !options->tile && !options->items[0] &&
                                  !options->items[1] && choose(choices, 2);
}

static struct variant_options
choose_options(struct arena *arena, const struct translation *translation, uint32_t *choices)
{
    struct variant_options options = {.checks = choose(choices, CHECK_NOTHING + 1)};
    options.padded[0] = !translation->uses_group && choose(choices, 2);
    options.sliced = choose(choices, 2);
    options.workarounds |=
        choose(choices, 2) ? WORKAROUND_UNCONDITIONAL_BARRIERS | WORKAROUND_ONE_SCOPE_WITH_BARRIERS
                           : 0;
    options.workarounds |= choose(choices, 2) ? WORKAROUND_HIDE_WRAPPING : 0;
    options.workarounds |= choose(choices, 2) ? WORKAROUND_HIDE_MATHS_ARGUMENTS : 0;
    options.constant_memory = choose(choices, 2);
    options.private_limit = choose(choices, 2) ? 4096 : 0;
    options.workarounds |= choose(choices, 2) ? WORKAROUND_NOINLINE_LARGE_FUNCTIONS : 0;
    options.unflattens = translation->row_width.kind != WIDTH_NONE && choose(choices, 2);
    enum tile_form form = translation->sharing[options.unflattens].tiles.form;
    if (choose(choices, 2) && translation->lanes.possible) {
        options.maths_lanes = MOST_LANES >> choose(choices, 3);
        options.lanes = choose(choices, 4) ? options.maths_lanes : 1;
        options.workarounds &= ~(workaround_set)WORKAROUND_HIDE_WRAPPING;
        for (int i = 0; i < 3 && translation->uses_group; i++)
            options.group_size[i] =
                i == 0 ? MOST_LANES * (1 + choose(choices, 2)) : 1 + choose(choices, 2);
    } else if (form != TILE_NONE && choose(choices, 4)) {
        options.tile = 1 + choose(choices, tile_count(form));
    } else if (choose(choices, 2) && translation->can_merge_items) {
        options.items[choose(choices, 2)] = 2;
    }
    bool gathers = (options.lanes || options.items[0]) && choose(choices, 2);
    for (uint32_t i = 0; gathers && i < translation->parameter_count; i++) {
        if (parameter_is_accumulator(&translation->parameters[i]) &&
            options.bins.count < MOST_BINNED) {
            options.bins.of[options.bins.count].parameter = i;
            options.bins.of[options.bins.count++].capacity = 64;
        }
    }
    bool *fixed = ARENA_ARRAY(arena, bool, translation->parameter_count);
    for (uint32_t i = 0; i < translation->parameter_count; i++)
        fixed[i] = !parameter_is_buffer(&translation->parameters[i]);
    options.workarounds |= choose(choices, 2) ? 0 : WORKAROUNDS_FOR_VECTOR_MATHS;
    options.fixed = choose(choices, 4) ? NULL : fixed;
    choose_recovery(arena, translation, choices, &options);
    options.workarounds |= choose(choices, 4) ? 0 : WORKAROUND_GUARD_FLOATS;
    return options;
}

/* Gives the last character of a directive, which may go on over several lines, or of a helper's
 * conditional part, which holds assembly. */
static const char *skip_directive(const char *at)
{
    if (text_starts_with(at, "#ifdef HAS_PTX_ATOMICS") ||
        text_starts_with(at, "#if defined HAS_PTX_ATOMICS"))
        at = strstr(at, "#endif");
    else
        REQUIRE(text_starts_with(at, "#pragma ") || text_starts_with(at, "#define "));
    do
        at = strchr(at + 1, '\n');
    while (at[-1] == '\\');
    return at;
}

/* Outside the directives of its helpers, the printer has no use for a quote or a backslash. */
static void check_source(const char *source)
{
    for (const char *at = source; *at; at++) {
        if (*at == '#')
            at = skip_directive(at);
        REQUIRE((*at >= ' ' && *at <= '~') || *at == '\n');
        REQUIRE(!strchr("\"'\\`@$", *at) && !(at[0] == '?' && at[1] == '?'));
        if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
            size_t length = at[1] == '/' ? strcspn(at, "\n") : (size_t)(strstr(at, "*/") - at) + 1;
            REQUIRE(!memchr(at, '\\', length) && !memmem(at, length, "??", 2));
            at += length;
        }
    }
}

static void generate(struct arena *arena, const struct translation *translation, uint32_t choices)
{
    struct variant_options options = choose_options(arena, translation, &choices);
    int32_t size = choose(&choices, 2) ? 64 : INT32_MAX;
    struct launch_values values = {
        .parameters = options.values = choose_values(arena, translation, choices),
        .global_size = {size, 1, 1},
        .local_size = {1, 1, 1},
        .last_id = {size - 1},
        .passes = 2,
    };
    struct survey *survey = survey_create(translation);
    REQUIRE(survey);
    if (choose(&choices, 2))
        survey_typical_launch(survey);
    else
        survey_launch(survey, &values);
    options.facts = survey->facts;
    struct variant *variant = variant_create(translation, &options);
    REQUIRE(variant);
    check_source(variant->source);
    variant_destroy(variant);
    survey_destroy(survey);
}

static void translate(void *context)
{
    struct trial *trial = context;
    struct bundle bundle = {.arena = &trial->arena};
    bundle_unpack(&bundle, trial->bytes, trial->size);
    if (bundle.classes.count == 0)
        return;
    struct bc2cl_class_path path = bundle_class_path(&bundle);
    struct bc2cl_class_path jdk_path = bundle_class_path(&jdk);
    bundle.jdk = bundle.options % 11 ? &jdk_path : NULL; /* the command may have none */
    struct translator_options options = choose_translator_options(bundle.options);
    declared_translate(&trial->arena, (struct declared_subject){.kernel = bundle_class(&bundle, 0)},
                       &path, &options, &trial->outcome);
    REQUIRE(!trial->outcome.translation == (trial->outcome.problems.count > 0));
    VEC_EACH (problem, trial->outcome.problems)
        REQUIRE(problem.reason[0]);
    if (trial->outcome.translation)
        generate(&trial->arena, trial->outcome.translation, bundle.options);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (jdk.classes.count == 0)
        REQUIRE(arena_run(&jdk_arena, read_jdk, getenv("JDK_BUNDLE")));
    struct trial trial = {.bytes = bytes, .size = size};
    REQUIRE(arena_run(&trial.arena, translate, &trial));
    translator_destroy(trial.outcome.translator);
    arena_release(&trial.arena);
    return 0;
}

static void mutate(void *context)
{
    struct trial *trial = context;
    struct bundle bundle = {.arena = &trial->arena};
    bundle_unpack(&bundle, trial->bytes, trial->size);
    bundle.options = (uint32_t)rand_r(&trial->seed);
    if (bundle.classes.count > 0) {
        /* Most of what is translated is in the kernel's own class. */
        uint32_t index = (uint32_t)rand_r(&trial->seed) % (2 * bundle.classes.count);
        mutate_class(&bundle.classes.items[index < bundle.classes.count ? index : 0].file,
                     &trial->seed);
    }
    trial->mutated = bundle_pack(&bundle);
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t max_size, unsigned seed)
{
    struct trial trial = {.bytes = bytes, .size = size, .seed = seed};
    REQUIRE(arena_run(&trial.arena, mutate, &trial));
    if (trial.mutated.length <= max_size)
        memcpy(bytes, trial.mutated.bytes, size = trial.mutated.length);
    arena_release(&trial.arena);
    return size;
}
