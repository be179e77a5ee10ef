/* Any bytes are either a class whose code can be listed, or an error that says what and where. */
#include <string.h>

#include "classfile/disassemble.h"
#include "classfile/names.h"
#include "tests/fuzz/fuzzer.h"
#include "tests/fuzz/mutate.h"

struct input {
    struct arena arena;
    const uint8_t *bytes;
    size_t size;
    unsigned seed;
    struct text mutated;
};

static void parse(void *context)
{
    struct input *input = context;
    struct classfile_error error = {0};
    struct text listing = {.arena = &input->arena};
    const struct classfile *file =
        classfile_parse(&input->arena, input->bytes, input->size, &error);
    if (file && classfile_disassemble(&listing, file, &error)) {
        name_in_utf8(&input->arena, text_string(&listing));
        return;
    }
    REQUIRE(error.message && error.message[0]);
    REQUIRE(error.offset <= input->size);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct input input = {.arena = {.limit = 256 << 20}, .bytes = bytes, .size = size};
    REQUIRE(arena_run(&input.arena, parse, &input));
    arena_release(&input.arena);
    return 0;
}

static void mutate(void *context)
{
    struct input *input = context;
    input->mutated.arena = &input->arena;
    text_append_bytes(&input->mutated, (const char *)input->bytes, input->size);
    mutate_class(&input->mutated, &input->seed);
}

/* The parser is there for malformed files, so most changes know nothing of the format. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t max_size, unsigned seed)
{
    if (seed % 4 > 0)
        return LLVMFuzzerMutate(bytes, size, max_size);
    struct input input = {.bytes = bytes, .size = size, .seed = seed};
    REQUIRE(arena_run(&input.arena, mutate, &input));
    if (input.mutated.length <= max_size)
        memcpy(bytes, input.mutated.bytes, size = input.mutated.length);
    arena_release(&input.arena);
    return size;
}
