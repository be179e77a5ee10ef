/* The ways in which generated code can avoid the faults of OpenCL drivers. The compiler knows no
 * drivers: whoever asks for a variant says which of these its driver needs. */
#ifndef CODEGEN_TYPES_WORKAROUNDS_H
#define CODEGEN_TYPES_WORKAROUNDS_H

#include <stdint.h>

enum workaround {
    /* The driver miscompiles a barrier that is under a condition, so such a kernel runs in rounds
     * (passes/rounds.c). */
    WORKAROUND_UNCONDITIONAL_BARRIERS = 1 << 0,
    /* The driver may leave a loop early if its only barrier comes last, so each round begins with
     * a barrier (passes/rounds.c). */
    WORKAROUND_BARRIER_BEFORE_ROUND = 1 << 1,
    /* The driver crashes as it vectorises a kernel that runs in rounds, so an attribute tells it
     * not to (emit/emit.c). */
    WORKAROUND_UNVECTORISED_ROUNDS = 1 << 2,
    /* The driver assumes that integers do not wrap, even unsigned ones, so the arithmetic that it
     * would get wrong goes through helpers (passes/wrapping.c). Vectors are left alone. */
    WORKAROUND_HIDE_WRAPPING = 1 << 3,
    /* The driver assumes that the negation of a vector does not wrap, so a negation is a
     * subtraction from a zero that it cannot see (passes/wrapping.c). */
    WORKAROUND_HIDE_NEGATION = 1 << 4,
    /* The driver miscompiles a maths function of a constant NaN or infinity, so it is kept from
     * seeing that an argument is constant (passes/opaque.c). */
    WORKAROUND_HIDE_MATHS_ARGUMENTS = 1 << 5,
    /* The driver inlines until a build takes minutes, so large functions are `noinline` and take
     * the work-item's ids as parameters (passes/detach.c). */
    WORKAROUND_NOINLINE_LARGE_FUNCTIONS = 1 << 6,
    /* The driver gets `fmod` and `remainder` of vectors wrong, or never returns from them, so they
     * are computed lane by lane (lanes/operations.c). */
    WORKAROUND_SCALAR_REMAINDERS = 1 << 7,
    /* The driver gets `sin`, `cos` and `tan` of a vector wrong if one lane is large, so large lanes
     * are computed apart (emit/vectors.cl). */
    WORKAROUND_SCALAR_LARGE_ANGLES = 1 << 8,
    /* The driver gets `pow` of eight doubles wrong, so it is given four at a time
     * (emit/vectors.cl). */
    WORKAROUND_SPLIT_DOUBLE_POW = 1 << 9,
    /* The driver's compiler gives a `goto` out of a scope with variables a path that is never
     * taken, which may pass by a barrier and so make it conditional. So a function with a barrier
     * declares all its variables at its top (emit/declare.c). */
    WORKAROUND_ONE_SCOPE_WITH_BARRIERS = 1 << 10,
    /* The driver gives each group its own copy of a kernel's local arrays only where the kernel
     * itself names them. A function that is handed one is therefore not `static`, which would let
     * the optimiser put the array's address into it (emit/emit.c). */
    WORKAROUND_EXPORT_USERS_OF_LOCALS = 1 << 11,
    /* As WORKAROUND_NOINLINE_LARGE_FUNCTIONS, but only in a kernel that inlining would make huge,
     * since the device pays more for a call (variant.c). */
    WORKAROUND_NOINLINE_IN_HUGE_KERNELS = 1 << 12,
    /* The device takes subnormal floats for zero, or its compiler takes liberties with zeros and
     * NaNs. So each result that could show it is computed again in integers (passes/soft_floats.c).
     * This includes the next, and of the one after it what a subnormal number could upset. */
    WORKAROUND_GUARD_FLOATS = 1 << 13,
    /* The device's quotients and square roots of floats are only close, so they are corrected
     * (passes/soft_floats.c). */
    WORKAROUND_CORRECT_DIVISION = 1 << 14,
    /* The driver's `fma`, `fmod` or another exact function of floats is not, or it rounds a long
     * twice to make a float. So those are computed in integers (passes/soft_floats.c). */
    WORKAROUND_OWN_FLOAT_FUNCTIONS = 1 << 15,
    /* The driver loses the value of a variable whose address a call has taken, so no function
     * gives its results that way (passes/results.c). */
    WORKAROUND_RESULTS_IN_ARRAYS = 1 << 16,
    /* The driver forgets NaN when it compares an absolute value with a constant, so signs of floats
     * are set with masks (passes/soft_floats.c). */
    WORKAROUND_MASK_FLOAT_SIGNS = 1 << 17,
    /* The driver merges the loads of two branches, and takes the result to be read-only if either
     * array is. So an array that could share a load with a written one is not `restrict`
     * (emit/interface.c). */
    WORKAROUND_UNRESTRICT_BESIDE_UPDATES = 1 << 18,

    /* Those that fast maths does without. */
    WORKAROUNDS_FOR_EXACT_FLOATS = WORKAROUND_GUARD_FLOATS | WORKAROUND_CORRECT_DIVISION,

    /* Those that only change maths functions of vectors, which a variant without lanes or
     * `maths_lanes` never calls. */
    WORKAROUNDS_FOR_VECTOR_MATHS =
        WORKAROUND_SCALAR_REMAINDERS | WORKAROUND_SCALAR_LARGE_ANGLES | WORKAROUND_SPLIT_DOUBLE_POW,
};

/* Any members of enum workaround, joined by `|`. The compiler ignores the bits from 1 << 19 up,
 * which the runtime has for work-arounds of its own. */
typedef uint32_t workaround_set;

#endif
