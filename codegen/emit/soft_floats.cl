// Java's arithmetic on floats, for devices whose own is not (see passes/soft_floats.c). These are
// like the helpers of prelude.cl. Of the device's floats they ask only that a sum or product of
// normal numbers is rounded to the nearest if it is normal, and that a quotient or a root is close.

// The bits without the sign, which are in the order of the magnitudes.
static int magnitude_bits(float x)
{
    return as_int(x) & INT_MAX;
}

#define INFINITY_BITS (0x7f800000)

static bool is_finite_nonzero(float x)
{
    return (uint)magnitude_bits(x) - 1 < INFINITY_BITS - 1;
}

static bool is_subnormal(float x)
{
    return (uint)magnitude_bits(x) - 1 < 0x7fffff;
}

static int leading_zeros_of(float x)
{
    return max(clz(magnitude_bits(x)) - 8, 0);
}

// From 2^23 up to 2^24, even if the number is subnormal.
static int significand_of(float x)
{
    return (magnitude_bits(x) << leading_zeros_of(x) & 0x7fffff) | 0x800000;
}

// The power of two by which the significand is multiplied.
static int exponent_of(float x)
{
    return max(magnitude_bits(x) >> 23, 1) - leading_zeros_of(x) - 150;
}

// Rounds significand * 2^exponent to the nearest, ties to even. Only the top bit of `sign` counts.
static float nearest_float(int sign, long significand, int exponent)
{
    int zeros = (int)clz(significand);
    int top = 63 - zeros + exponent;
    int dropped = 39 + max(-126 - top, 0);
    ulong aligned = (ulong)significand << (zeros - 1);
    uint kept = (uint)(aligned >> dropped);
    kept += (aligned << (64 - dropped) | (kept & 1)) > 0x8000000000000000;
    uint bits = ((uint)max(top + 126, 0) << 23) + kept;
    bits = significand == 0 || dropped > 63 ? 0 : top > 127 ? INFINITY_BITS : bits;
    return as_float(bits | (sign & INT_MIN));
}

static float long_soft_to_float(long x)
{
    int halves = abs(x) >> 62 != 0;
    return nearest_float(x < 0 ? -1 : 0, (long)(abs(x) >> halves) | (x & halves), halves);
}

// x * 2^64, which is never subnormal.
static float enlarged(float x)
{
    float small = as_float(as_int(magnitude_bits(x) * 0x1p-85f) | (as_int(x) & INT_MIN));
    return magnitude_bits(x) < 0x800000 ? small : x * 0x1p64f;
}

// Unless they cancel, both terms are below 2^-74.
static float tiny_sum(float x, float y)
{
    if ((as_int(x) ^ as_int(y)) == INT_MIN)
        return as_float(magnitude_bits(x) < INFINITY_BITS ? 0 : 0x7fc00000);
    if (magnitude_bits(x) == 0 || magnitude_bits(y) == 0)
        return magnitude_bits(x) == 0 ? y : x;
    float sum = enlarged(x) + enlarged(y);
    if (fabs(sum) >= 0x1p-62f)
        return sum * 0x1p-64f;
    return as_float((int)(fabs(sum) * 0x1p85f) | (as_int(sum) & INT_MIN));
}

// A subnormal term cannot change a sum of 2^-100 or more.
static float float_soft_add(float x, float y)
{
    float sum = x + y;
    return magnitude_bits(sum) >= 0x0d800000 ? sum : tiny_sum(x, y);
}

static float float_soft_subtract(float x, float y)
{
    return float_soft_add(x, as_float(as_int(y) ^ INT_MIN));
}

// One factor is zero, infinite or NaN.
static float special_product(float x, float y)
{
    int least = min(magnitude_bits(x), magnitude_bits(y));
    int most = max(magnitude_bits(x), magnitude_bits(y));
    int bits = most < INFINITY_BITS ? 0 : least == 0 ? 0x7fc00000 : most;
    return as_float(bits | ((as_int(x) ^ as_int(y)) & INT_MIN));
}

// A subnormal factor that is taken for zero makes the product zero or NaN.
static float float_soft_multiply(float x, float y)
{
    float product = x * y;
    if (magnitude_bits(product) > 0x800000 && magnitude_bits(product) <= INFINITY_BITS)
        return product;
    if (!is_finite_nonzero(x) || !is_finite_nonzero(y))
        return special_product(x, y);
    return nearest_float(as_int(x) ^ as_int(y), (long)significand_of(x) * significand_of(y),
            exponent_of(x) + exponent_of(y));
}

// The device's quotient is an estimate, which the remainder corrects.
static float float_soft_divide(float x, float y)
{
    int sign = (as_int(x) ^ as_int(y)) & INT_MIN;
    if (!is_finite_nonzero(x) || !is_finite_nonzero(y)) {
        int above = magnitude_bits(x), below = magnitude_bits(y);
        bool is_nan = above == below || max(above, below) > INFINITY_BITS;
        return as_float(is_nan ? 0x7fc00000 : above > below ? sign | INFINITY_BITS : sign);
    }
    int dividend = significand_of(x), divisor = significand_of(y);
    float reciprocal = 1 / (float)divisor;
    int quotient = (int)(dividend * 0x1p25f * reciprocal);
    int rest = (int)(((uint)dividend << 25) - (uint)quotient * divisor);
    int step = (int)rint(rest * reciprocal);
    rest -= step * divisor;
    // Twice the quotient, made odd if there is a remainder.
    return nearest_float(sign, 2 * (quotient + step) + (rest > 0) - (rest < 0),
            exponent_of(x) - exponent_of(y) - 26);
}

