#include "codegen/tiles/words.h"

enum { WORD_SIZE = sizeof(int32_t), BYTE_BITS = 8 };

static uint32_t elements_in_word(const struct ir_value *load)
{
    return WORD_SIZE / (uint32_t)parameter_type_size(load->memory->element);
}

static bool can_read_words(const struct split *split, const struct ir_value *access)
{
    struct step step = split->steps[ir_operand(access, 0)->id];
    return access->op == IR_LOAD && !access->memory->written && elements_in_word(access) > 1 &&
           step.kind == STEP_EXACT && step.amount == 1 &&
           loop_always_runs(&split->loop, access->block);
}

struct words words_find(struct arena *arena, const struct split *split)
{
    struct words words = {0};
    VEC_EACH (block, split->loop.blocks) {
        IR_EACH (value, block) {
            if (!is_global_access(value) || !step_is_near(split->steps[ir_operand(value, 0)->id]))
                continue;
            if (!can_read_words(split, value))
                return (struct words){0};
            VEC_PUSH(arena, words.loads, value);
            words.run = elements_in_word(value) > words.run ? elements_in_word(value) : words.run;
        }
    }
    return words;
}

/* An instruction on the element that the load takes in that iteration. */
static struct ir_value *at_element(struct ahead *ahead, enum ir_op op, const struct ir_value *load)
{
    struct ir_value *index = ahead_value(ahead, ir_operand(load, 0));
    struct ir_value *value = ir_emit(&ahead->group->out, op, IR_INT, index, NULL);
    value->memory = load->memory;
    return value;
}

struct ir_value *words_are_aligned(const struct words *words, struct ahead first)
{
    struct ir_builder *out = &first.group->out;
    struct ir_value *addresses = ir_int(out, 0);
    VEC_EACH (load, words->loads)
        addresses = ir_binary(out, IR_OR, addresses, at_element(&first, IR_ADDRESS, load));
    return ir_binary(out, IR_EQ, ir_binary(out, IR_AND, addresses, ir_int(out, WORD_SIZE - 1)),
                     ir_int(out, 0));
}

/* Devices are little-endian, or they are not listed. */
static struct ir_value *element_of(struct ir_builder *out, struct ir_value *word, char element,
                                   size_t offset)
{
    int64_t distance = (int64_t)offset * BYTE_BITS;
    return ir_as_stored(out, element, ir_binary(out, IR_SHR, word, ir_int(out, distance)));
}

void words_load(const struct words *words, slots all)
{
    VEC_EACH (load, words->loads) {
        struct ir_value *word = NULL;
        for (uint32_t i = 0; i < all.count; i++) {
            struct ahead *ahead = &all.items[i].ahead;
            size_t offset = i * parameter_type_size(load->memory->element) % WORD_SIZE;
            if (offset == 0) {
                word = at_element(ahead, IR_LOAD_WORD, load);
                word->name = "word";
            }
            ahead->values[load->id] =
                element_of(&ahead->group->out, word, load->memory->element, offset);
        }
    }
}
