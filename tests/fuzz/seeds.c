/* Writes a bundle for each kernel among some class files, to seed the translator's fuzzer.
 *
 * usage: seeds OUTPUT_FOLDER CLASS_FILE... */
#include "cli/files.h"
#include "codegen/declared/declared.h"
#include "tests/fuzz/bundle.h"
#include "tests/fuzz/fuzzer.h"

struct sowing {
    struct arena arena;
    char **arguments;
    struct bundle all;
};

/* Translates the class, to see whether it is a kernel and which others it needs. */
static bool translates(struct bundle *all, uint32_t index)
{
    struct bc2cl_class_path path = bundle_class_path(all);
    struct declared_outcome outcome = {0};
    declared_translate(all->arena, bundle_class(all, index), &path,
                       &(struct translator_options){.entry = "run"}, &outcome);
    translator_destroy(outcome.translator);

    return outcome.translation != NULL;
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
    struct text packed = bundle_pack(&seed);
    REQUIRE(!file_write(text_format(seed.arena, "%s/%u", sowing->arguments[1], index),
                        (struct bytes){packed.bytes, packed.length}));
}

static void sow(void *context)
{
    struct sowing *sowing = context;
    for (char **path = sowing->arguments + 2; *path; path++) {
        struct bytes bytes;
        REQUIRE(!file_read(&sowing->arena, *path, SIZE_MAX, &bytes));
        bundle_add(&sowing->all, bytes.data, bytes.size);
    }
    for (uint32_t i = 0; i < sowing->all.classes.count; i++)
        sow_kernel(sowing, i);
}

int main(int argument_count, char **arguments)
{
    REQUIRE(argument_count > 2);
    struct sowing sowing = {.arguments = arguments, .all = {.arena = &sowing.arena}};
    REQUIRE(arena_run(&sowing.arena, sow, &sowing));
    arena_release(&sowing.arena);
    return 0;
}
