#include "codegen/ir/builtins.h"

#include <string.h>

#include "support/text.h"

#define AS_ROW(identifier, text, bits) \
    {.id = BUILTIN_##identifier, .traits = (bits), .name = (text)},
const struct ir_builtin ir_builtins[] = {BUILTINS(AS_ROW)};

const struct ir_builtin *builtin_find(const char *name)
{
    if (name[strspn(name, "abcdefghijklmnopqrstuvwxyz_0123456789")] != '\0')
        return NULL;
    for (const struct ir_builtin *row = ir_builtins; row < ir_builtins + BUILTIN_ROW_COUNT; row++) {
        if (row->traits & BUILTIN_FAMILY ? text_starts_with(name, row->name)
                                         : text_equal(name, row->name))
            return row;
    }
    return NULL;
}

bool builtin_takes_scalars(const char *name)
{
    const struct ir_builtin *row = builtin_find(name);
    return row && !(row->traits & BUILTIN_HELPER);
}
