/* The table of corners. Each expects what the JVM gives. */
#include "runtime/opencl/corners.h"

#include "support/vec.h"

enum {
    NO_REMEDY = 0,
    GUARD = WORKAROUND_GUARD_FLOATS,
    DIVISION = WORKAROUND_CORRECT_DIVISION,
    FUNCTIONS = WORKAROUND_OWN_FLOAT_FUNCTIONS,
    DOUBLE = WORKAROUND_AVOID_DOUBLE,
};

const struct corner corners[] = {
    /* ---- Integers, memory and control ---- */
    {"shifts by large distances", NO_REMEDY, 0xfffffffc00000002,
     "r = (L(-1) << I(98)) + (I(1) << I(33));"},
    {"the division of integers", NO_REMEDY, 0xf5555555ffffffff,
     "r = L(-0x20000000) * 0x100000000 / I(3) & -0x100000000 | (uint)(I(-7) % I(3));"},
    {"the upper half of a product", NO_REMEDY, 0x121fa00ad77d742,
     "r = mul_hi(L(0x123456789abcdef0), L(0x0fedcba987654321));"},
    {"the counting of bits", NO_REMEDY, 0x402009,
     "r = clz(L(0)) << 16 | clz(I(0)) << 8 | popcount(L(0x1000000ff));"},
    {"private arrays of bytes", NO_REMEDY, (uint64_t)-12288,
     "char a[8]; for (int i = 0; i < 8; i++) a[i] = I(125) + i; r = a[I(3)] * 96;"},
    {"long loops", NO_REMEDY, 0,
     "uint h = 1, n = id == 0 ? I(70000) : 0; for (uint i = 0; i < n; i++) h = h * I(69069) + i;"
     "r = id == 0 ? h - 0x89f3389 : 0;"},
    {"barriers", NO_REMEDY, 1,
     "shared[id] = id + I(2); barrier(CLK_LOCAL_MEM_FENCE);"
     "r = shared[size - 1 - id] + id - size; barrier(CLK_LOCAL_MEM_FENCE);"},
    {"atomics", NO_REMEDY, 1,
     "int old = 0, seen; while ((seen = atomic_cmpxchg(counter, old, old + 1)) != old) old = seen;"
     "atomic_add(counter, 2); barrier(CLK_GLOBAL_MEM_FENCE); r = atomic_or(counter, 0) == 3 * "
     "size;"},
    {"integers that wrap", WORKAROUND_HIDE_WRAPPING, 3,
     "int x = I(INT_MIN); r = (x < 0 ? (int)-(uint)x : x) < 0 | ((long)(int)(x - 1u) > 0) << 1;"},
    /* ---- Floats ---- */
    {"the rounding of floats", NO_REMEDY, 0x3f8000023f801002,
     "r = upsample(as_uint(F(0x3f800001) + F(0x33800000)), as_uint(F(0x3f800801) * "
     "F(0x3f800800)));"},
    {"conversions of int to float", NO_REMEDY, 0x4b800002, "r = as_uint((float)I(0x1000003));"},
    {"comparisons with NaN", NO_REMEDY, 3,
     "float x = F(0x7fc00000); r = x != x | !(x < F(0)) << 1 | (x >= F(0)) << 2;"},
    {"the rounding to whole numbers", NO_REMEDY, 0x4000000080000000,
     "r = upsample(as_uint(rint(F(0x40200000))), as_uint(ceil(F(0xbf000000))));"},
    {"subnormal floats", GUARD, 0x800000500400000,
     "r = upsample(as_uint(F(2) + F(3)) | (F(1) > 0) << 27, as_uint(F(0x800000) * "
     "F(0x3f000000)));"},
    {"signed zeros and NaNs of floats", GUARD, 0,
     "r = as_uint(0.0f - F(0)) | as_uint(F(0x80000000) + 0.0f) | !isnan(F(0x7f800000) * 0.0f);"},
    {"the order of operations on floats", GUARD, 0x3a000000,
     "float x = F(0x3f800800); r = upsample(as_uint(x + 1e8f - 1e8f), as_uint(x * x - 1));"},
    {"quotients and roots of floats", DIVISION, 0x255f9147d78211dd,
     "for (int i = 0; i < 256; i++) { float x = F(0x3f800001 + i * 65521);"
     "r = r * 31 + as_uint(x / F(0x3fc00003 + i * 4099)) + as_uint(x / 7) + as_uint(sqrt(x)); }"},
    {"conversions of long to float", FUNCTIONS, 0x5e800001,
     "r = as_uint((float)L(0x4000004000000001));"},
    {"fma of floats", FUNCTIONS, 0x3a0004003f801001,
     "float x = F(0x3f800800); r = upsample(as_uint(fma(x, x, -1.0f)), as_uint(fma(x, x, "
     "0x1p-80f)));"},
    {"remainders of floats", FUNCTIONS, 0x3dccccc2b3b00000,
     "float x = F(0x40b00000), y = F(0x3dcccccd);"
     "r = upsample(as_uint(fmod(x, y)), as_uint(remainder(x, y)));"},
    {"the scaling of floats", FUNCTIONS, 0x7f0000003f7fffff,
     "r = upsample(as_uint(ldexp(F(0x800000), I(253))), as_uint(nextafter(F(0x3f800000), F(0))));"},
    /* ---- Doubles ---- */
    {"subnormal doubles", DOUBLE, 0x8000000000005, "r = as_ulong(D(2) + D(3) + D(1L << 52) / 2);"},
    {"signed zeros and NaNs of doubles", DOUBLE, 0,
     "r = as_ulong(0.0 - D(0)) | as_ulong(D(1UL << 63) + 0.0) | !isnan(D(0x7ffL << 52) * 0.0);"},
    {"the order of operations on doubles", DOUBLE, 0x3e50000000000000,
     "double x = D(0x3ff0000002000000); r = as_ulong(x * x - 1) + as_ulong(x + 1e18 - 1e18);"},
    {"the rounding of a double to a float", DOUBLE, 0x3fb99999a0000000,
     "r = as_ulong((double)(float)D(0x3fb999999999999a));"},
    {"quotients and roots of doubles", DOUBLE, 0x14b9cb6b61e72e71,
     "for (long i = 0; i < 256; i++) { double x = D(0x3ff0000000000001 + i * 0x1f3d5b79a2c1);"
     "r = r * 31 + as_ulong(3 / x) + as_ulong(x / 7) + as_ulong(sqrt(x)); }"},
    {"fma of doubles", DOUBLE, 0x3e50000001000000,
     "double x = D(0x3ff0000002000000); r = as_ulong(fma(x, x, -1.0));"},
    {"remainders of doubles", DOUBLE, 0x3fb9999999999984,
     "r = as_ulong(fmod(D(0x4016000000000000), D(0x3fb999999999999a)));"},
};

const size_t corner_count = COUNT_OF(corners);

_Static_assert(COUNT_OF(corners) <= 64, "a verdict has a bit for each corner");
