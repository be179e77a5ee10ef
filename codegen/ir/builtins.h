/* The functions that a kernel can call without defining them, one row each: identifier, name,
 * traits. They are the built-in functions of OpenCL C that take nothing but scalars, and the
 * helpers of emit/prelude.h that the IR calls. Whatever a call of one is given, it touches no
 * memory; at worst it does not build. */
#ifndef CODEGEN_IR_BUILTINS_H
#define CODEGEN_IR_BUILTINS_H

#include <stdbool.h>

enum builtin_trait {
    BUILTIN_HELPER = 1 << 0, /* the prelude defines it, so a kernel's author cannot name it */
    BUILTIN_FAMILY = 1 << 1, /* the row stands for every function whose name begins so */

    BUILTIN_QUERY = 1 << 2,      /* it asks about the work-item, its group or the range */
    BUILTIN_COLLECTIVE = 1 << 3, /* all the work-items of a group or sub-group call it together */
    BUILTIN_FENCES = 1 << 4,     /* it orders the work-item's accesses to memory */

    /* With neither of these two, a function is called for one lane at a time. */
    BUILTIN_LANE_WISE = 1 << 5,     /* on a vector, each lane gets the bits that a scalar would */
    BUILTIN_INEXACT_LANES = 1 << 6, /* on a vector, the last bits may depend on its length */

    BUILTIN_SIMPLE = 1 << 7,      /* it is known to run no code of the driver's maths library */
    BUILTIN_KEEPS_BITS = 1 << 8,  /* it gives its operand's bits as another type */
    BUILTIN_COUNTS_BITS = 1 << 9, /* it gives a number from 0 to its operand's width */
    /* For a float x, (float) f((double) x) is f(x). That holds for the square root too, because a
     * double has so many more digits that rounding twice changes nothing. */
    BUILTIN_NARROWS = 1 << 10,

    /* What it does depends on how the range is divided into groups and launches. */
    BUILTIN_USES_GROUP = BUILTIN_QUERY | BUILTIN_COLLECTIVE,
    /* Any other function has no effect, and a result that depends on its operands alone. */
    BUILTIN_IMPURE = BUILTIN_USES_GROUP | BUILTIN_FENCES,
};

