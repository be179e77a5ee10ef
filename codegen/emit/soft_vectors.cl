// The helpers of soft_floats.cl and double_bits.cl on vectors, a lane at a time. These are templates
// like those of vectors.cl.

static float$N float$N_soft_add(float$N x, float$N y)
{
    return (float$N)(${float_soft_add(x.s#, y.s#);,});
}

static float$N float$N_soft_subtract(float$N x, float$N y)
{
    return (float$N)(${float_soft_subtract(x.s#, y.s#);,});
}

static float$N float$N_soft_multiply(float$N x, float$N y)
{
    return (float$N)(${float_soft_multiply(x.s#, y.s#);,});
}

static float$N float$N_soft_divide(float$N x, float$N y)
{
    return (float$N)(${float_soft_divide(x.s#, y.s#);,});
}

static float$N float$N_soft_fmod(float$N x, float$N y)
{
    return (float$N)(${float_soft_fmod(x.s#, y.s#);,});
}

static float$N float$N_soft_remainder(float$N x, float$N y)
{
    return (float$N)(${float_soft_remainder(x.s#, y.s#);,});
}

static float$N float$N_soft_order(float$N x, float$N y)
{
    return (float$N)(${float_soft_order(x.s#, y.s#);,});
}

static float$N float$N_soft_min(float$N x, float$N y)
{
    return (float$N)(${float_soft_min(x.s#, y.s#);,});
}

static float$N float$N_soft_max(float$N x, float$N y)
{
    return (float$N)(${float_soft_max(x.s#, y.s#);,});
}

static float$N float$N_soft_nextafter(float$N x, float$N y)
{
    return (float$N)(${float_soft_nextafter(x.s#, y.s#);,});
}

static float$N float$N_soft_sqrt(float$N x)
{
    return (float$N)(${float_soft_sqrt(x.s#);,});
}

static float$N float$N_not_subnormal(float$N x)
{
    return (float$N)(${float_not_subnormal(x.s#);,});
}

static float$N float$N_soft_fma(float$N x, float$N y, float$N z)
{
    return (float$N)(${float_soft_fma(x.s#, y.s#, z.s#);,});
}

static float$N float$N_integer_fma(float$N x, float$N y, float$N z)
{
    return (float$N)(${float_integer_fma(x.s#, y.s#, z.s#);,});
}

static double$N float$N_soft_widen(float$N x)
{
    return (double$N)(${float_soft_widen(x.s#);,});
}

static float$N double$N_soft_narrow(double$N x)
{
    return (float$N)(${double_soft_narrow(x.s#);,});
}

static float$N ulong$N_soft_to_float(ulong$N x)
{
    return (float$N)(${long_soft_to_float(x.s#);,});
}
