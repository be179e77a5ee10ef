/* The identifiers that belong to OpenCL C, in any version, or to its compilers. Names in capitals
 * and those that start with an underscore are never made, and so are not listed. */
#include <string.h>

#include "codegen/emit/names.h"
#include "support/text.h"

/* Keywords of C, OpenCL C and the C++ that some compilers parse it as, and macros of hosts. */
static const char keywords[] =
    " alignas alignof and asm auto bitand bitor break case catch class compl complex const "
    "constant constexpr continue decltype default defined delete do else enum explicit export "
    "extern false for friend generic global goto i386 if imaginary inline kernel kernel_exec "
    "linux local main mutable namespace new noexcept not nullptr operator or pipe private "
    "protected public read_only read_write register restrict return signed sizeof static "
    "static_assert struct switch template this throw true try typedef typeid typename typeof "
    "union uniform unix unsigned using vec_step virtual void volatile while write_only xor ";

/* Types that also have vector and matrix forms. */
static const char types[] =
    " bool char double float half int long quad short uchar uint ulong ulonglong longlong ushort ";

/* Built-in functions, and those that compilers call of their own accord. */
static const char functions[] =
    " abs abs_diff acos acosh acospi add_sat all any asin asinh asinpi atan atan2 atan2pi atanh "
    "atanpi barrier bit_reverse bitselect cbrt ceil clamp clz copysign cos cosh cospi cross ctz "
    "degrees distance dot erf erfc exp exp10 exp2 expm1 fabs fdim floor fma fmax fmin fmod "
    "fract frexp hadd hypot ilogb isequal isfinite isgreater isgreaterequal isinf isless "
    "islessequal islessgreater isnan isnormal isnotequal isordered isunordered ldexp length "
    "lgamma lgamma_r log log10 log1p log2 logb mad mad24 mad_hi mad_sat max maxmag mem_fence "
    "memcpy memmove memset min minmag mix modf mul24 mul_hi nan nextafter normalize popcount "
    "pow pown powr prefetch printf radians read_mem_fence remainder remquo rhadd rint rootn "
    "rotate round rsqrt select shuffle shuffle2 sign signbit sin sincos sinh sinpi smoothstep "
    "sqrt step sub_sat tan tanh tanpi tgamma trunc upsample wait_group_events write_mem_fence ";

/* Families of functions, types and macros. */
static const char *const prefixes[] = {
    "CLK_",         "CL_",       "amd_",         "arm_",          "as_",           "async_work_",
    "atom_",        "atomic_",   "bitfield_",    "capture_event", "cl_",           "clk_",
    "commit_",      "convert_",  "create_user_", "dot_",          "enqueue_",      "fast_",
    "get_",         "half_",     "intel_",       "is_valid_",     "memory_",       "native_",
    "ndrange_",     "pocl_",     "read_image",   "read_pipe",     "release_event", "reserve_",
    "retain_event", "set_user_", "sub_group_",   "to_global",     "to_local",      "to_private",
    "vload",        "vstore",    "work_group_",  "write_image",   "write_pipe",
};

static bool is_listed(const char *list, const char *word, size_t length)
{
    for (const char *at = strchr(list, ' '); at[1]; at = strchr(at + 1, ' ')) {
        if (at[1] == word[0] && strncmp(at + 1, word, length) == 0 && at[1 + length] == ' ')
            return true;
    }
    return false;
}

static bool is_type(const char *identifier)
{
    size_t letters = strcspn(identifier, "0123456789");
    const char *shape = identifier + letters;
    return text_ends_with(identifier, "_t") ||
           (is_listed(types, identifier, letters) && !shape[strspn(shape, "0123456789x")]);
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
    return is_type(identifier) || is_listed(keywords, identifier, length) ||
           is_listed(functions, identifier, length);
}
