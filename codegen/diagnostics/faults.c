#include "codegen/diagnostics/faults.h"

#include <inttypes.h>
#include <string.h>

#include "classfile/names.h"
#include "codegen/diagnostics/problems.h"
#include "support/text.h"

const char *fault_class_name(enum fault_kind kind)
{
#define AS_CLASS_NAME(id, exception) exception,
    static const char *const names[] = {FAULT_KINDS(AS_CLASS_NAME)};
    return names[kind];
}

uint32_t faults_add_site(struct faults *faults, struct fault_site site)
{
    VEC_PUSH(faults->arena, faults->sites, site);
    return faults->sites.count;
}

int32_t faults_code(const struct faults *faults, uint32_t site, uint32_t tag)
{
    return (int32_t)(site << faults->tag_bits | tag);
}

int32_t faults_add_exit(struct faults *faults, enum exit_kind kind, const struct refusal *refusal,
                        call_chain chain)
{
    const char *key = text_format(faults->arena, "%s:%s:%u", refusal->reason,
                                  chain.count ? chain.items[0].class_name : "",
                                  chain.count ? chain.items[0].line : 0);
    void **slot = map_slot(faults->arena, &faults->exit_numbers, key, strlen(key));
    if (!*slot) {
        *slot = arena_copy(faults->arena, &faults->exits.count, sizeof faults->exits.count);
        struct problem problem = problem_create(faults->arena, refusal, chain);
        VEC_PUSH(faults->arena, faults->exits,
                 (struct side_exit){kind, problem, problem_report(faults->arena, &problem)});
    }
    return ir_exit_code(*(uint32_t *)*slot);
}

struct description {
    struct arena arena;
    const struct faults *faults;
    const struct fault_site *site;
    const int64_t *operands;
    const char *message;
};

static void append_modified_utf8(struct text *out, uint16_t unit)
{
    if (unit > 0 && unit < 0x80)
        text_printf(out, "%c", unit);
    else if (unit < 0x800)
        text_printf(out, "%c%c", 0xc0 | unit >> 6, 0x80 | (unit & 0x3f));
    else
        text_printf(out, "%c%c%c", 0xe0 | unit >> 12, 0x80 | (unit >> 6 & 0x3f),
                    0x80 | (unit & 0x3f));
}

static const char *fill_in(struct arena *arena, const struct message *message, int64_t packed)
{
    struct text out = {.arena = arena};
    text_append(&out, message->pieces[0]);
    for (int i = 0; i < MESSAGE_OPERANDS && message->types[i]; i++) {
        int64_t operand = message->types[i] == 'J' ? packed : (int32_t)(packed >> (32 * i));
        if (message->types[i] == 'Z')
            text_append(&out, operand ? "true" : "false");
        else if (message->types[i] == 'C')
            append_modified_utf8(&out, (uint16_t)operand);
        else
            text_printf(&out, "%" PRId64, operand);
        text_append(&out, message->pieces[i + 1]);
    }
    return text_string(&out);
}

static const char *class_of_tag(struct description *description, int64_t tag)
{
    const struct faults *faults = description->faults;
    bool known = tag >= 0 && tag < faults->class_names.count;
    return name_with_dots(&description->arena, known ? faults->class_names.items[tag] : "?");
}

static const char *message_of(struct description *description)
{
    struct arena *arena = &description->arena;
    int64_t first = description->operands[0];
    int64_t second = description->operands[1];
    switch (description->site->kind) {
    case FAULT_INDEX:
    case FAULT_BUFFER_INDEX:
        return text_format(arena, "Index %" PRId64 " out of bounds for length %" PRId64, first,
                           second);
    case FAULT_DIVISOR: return "/ by zero";
    case FAULT_ARRAY_SIZE: return text_format(arena, "%" PRId64, first);
    case FAULT_CAST:
        return text_format(arena, "class %s cannot be cast to class %s",
                           class_of_tag(description, first),
                           name_with_dots(arena, description->site->target_name));
    case FAULT_STORE: return class_of_tag(description, first);
    case FAULT_THROW:
        first = (int32_t)first; /* Throwable keeps a flag in the upper half */
        if (first < 1 || first > description->faults->messages.count)
            return NULL;
        return fill_in(arena, description->faults->messages.items[first - 1], second);
    default: return NULL;
    }
}

static void compose_message(void *context)
{
    struct description *description = context;
    description->message = message_of(description);
}

/* Gives false if memory ran out. The message may be NULL all the same. */
static bool copy_message(const struct faults *faults, const struct fault_site *site,
                         const int64_t *operands, char **message)
{
    struct description description = {.faults = faults, .site = site, .operands = operands};
    bool composed = arena_run(&description.arena, compose_message, &description);
    if (composed && description.message) {
        *message = strdup(description.message);
        composed = *message != NULL;
    }
    arena_release(&description.arena);
    return composed;
}

char *faults_describe_text(const struct faults *faults, int32_t number, int64_t operand)
{
    char *text = NULL;
    copy_message(faults, &(struct fault_site){.kind = FAULT_THROW}, (int64_t[]){number, operand},
                 &text);
    return text;
}

bool faults_describe(const struct faults *faults, const struct fault_record *record,
                     struct fault *fault)
{
    uint32_t number = (uint32_t)record->code >> faults->tag_bits;
    if (number == 0 || number > faults->sites.count)
        return false;
    const struct fault_site *site = &faults->sites.items[number - 1];
    *fault = (struct fault){.type = site->type,
                            .class_name = site->class_name,
                            .position = {.class_name = "?", .method = "?"}};
    if (site->position)
        fault->position = *site->position;
    return copy_message(faults, site, record->operands, &fault->message);
}