// Likewise for the device's root.
static float float_soft_sqrt(float x)
{
    if (as_int(x) <= 0 || as_int(x) >= INFINITY_BITS)
        return as_uint(x) > 0x80000000 ? as_float(0x7fc00000) : x;
    int odd = exponent_of(x) & 1;
    int square = significand_of(x) << odd;
    int root = (int)(sqrt((float)square) * 0x1p13f);
    root += (int)rint((((long)square << 26) - (long)root * root) * 0.5f / root);
    long rest = ((long)square << 26) - (long)root * root;
    return nearest_float(0, 2 * root + (rest > 0) - (rest < 0), ((exponent_of(x) - odd) >> 1) - 14);
}

// A term with its sign, divided by 2^distance. Its lowest bit is set if any bits are lost.
static long aligned_term(int sign, long term, int distance)
{
    long kept = term >> min(distance, 63);
    kept |= kept << min(distance, 63) != term;
    return sign < 0 ? -kept : kept;
}

static float float_integer_fma(float x, float y, float z)
{
    if (!is_finite_nonzero(x) || !is_finite_nonzero(y))
        return float_soft_add(special_product(x, y), z);
    if (magnitude_bits(z) >= INFINITY_BITS)
        return z;
    bool adds = magnitude_bits(z) != 0;
    long product = (long)significand_of(x) * significand_of(y) << 13;
    long addend = adds ? (long)significand_of(z) << 37 : 0;
    int of_product = exponent_of(x) + exponent_of(y) - 13;
    int of_addend = adds ? exponent_of(z) - 37 : of_product;
    int exponent = max(of_product, of_addend);
    long sum = aligned_term(as_int(x) ^ as_int(y), product, exponent - of_product) +
            aligned_term(as_int(z), addend, exponent - of_addend);
    return nearest_float(sum < 0 ? -1 : 0, (long)abs(sum), exponent);
}

// Even a subnormal addend can break a tie.
static float float_soft_fma(float x, float y, float z)
{
    float result = fma(x, y, z);
    bool is_sure = magnitude_bits(result) > 0x800000 && magnitude_bits(result) < INFINITY_BITS &&
            !is_subnormal(x) && !is_subnormal(y) && !is_subnormal(z);
    return is_sure ? result : float_integer_fma(x, y, z);
}

// What is left of x by the quotient that is rounded towards zero, or else to the nearest.
static float rest_of_division(float x, float y, bool to_nearest)
{
    if (magnitude_bits(x) >= INFINITY_BITS || magnitude_bits(y) == 0 ||
            magnitude_bits(y) > INFINITY_BITS)
        return as_float(0x7fc00000);
    int unit = exponent_of(y) - 1;
    if (magnitude_bits(x) == 0 || magnitude_bits(y) == INFINITY_BITS || exponent_of(x) < unit)
        return x;
    long divisor = 2 * significand_of(y);
    long rest = significand_of(x);
    for (int shift = exponent_of(x) - unit; shift > 0; shift -= 36)
        rest = (rest << min(shift, 36)) % (2 * divisor);
    bool is_odd = rest >= divisor;
    rest -= is_odd ? divisor : 0;
    bool goes_up = to_nearest && 2 * rest + is_odd > divisor;
    return nearest_float(goes_up ? ~as_int(x) : as_int(x), goes_up ? divisor - rest : rest, unit);
}

static float float_soft_fmod(float x, float y)
{
    return rest_of_division(x, y, false);
}

static float float_soft_remainder(float x, float y)
{
    return rest_of_division(x, y, true);
}

static float float_soft_ldexp(float x, int exponent)
{
    if (!is_finite_nonzero(x))
        return x;
    return nearest_float(as_int(x), significand_of(x), exponent_of(x) + clamp(exponent, -512, 512));
}

// A normal number or zero, which compares with zero as x does with y.
static float float_soft_order(float x, float y)
{
    int left = as_int(x) < 0 ? -magnitude_bits(x) : as_int(x);
    int right = as_int(y) < 0 ? -magnitude_bits(y) : as_int(y);
    if (max(magnitude_bits(x), magnitude_bits(y)) > INFINITY_BITS)
        return as_float(0x7fc00000);
    return left < right ? -1.0f : left > right ? 1.0f : 0.0f;
}

static float float_soft_min(float x, float y)
{
    float order = float_soft_order(x, y);
    return order < 0 ? x : order > 0 ? y : as_float(as_int(x) | as_int(y));
}

static float float_soft_max(float x, float y)
{
    float order = float_soft_order(x, y);
    if (order == 0)
        return as_float(as_int(x) & as_int(y));
    return order > 0 || magnitude_bits(x) > INFINITY_BITS ? x : y;
}

static float float_soft_nextafter(float x, float y)
{
    float order = float_soft_order(x, y);
    if (!(order < 0 || order > 0))
        return order == 0 ? y : order;
    if (magnitude_bits(x) == 0)
        return as_float((as_int(y) & INT_MIN) | 1);
    return as_float(as_int(x) + ((order < 0) == (as_int(x) >= 0) ? 1 : -1));
}

// A subnormal number becomes a normal one with the same floor and ceiling.
static float float_not_subnormal(float x)
{
    return as_float(as_int(x) | (is_subnormal(x) ? 0x800000 : 0));
}
