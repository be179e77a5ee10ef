/* Writes a bundle for each kernel among some class files, to seed the translator's fuzzer, and one
 * more with the classes of the JDK that they need, which are too large to be in every seed.
 *
 * usage: seeds JDK_HOME JDK_BUNDLE OUTPUT_FOLDER CLASS_FILE... */
#include "cli/files.h"
#include "cli/jdk.h"
#include "codegen/declared/declared.h"
#include "tests/fuzz/bundle.h"
#include "tests/fuzz/fuzzer.h"

enum { JDK_HOME = 1, JDK_BUNDLE, OUTPUT_FOLDER, FIRST_CLASS_FILE };

struct sowing {
    struct arena arena;
    char **arguments;
    struct bundle all;
    struct jdk jdk;
    struct bundle from_jdk; /* the classes that have been asked of it */
};

struct attempt {
    struct arena arena;
    struct bundle *all;
    uint32_t index;
    struct declared_outcome outcome;
};

static const char *find_in_jdk(void *context, const char *name, struct bc2cl_class *found)
{
    struct sowing *sowing = context;
    if (!bundle_class_path(&sowing->from_jdk).find(&sowing->from_jdk, name, found))
        return NULL;
    const char *why_not = jdk_read(&sowing->arena, &sowing->jdk, name, found);
    if (!why_not)
        bundle_add(&sowing->from_jdk, found->bytes, found->size);
    return why_not;
}

static void translate(void *context)
{
    struct attempt *attempt = context;
    struct bc2cl_class_path path = bundle_class_path(attempt->all);
    declared_translate(
        &attempt->arena,
        (struct declared_subject){.kernel = bundle_class(attempt->all, attempt->index)}, &path,
        &(struct translator_options){.entry = "run"}, &attempt->outcome);
}

/* Translates the class, to see whether it is a kernel and which others it needs. */
static bool translates(struct bundle *all, uint32_t index)
{
    struct attempt attempt = {.all = all, .index = index};
    REQUIRE(arena_run(&attempt.arena, translate, &attempt));
    translator_destroy(attempt.outcome.translator);
    arena_release(&attempt.arena);
    return attempt.outcome.translation != NULL;
}

static void write_bundle(const char *path, const struct bundle *bundle)
{
    struct text packed = bundle_pack(bundle);
    REQUIRE(!file_write(path, (struct bytes){packed.bytes, packed.length}));
}

static void sow_kernel(struct sowing *sowing, uint32_t index)
{
    struct bundle *all = &sowing->all;
    for (uint32_t i = 0; i < all->classes.count; i++)
        all->classes.items[i].was_read = false;
    if (!translates(all, index))
        return;
    struct bundle seed = {.arena = &sowing->arena, .options = index * 2654435761U};
    VEC_PUSH(seed.arena, seed.classes, all->classes.items[index]);
    VEC_EACH (bundled, all->classes) {
        if (bundled.was_read)
            VEC_PUSH(seed.arena, seed.classes, bundled);
    }
    write_bundle(text_format(seed.arena, "%s/%u", sowing->arguments[OUTPUT_FOLDER], index), &seed);
}

static void sow(void *context)
{
    struct sowing *sowing = context;
    REQUIRE(!jdk_open(&sowing->arena, sowing->arguments[JDK_HOME], &sowing->jdk));
    for (char **path = sowing->arguments + FIRST_CLASS_FILE; *path; path++) {
        struct bytes bytes;
        REQUIRE(!file_read(&sowing->arena, *path, SIZE_MAX, &bytes));
        bundle_add(&sowing->all, bytes.data, bytes.size);
    }
    for (uint32_t i = 0; i < sowing->all.classes.count; i++)
        sow_kernel(sowing, i);
    write_bundle(sowing->arguments[JDK_BUNDLE], &sowing->from_jdk);
    jdk_close(&sowing->jdk);
}

int main(int argument_count, char **arguments)
{
    REQUIRE(argument_count > FIRST_CLASS_FILE);
    struct sowing sowing = {.arguments = arguments, .from_jdk = {.arena = &sowing.arena}};
    struct bc2cl_class_path jdk = {&sowing, find_in_jdk, NULL};
    sowing.all = (struct bundle){.arena = &sowing.arena, .jdk = &jdk};
    REQUIRE(arena_run(&sowing.arena, sow, &sowing));
    arena_release(&sowing.arena);
    return 0;
}
