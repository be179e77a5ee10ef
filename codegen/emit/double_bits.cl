// Conversions and comparisons of doubles that are held as their bits (see doubles/forms.h). These
// are like the helpers of prelude.cl, and use those of soft_floats.cl.

#define DOUBLE_INFINITY_BITS (0x7ff0000000000000)

static long float_to_double_bits(float x)
{
    long bits = ((long)(exponent_of(x) + 1045) << 52) + ((long)significand_of(x) << 29);
    if (magnitude_bits(x) >= INFINITY_BITS) {
        long quiet = magnitude_bits(x) > INFINITY_BITS ? 1L << 51 : 0;
        bits = DOUBLE_INFINITY_BITS | quiet | (long)magnitude_bits(x) << 29;
    }
    return (magnitude_bits(x) == 0 ? 0 : bits) | (as_int(x) < 0 ? LONG_MIN : 0);
}

// The double nearest to x, times 2^scale. The product must be normal or zero.
static long long_to_double_bits(long x, int scale)
{
    int zeros = (int)clz(abs(x));
    ulong aligned = abs(x) << zeros;
    long kept = (long)(aligned >> 11);
    kept += (aligned & 0x7ff) + (kept & 1) > 0x400;
    return x == 0 ? 0 : (((long)(1085 - zeros + scale) << 52) + kept) | (x & LONG_MIN);
}

// The significand of a normal double, from 2^52 up to 2^53.
static long double_bits_significand(long bits)
{
    return (bits & 0xfffffffffffff) | 1L << 52;
}

static float double_bits_to_float(long bits)
{
    int sign = bits < 0 ? INT_MIN : 0;
    if ((bits & LONG_MAX) > DOUBLE_INFINITY_BITS)
        return as_float(sign | 0x7fc00000 | (int)(bits >> 29 & 0x3fffff));
    return nearest_float(sign, double_bits_significand(bits), (int)(bits >> 52 & 0x7ff) - 1075);
}

static long double_bits_to_long(long bits)
{
    int exponent = (int)(bits >> 52 & 0x7ff) - 1023;
    if (exponent < 0 || (bits & LONG_MAX) > DOUBLE_INFINITY_BITS)
        return 0;
    if (exponent >= 63)
        return bits < 0 ? LONG_MIN : LONG_MAX;
    long whole = double_bits_significand(bits) << 10 >> (62 - exponent);
    return bits < 0 ? -whole : whole;
}

// The square root, rounded down; or 0 if there is none. Each of Newton's steps ends no lower than
// that, and two end at most one higher.
static long long_root(long square)
{
    if (square <= 0)
        return 0;
    ulong root = (ulong)sqrt((float)square) + 1;
    root = (root + square / root) / 2;
    root = (root + square / root) / 2;
    return root - (root * root > square);
}

// A float that compares with zero as x does with y.
static float double_bits_order(long x, long y)
{
    if (max(x & LONG_MAX, y & LONG_MAX) > DOUBLE_INFINITY_BITS)
        return as_float(0x7fc00000);
    long left = x < 0 ? -(x & LONG_MAX) : x;
    long right = y < 0 ? -(y & LONG_MAX) : y;
    return left < right ? -1.0f : left > right ? 1.0f : 0.0f;
}

static long double_bits_min(long x, long y)
{
    float order = double_bits_order(x, y);
    return order < 0 ? x : order > 0 ? y : x | y;
}

static long double_bits_max(long x, long y)
{
    float order = double_bits_order(x, y);
    return order == 0 ? x & y : order > 0 || (x & LONG_MAX) > DOUBLE_INFINITY_BITS ? x : y;
}

// These two are for a device that has doubles, but takes subnormal floats for zero.
static double float_soft_widen(float x)
{
    return is_subnormal(x) ? as_double(float_to_double_bits(x)) : (double)x;
}

static float double_soft_narrow(double x)
{
    float narrow = (float)x;
    return magnitude_bits(narrow) > 0x800000 ? narrow : double_bits_to_float(as_long(x));
}
