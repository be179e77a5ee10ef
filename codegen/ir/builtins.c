#include "codegen/ir/builtins.h"

#include <string.h>

#include "support/text.h"
#include "support/vec.h"

static const char functions[] =
    "abs abs_diff acos acosh acospi add_sat all any asin asinh asinpi atan atan2 atan2pi atanh "
    "atanpi barrier bit_reverse bitselect cbrt ceil clamp clz copysign cos cosh cospi ctz "
    "degrees distance dot erf erfc exp exp10 exp2 expm1 fabs fdim floor fma fmax fmin fmod "
    "get_enqueued_local_size get_global_id get_global_linear_id get_global_offset get_global_size "
    "get_group_id get_local_id get_local_linear_id get_local_size get_max_sub_group_size "
    "get_num_groups get_num_sub_groups get_sub_group_id get_sub_group_local_id get_sub_group_size "
    "get_work_dim hadd hypot ilogb isequal isfinite isgreater isgreaterequal isinf isless "
    "islessequal islessgreater isnan isnormal isnotequal isordered isunordered ldexp length "
    "lgamma log log10 log1p log2 logb mad mad24 mad_hi mad_sat max maxmag mem_fence min minmag "
    "mix mul24 mul_hi nan nextafter normalize popcount pow pown powr radians read_mem_fence "
    "remainder rhadd rint rootn rotate round rsqrt select sign signbit sin sinh sinpi smoothstep "
    "sqrt step sub_sat tan tanh tanpi tgamma trunc upsample write_mem_fence";

static const char *const families[] = {
    "amd_",  "as_",   "bitfield_", "convert_",   "dot_",
    "fast_", "half_", "native_",   "sub_group_", "work_group_",
};

bool builtin_takes_scalars(const char *name)
{
    if (name[strspn(name, "abcdefghijklmnopqrstuvwxyz_0123456789")] != '\0')
        return false;
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (text_starts_with(name, families[i]))
            return true;
    }
    return text_has_word(functions, name, strlen(name));
}