/* The first row that fits a name counts, so the families come last. */
#define BUILTINS(X)                                                                  \
    X(ABS, "abs", 0)                                                                 \
    X(ABS_DIFF, "abs_diff", 0)                                                       \
    X(ACOS, "acos", BUILTIN_INEXACT_LANES)                                           \
    X(ACOSH, "acosh", 0)                                                             \
    X(ACOSPI, "acospi", BUILTIN_INEXACT_LANES)                                       \
    X(ADD_SAT, "add_sat", 0)                                                         \
    X(ALL, "all", 0)                                                                 \
    X(ANY, "any", 0)                                                                 \
    X(AS_DOUBLE, "as_double", BUILTIN_LANE_WISE | BUILTIN_KEEPS_BITS)                \
    X(AS_FLOAT, "as_float", BUILTIN_LANE_WISE | BUILTIN_KEEPS_BITS)                  \
    X(AS_INT, "as_int", BUILTIN_LANE_WISE | BUILTIN_SIMPLE | BUILTIN_KEEPS_BITS)     \
    X(AS_LONG, "as_long", BUILTIN_LANE_WISE | BUILTIN_SIMPLE | BUILTIN_KEEPS_BITS)   \
    X(ASIN, "asin", BUILTIN_INEXACT_LANES)                                           \
    X(ASINH, "asinh", 0)                                                             \
    X(ASINPI, "asinpi", BUILTIN_INEXACT_LANES)                                       \
    X(ATAN, "atan", BUILTIN_INEXACT_LANES)                                           \
    X(ATAN2, "atan2", BUILTIN_INEXACT_LANES)                                         \
    X(ATAN2PI, "atan2pi", BUILTIN_INEXACT_LANES)                                     \
    X(ATANH, "atanh", 0)                                                             \
    X(ATANPI, "atanpi", BUILTIN_INEXACT_LANES)                                       \
    X(BARRIER, "barrier", BUILTIN_COLLECTIVE)                                        \
    X(BIT_REVERSE, "bit_reverse", 0)                                                 \
    X(BITSELECT, "bitselect", 0)                                                     \
    X(CBRT, "cbrt", BUILTIN_INEXACT_LANES)                                           \
    X(CEIL, "ceil", BUILTIN_LANE_WISE | BUILTIN_NARROWS)                             \
    X(CLAMP, "clamp", 0)                                                             \
    X(CLZ, "clz", BUILTIN_LANE_WISE | BUILTIN_COUNTS_BITS)                           \
    X(COPYSIGN, "copysign", BUILTIN_LANE_WISE)                                       \
    X(COS, "cos", BUILTIN_INEXACT_LANES)                                             \
    X(COSH, "cosh", BUILTIN_INEXACT_LANES)                                           \
    X(COSPI, "cospi", BUILTIN_INEXACT_LANES)                                         \
    X(CTZ, "ctz", 0)                                                                 \
    X(DEGREES, "degrees", 0)                                                         \
    X(DISTANCE, "distance", 0)                                                       \
    X(DOT, "dot", 0)                                                                 \
    X(ERF, "erf", 0)                                                                 \
    X(ERFC, "erfc", 0)                                                               \
    X(EXP, "exp", BUILTIN_INEXACT_LANES)                                             \
    X(EXP10, "exp10", BUILTIN_INEXACT_LANES)                                         \
    X(EXP2, "exp2", BUILTIN_INEXACT_LANES)                                           \
    X(EXPM1, "expm1", BUILTIN_INEXACT_LANES)                                         \
    X(FABS, "fabs", BUILTIN_LANE_WISE | BUILTIN_SIMPLE | BUILTIN_NARROWS)            \
    X(FDIM, "fdim", 0)                                                               \
    X(FLOOR, "floor", BUILTIN_LANE_WISE | BUILTIN_NARROWS)                           \
    X(FMA, "fma", BUILTIN_LANE_WISE | BUILTIN_SIMPLE)                                \
    X(FMAX, "fmax", 0)                                                               \
    X(FMIN, "fmin", 0)                                                               \
    X(FMOD, "fmod", 0)                                                               \
    X(GET_ENQUEUED_LOCAL_SIZE, "get_enqueued_local_size", BUILTIN_QUERY)             \
    X(GET_GLOBAL_ID, "get_global_id", BUILTIN_QUERY)                                 \
    X(GET_GLOBAL_LINEAR_ID, "get_global_linear_id", BUILTIN_QUERY)                   \
    X(GET_GLOBAL_OFFSET, "get_global_offset", BUILTIN_QUERY)                         \
    X(GET_GLOBAL_SIZE, "get_global_size", BUILTIN_QUERY)                             \
    X(GET_GROUP_ID, "get_group_id", BUILTIN_QUERY)                                   \
    X(GET_LOCAL_ID, "get_local_id", BUILTIN_QUERY)                                   \
    X(GET_LOCAL_LINEAR_ID, "get_local_linear_id", BUILTIN_QUERY)                     \
    X(GET_LOCAL_SIZE, "get_local_size", BUILTIN_QUERY)                               \
    X(GET_MAX_SUB_GROUP_SIZE, "get_max_sub_group_size", BUILTIN_QUERY)               \
    X(GET_NUM_GROUPS, "get_num_groups", BUILTIN_QUERY)                               \
    X(GET_NUM_SUB_GROUPS, "get_num_sub_groups", BUILTIN_QUERY)                       \
    X(GET_SUB_GROUP_ID, "get_sub_group_id", BUILTIN_QUERY)                           \
    X(GET_SUB_GROUP_LOCAL_ID, "get_sub_group_local_id", BUILTIN_QUERY)               \
    X(GET_SUB_GROUP_SIZE, "get_sub_group_size", BUILTIN_QUERY)                       \
    X(GET_WORK_DIM, "get_work_dim", BUILTIN_QUERY)                                   \
    X(HADD, "hadd", 0)                                                               \
    X(HYPOT, "hypot", BUILTIN_INEXACT_LANES)                                         \
    X(ILOGB, "ilogb", 0)                                                             \
    X(ISEQUAL, "isequal", 0)                                                         \
    X(ISFINITE, "isfinite", 0)                                                       \
    X(ISGREATER, "isgreater", 0)                                                     \
    X(ISGREATEREQUAL, "isgreaterequal", 0)                                           \
    X(ISINF, "isinf", 0)                                                             \
    X(ISLESS, "isless", 0)                                                           \
    X(ISLESSEQUAL, "islessequal", 0)                                                 \
    X(ISLESSGREATER, "islessgreater", 0)                                             \
    X(ISNAN, "isnan", 0)                                                             \
    X(ISNORMAL, "isnormal", 0)                                                       \
    X(ISNOTEQUAL, "isnotequal", 0)                                                   \
    X(ISORDERED, "isordered", 0)                                                     \
    X(ISUNORDERED, "isunordered", 0)                                                 \
    X(LDEXP, "ldexp", 0)                                                             \
    X(LENGTH, "length", 0)                                                           \
    X(LGAMMA, "lgamma", 0)                                                           \
    X(LOG, "log", BUILTIN_INEXACT_LANES)                                             \
    X(LOG10, "log10", 0)                                                             \
    X(LOG1P, "log1p", BUILTIN_INEXACT_LANES)                                         \
    X(LOG2, "log2", BUILTIN_INEXACT_LANES)                                           \
    X(LOGB, "logb", 0)                                                               \
    X(MAD, "mad", 0)                                                                 \
    X(MAD24, "mad24", 0)                                                             \
    X(MAD_HI, "mad_hi", 0)                                                           \
    X(MAD_SAT, "mad_sat", 0)                                                         \
    X(MAX, "max", 0)                                                                 \
    X(MAXMAG, "maxmag", 0)                                                           \
    X(MEM_FENCE, "mem_fence", BUILTIN_FENCES)                                        \
    X(MIN, "min", 0)                                                                 \
    X(MINMAG, "minmag", 0)                                                           \
    X(MIX, "mix", 0)                                                                 \
    X(MUL24, "mul24", 0)                                                             \
    X(MUL_HI, "mul_hi", 0)                                                           \
    X(NAN, "nan", 0)                                                                 \
    X(NEXTAFTER, "nextafter", BUILTIN_LANE_WISE)                                     \
    X(NORMALIZE, "normalize", 0)                                                     \
    X(POPCOUNT, "popcount", BUILTIN_LANE_WISE | BUILTIN_COUNTS_BITS)                 \
    X(POW, "pow", 0)                                                                 \
    X(POWN, "pown", 0)                                                               \
    X(POWR, "powr", 0)                                                               \
    X(RADIANS, "radians", 0)                                                         \
    X(READ_MEM_FENCE, "read_mem_fence", BUILTIN_FENCES)                              \
    X(REMAINDER, "remainder", BUILTIN_LANE_WISE)                                     \
    X(RHADD, "rhadd", 0)                                                             \
    X(RINT, "rint", BUILTIN_LANE_WISE | BUILTIN_NARROWS)                             \
    X(ROOTN, "rootn", 0)                                                             \
    X(ROTATE, "rotate", BUILTIN_LANE_WISE)                                           \
    X(ROUND, "round", 0)                                                             \
    X(RSQRT, "rsqrt", BUILTIN_INEXACT_LANES | BUILTIN_SIMPLE)                        \
    X(SELECT, "select", 0)                                                           \
    X(SIGN, "sign", 0)                                                               \
    X(SIGNBIT, "signbit", 0)                                                         \
    X(SIN, "sin", BUILTIN_INEXACT_LANES)                                             \
    X(SINH, "sinh", BUILTIN_INEXACT_LANES)                                           \
    X(SINPI, "sinpi", BUILTIN_INEXACT_LANES)                                         \
    X(SMOOTHSTEP, "smoothstep", 0)                                                   \
    X(SQRT, "sqrt", BUILTIN_LANE_WISE | BUILTIN_SIMPLE | BUILTIN_NARROWS)            \
    X(STEP, "step", 0)                                                               \
    X(SUB_SAT, "sub_sat", 0)                                                         \
    X(TAN, "tan", BUILTIN_INEXACT_LANES)                                             \
    X(TANH, "tanh", BUILTIN_INEXACT_LANES)                                           \
    X(TANPI, "tanpi", BUILTIN_INEXACT_LANES)                                         \
    X(TGAMMA, "tgamma", 0)                                                           \
    X(TRUNC, "trunc", 0)                                                             \
    X(UPSAMPLE, "upsample", 0)                                                       \
    X(WRITE_MEM_FENCE, "write_mem_fence", BUILTIN_FENCES)                            \
    X(DOUBLE_BITS_MAX, "double_bits_max", BUILTIN_HELPER | BUILTIN_SIMPLE)           \
    X(DOUBLE_BITS_MIN, "double_bits_min", BUILTIN_HELPER | BUILTIN_SIMPLE)           \
    X(DOUBLE_BITS_ORDER, "double_bits_order", BUILTIN_HELPER | BUILTIN_SIMPLE)       \
    X(DOUBLE_BITS_TO_FLOAT, "double_bits_to_float", BUILTIN_HELPER | BUILTIN_SIMPLE) \
    X(DOUBLE_BITS_TO_LONG, "double_bits_to_long", BUILTIN_HELPER | BUILTIN_SIMPLE)   \
    X(DOUBLE_LOG10, "double_log10", BUILTIN_HELPER | BUILTIN_INEXACT_LANES)          \
    X(DOUBLE_MAX, "double_max", BUILTIN_HELPER | BUILTIN_LANE_WISE | BUILTIN_SIMPLE) \
    X(DOUBLE_MIN, "double_min", BUILTIN_HELPER | BUILTIN_LANE_WISE | BUILTIN_SIMPLE) \
    X(DOUBLE_OPAQUE, "double_opaque", BUILTIN_HELPER | BUILTIN_LANE_WISE)            \
    X(DOUBLE_POW, "double_pow", BUILTIN_HELPER | BUILTIN_INEXACT_LANES)              \
    X(DOUBLE_ROUND, "double_round", BUILTIN_HELPER | BUILTIN_LANE_WISE)              \
    X(DOUBLE_SOFT_NARROW, "double_soft_narrow", BUILTIN_HELPER)                      \
    X(FLOAT_INTEGER_FMA, "float_integer_fma", BUILTIN_HELPER)                        \
    X(FLOAT_LOG10, "float_log10", BUILTIN_HELPER | BUILTIN_INEXACT_LANES)            \
    X(FLOAT_MAX, "float_max", BUILTIN_HELPER | BUILTIN_LANE_WISE | BUILTIN_SIMPLE)   \
    X(FLOAT_MIN, "float_min", BUILTIN_HELPER | BUILTIN_LANE_WISE | BUILTIN_SIMPLE)   \
    X(FLOAT_NOT_SUBNORMAL, "float_not_subnormal", BUILTIN_HELPER)                    \
    X(FLOAT_OPAQUE, "float_opaque", BUILTIN_HELPER | BUILTIN_LANE_WISE)              \
    X(FLOAT_POW, "float_pow", BUILTIN_HELPER | BUILTIN_INEXACT_LANES)                \
    X(FLOAT_ROUND, "float_round", BUILTIN_HELPER | BUILTIN_LANE_WISE)                \
    X(FLOAT_SOFT_ADD, "float_soft_add", BUILTIN_HELPER)                              \
    X(FLOAT_SOFT_DIVIDE, "float_soft_divide", BUILTIN_HELPER)                        \
    X(FLOAT_SOFT_FMA, "float_soft_fma", BUILTIN_HELPER)                              \
    X(FLOAT_SOFT_FMOD, "float_soft_fmod", BUILTIN_HELPER)                            \
    X(FLOAT_SOFT_LDEXP, "float_soft_ldexp", BUILTIN_HELPER)                          \
    X(FLOAT_SOFT_MAX, "float_soft_max", BUILTIN_HELPER)                              \
    X(FLOAT_SOFT_MIN, "float_soft_min", BUILTIN_HELPER)                              \
    X(FLOAT_SOFT_MULTIPLY, "float_soft_multiply", BUILTIN_HELPER)                    \
    X(FLOAT_SOFT_NEXTAFTER, "float_soft_nextafter", BUILTIN_HELPER)                  \
    X(FLOAT_SOFT_ORDER, "float_soft_order", BUILTIN_HELPER)                          \
    X(FLOAT_SOFT_REMAINDER, "float_soft_remainder", BUILTIN_HELPER)                  \
    X(FLOAT_SOFT_SQRT, "float_soft_sqrt", BUILTIN_HELPER)                            \
    X(FLOAT_SOFT_SUBTRACT, "float_soft_subtract", BUILTIN_HELPER)                    \
    X(FLOAT_SOFT_WIDEN, "float_soft_widen", BUILTIN_HELPER)                          \
    X(FLOAT_TO_DOUBLE_BITS, "float_to_double_bits", BUILTIN_HELPER | BUILTIN_SIMPLE) \
    X(INT_DIVIDE_UNSIGNED, "int_divide_unsigned", BUILTIN_HELPER)                    \
    X(INT_NEGATE, "int_negate", BUILTIN_HELPER)                                      \
    X(INT_REMAINDER_UNSIGNED, "int_remainder_unsigned", BUILTIN_HELPER)              \
    X(INT_TO_LONG, "int_to_long", BUILTIN_HELPER)                                    \
    X(LONG_DIVIDE_UNSIGNED, "long_divide_unsigned", BUILTIN_HELPER)                  \
    X(LONG_MUL_HI_UNSIGNED, "long_mul_hi_unsigned", BUILTIN_HELPER)                  \
    X(LONG_NEGATE, "long_negate", BUILTIN_HELPER)                                    \
    X(LONG_REMAINDER_UNSIGNED, "long_remainder_unsigned", BUILTIN_HELPER)            \
    X(LONG_ROOT, "long_root", BUILTIN_HELPER | BUILTIN_SIMPLE)                       \
    X(LONG_SOFT_TO_FLOAT, "long_soft_to_float", BUILTIN_HELPER)                      \
    X(LONG_TO_DOUBLE_BITS, "long_to_double_bits", BUILTIN_HELPER | BUILTIN_SIMPLE)   \
    X(ANY_AMD, "amd_", BUILTIN_FAMILY)                                               \
    X(ANY_AS, "as_", BUILTIN_FAMILY)                                                 \
    X(ANY_BITFIELD, "bitfield_", BUILTIN_FAMILY)                                     \
    X(ANY_CONVERT, "convert_", BUILTIN_FAMILY)                                       \
    X(ANY_DOT, "dot_", BUILTIN_FAMILY)                                               \
    X(ANY_FAST, "fast_", BUILTIN_FAMILY)                                             \
    X(ANY_HALF, "half_", BUILTIN_FAMILY)                                             \
    X(ANY_NATIVE, "native_", BUILTIN_FAMILY)                                         \
    X(ANY_SUB_GROUP, "sub_group_", BUILTIN_FAMILY | BUILTIN_COLLECTIVE)              \
    X(ANY_WORK_GROUP, "work_group_", BUILTIN_FAMILY | BUILTIN_COLLECTIVE)

#define AS_BUILTIN(id, name, traits) BUILTIN_##id,
/* BUILTIN_ROUTINE has no row: it stands for any routine of the device library. */
enum builtin { BUILTINS(AS_BUILTIN) BUILTIN_ROW_COUNT, BUILTIN_ROUTINE };

/* What IR_BUILTIN or IR_FOREIGN calls: a row, a copy of one for a Java method, or a routine
 * (passes/routines.c). Two calls are only taken to be equal if they point to the same one. */
struct ir_builtin {
    enum builtin id;
    unsigned traits;
    const char *name;                  /* a C identifier */
    const char *descriptor;            /* of the Java method, which picks the overload; or NULL */
    const struct ir_function *routine; /* its code, which is in no program; or NULL */
};

extern const struct ir_builtin ir_builtins[BUILTIN_ROW_COUNT];

/* The row of a function or of its family. NULL for any other text. */
const struct ir_builtin *builtin_find(const char *name);

/* Whether the text names a function of OpenCL C that takes nothing but scalars. */
bool builtin_takes_scalars(const char *name);

#endif
