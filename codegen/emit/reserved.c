/* The identifiers that belong to OpenCL C, in any version, or to its compilers. Names in capitals
 * and those that start with an underscore are never made, and so are not listed. */
#include <string.h>

#include "codegen/emit/names.h"
#include "codegen/ir/builtins.h"
#include "support/text.h"

/* Keywords of C, OpenCL C and the C++ that some compilers parse it as, and macros of hosts. */
static const char keywords[] =
    "alignas alignof and asm auto bitand bitor break case catch class compl complex const "
    "constant constexpr continue decltype default defined delete do else enum explicit export "
    "extern false for friend generic global goto i386 if imaginary inline kernel kernel_exec "
    "linux local main mutable namespace new noexcept not nullptr operator or pipe private "
    "protected public read_only read_write register restrict return signed sizeof static "
    "static_assert struct switch template this throw true try typedef typeid typename typeof "
    "union uniform unix unsigned using vec_step virtual void volatile while write_only xor";

/* Types that also have vector and matrix forms. */
static const char types[] =
    "bool char double float half int long quad short uchar uint ulong ulonglong longlong ushort";

/* Built-in functions that take more than scalars, and those that compilers call by themselves. */
static const char functions[] = "cross fract frexp lgamma_r memcpy memmove memset modf prefetch "
                                "printf remquo shuffle shuffle2 sincos wait_group_events";

/* Families of functions, types and macros. */
static const char *const prefixes[] = {
    "CLK_",       "CL_",          "amd_",      "arm_",          "as_",         "async_work_",
    "atom_",      "atomic_",      "bitfield_", "capture_event", "cl_",         "cles_",
    "clk_",       "commit_",      "convert_",  "create_user_",  "dot_",        "enqueue_",
    "fast_",      "get_",         "half_",     "intel_",        "is_valid_",   "memory_",
    "native_",    "ndrange_",     "pocl_",     "read_image",    "read_pipe",   "release_event",
    "reserve_",   "retain_event", "set_user_", "sub_group_",    "to_global",   "to_local",
    "to_private", "vload",        "vstore",    "work_group_",   "write_image", "write_pipe",
};

static bool is_type(const char *identifier)
{
    size_t letters = strcspn(identifier, "0123456789");
    const char *shape = identifier + letters;
    return text_ends_with(identifier, "_t") ||
           (text_has_word(types, identifier, letters) && !shape[strspn(shape, "0123456789x")]);
}

bool names_is_reserved(const char *identifier)
{
    size_t length = strlen(identifier);
    if (length == 1)
        return false;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (text_starts_with(identifier, prefixes[i]))
            return true;
    }
    return is_type(identifier) || builtin_takes_scalars(identifier) ||
           text_has_word(keywords, identifier, length) ||
           text_has_word(functions, identifier, length);
}
