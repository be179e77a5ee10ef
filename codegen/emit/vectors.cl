// The helpers for vectors, as templates (see template.h) and otherwise like those of prelude.cl.
// R is a real type, I the integer of its size, and F what ends its literals. An array has the
// address space S and elements E, which load as a V; A tells its helpers from those of others.
// A mask is -1 in the active lanes, of which there is at least one, and 0 in the others.
// L and P are empty words that only exist with WORKAROUND_SCALAR_LARGE_ANGLES and
// WORKAROUND_SPLIT_DOUBLE_POW, so a helper that has one is left out otherwise. Of two helpers with
// one name, the first that is not left out counts.

static uint$N lane_numbers(void)
{
    return (uint$N)(${0x#;,});
}

static bool any_lane(int$N mask)
{
    return (${mask.s#; |}) < 0;
}

static bool every_lane(int$N mask)
{
    return !any_lane(~mask);
}

static int$N greater_of_pairs(int$N x)
{
    return max((int$N)(x.even, x.even), (int$N)(x.odd, x.odd));
}

// Idle lanes get the greatest of the active lanes' indices.
static int$N safe_indices(uint$N indices, int$N mask)
{
    int$N at = as_int$N(indices) & mask;
    return mask ? at : greater_of_pairs(greater_of_pairs(greater_of_pairs(greater_of_pairs(at))));
}

static $V pick_$A($Sconst $E *array, int$N at)
{
    return ($V)(${array[at.s#];,});
}

// Idle lanes repeat the store of an active one, which is quicker than a branch for each.
static void place_$A($S$E *array, uint$N at, $V vector, int$N mask)
{
    uint indices[$N];
    $E values[$N];
    vstore$N(at, 0, indices);
    vstore$N(convert_$E$N(vector), 0, values);
    int$N lane = safe_indices(lane_numbers(), mask);
    ${array[indices[lane.s#]] = values[lane.s#];,};
}

// PoCL splits vload and vstore into small pieces, which its compiler often fails to join again.
static $V load_all_$A($Sconst $E *array, int first)
{
    struct __attribute__((packed)) unaligned { $E$N values; };
    return convert_$V((($Sconst struct unaligned *)(array + first))->values);
}

static void store_all_$A($S$E *array, int first, $V vector)
{
    struct __attribute__((packed)) unaligned { $E$N values; };
    (($Sstruct unaligned *)(array + first))->values = convert_$E$N(vector);
}

// A compiler makes one masked load of the loop. Processors have none for narrow elements.
static $V load_$A($Sconst $E *array, int first, int$N mask)
{
    if (every_lane(mask))
        return load_all_$A(array, first);
    if (sizeof($E) < sizeof(int))
        return pick_$A(array, safe_indices(lane_numbers() + first, mask));
    int active[$N];
    $E values[$N];
    vstore$N(mask, 0, active);
    #pragma unroll 1
    for (int lane = 0; lane < $N; lane++)
        values[lane] = active[lane] ? array[(long)first + lane] : 0;
    return convert_$V(vload$N(0, values));
}

// A compiler makes one masked store of the loop.
static void store_$A($S$E *array, int first, $V vector, int$N mask)
{
    if (every_lane(mask)) {
        store_all_$A(array, first, vector);
    } else if (sizeof($E) < sizeof(int)) {
        place_$A(array, lane_numbers() + first, vector, mask);
    } else {
        int active[$N];
        $E values[$N];
        vstore$N(mask, 0, active);
        vstore$N(convert_$E$N(vector), 0, values);
        #pragma unroll 1
        for (int lane = 0; lane < $N; lane++) {
            if (active[lane])
                array[(long)first + lane] = values[lane];
        }
    }
}

// The step is a constant of up to 4, so four vectors cover the elements. None reads past the final
// element: the fourth starts at `last`, which is `shift` elements before its place in the span.
static $V load_spaced_$A($Sconst $E *array, int first, int step, int$N mask)
{
    if (!every_lane(mask))
        return pick_$A(array, safe_indices(lane_numbers() * step + first, mask));
    int last = ($N - 1) * (step - 1), shift = 3 * $N - last;
    union { $E$N vectors[4]; $E elements[4 * $N]; } span = {{
        convert_$E$N(load_all_$A(array, first)),
        convert_$E$N(load_all_$A(array, first + min($N, last))),
        convert_$E$N(load_all_$A(array, first + min(2 * $N, last))),
        convert_$E$N(load_all_$A(array, first + last))}};
    return ($V)(${span.elements[0x# * step + (0x# * step < last ? 0 : shift)];,});
}

// Indices often turn out to be consecutive, or all the same.
static $V gather_$A($Sconst $E *array, uint offset, uint$N indices, int$N mask)
{
    uint$N at = indices + offset;
    if (every_lane(indices == lane_numbers() + indices.s0) && every_lane(mask))
        return load_all_$A(array, offset + indices.s0);
    if (every_lane(indices == indices.s0))
        return ($V)array[(int)(offset + indices.s0)];
    return pick_$A(array, every_lane(mask) ? as_int$N(at) : safe_indices(at, mask));
}

static void scatter_$A($S$E *array, uint offset, uint$N indices, $V vector,
        int$N mask)
{
    if (every_lane(indices == lane_numbers() + indices.s0) && every_lane(mask))
        store_all_$A(array, offset + indices.s0, vector);
    else
        place_$A(array, indices + offset, vector, mask);
}

// Turns four rows of four elements into four columns. They must not overlap.
#define TRANSPOSE(type, from_0, from_1, from_2, from_3, to_0, to_1, to_2, to_3) { \
    type p = vload4(0, from_0), q = vload4(0, from_1); \
    type r = vload4(0, from_2), s = vload4(0, from_3); \
    type pq_low = (type)(p.x, q.x, p.y, q.y), pq_high = (type)(p.z, q.z, p.w, q.w); \
    type rs_low = (type)(r.x, s.x, r.y, s.y), rs_high = (type)(r.z, s.z, r.w, s.w); \
    vstore4((type)(pq_low.lo, rs_low.lo), 0, to_0); \
    vstore4((type)(pq_low.hi, rs_low.hi), 0, to_1); \
    vstore4((type)(pq_high.lo, rs_high.lo), 0, to_2); \
    vstore4((type)(pq_high.hi, rs_high.hi), 0, to_3); \
}

// A tile has each column's elements side by side, one for each lane. Each active lane's row starts
// at its own index and has its own count of elements.
static void read_rows_$A($E *tile, $Sconst $E *array, uint$N first, uint$N count, int$N mask)
{
    int firsts[$N], counts[$N];
    vstore$N(as_int$N(first) & mask, 0, firsts);
    vstore$N(as_int$N(count) & mask, 0, counts);
    #pragma unroll 1
    for (int lane = 0; lane < $N; lane += 4) {
        const int *at = firsts + lane, *ends = counts + lane;
        $Sconst $E *a = array + at[0], *b = array + at[1], *c = array + at[2], *d = array + at[3];
        int whole = min(min(ends[0], ends[1]), min(ends[2], ends[3])) & -4;
        $E *to = tile + lane;
        for (long k = 0; k < whole; k += 4, to += 4 * $N)
            TRANSPOSE($E4, a + k, b + k, c + k, d + k, to, to + $N, to + 2 * $N, to + 3 * $N)
        #pragma unroll 1
        for (int row = 0; row < 4; row++) {
            #pragma unroll 1
            for (int k = whole; k < ends[row]; k++)
                tile[k * $N + lane + row] = array[at[row] + k];
        }
    }
}

static void write_rows_$A(const $E *tile, $S$E *array, uint$N first, uint$N count, int$N mask)
{
    int firsts[$N], counts[$N];
    vstore$N(as_int$N(first) & mask, 0, firsts);
    vstore$N(as_int$N(count) & mask, 0, counts);
    #pragma unroll 1
    for (int lane = 0; lane < $N; lane += 4) {
        const int *at = firsts + lane, *ends = counts + lane;
        $S$E *a = array + at[0], *b = array + at[1], *c = array + at[2], *d = array + at[3];
        int whole = min(min(ends[0], ends[1]), min(ends[2], ends[3])) & -4;
        const $E *from = tile + lane;
        for (long k = 0; k < whole; k += 4, from += 4 * $N)
            TRANSPOSE($E4, from, from + $N, from + 2 * $N, from + 3 * $N,
                    a + k, b + k, c + k, d + k)
        #pragma unroll 1
        for (int row = 0; row < 4; row++) {
            #pragma unroll 1
            for (int k = whole; k < ends[row]; k++)
                array[at[row] + k] = tile[k * $N + lane + row];
        }
    }
}

static void mark_rows_$A($S$E *marks, uint$N first, uint$N count, int$N mask)
{
    int firsts[$N], counts[$N];
    vstore$N(as_int$N(first), 0, firsts);
    vstore$N(as_int$N(count) & mask, 0, counts);
    #pragma unroll 1
    for (int lane = 0; lane < $N; lane++) {
        for (long k = 0; k < counts[lane]; k++)
            marks[firsts[lane] + k] = 1;
    }
}

// No CPU divides vectors of ints, but a double holds the quotient closely enough. Where the divisor
// is 0 the lane is idle.
static uint$N uint$N_divide(uint$N x, uint$N y)
{
    int$N special = y + 1 < 2;
    double$N divisor = convert_double$N(special ? (int$N)1 : as_int$N(y));
    uint$N quotient = as_uint$N(convert_int$N(convert_double$N(as_int$N(x)) / divisor));
    return special ? -x : quotient;
}

static uint$N uint$N_remainder(uint$N x, uint$N y)
{
    return x - uint$N_divide(x, y) * y;
}

// The same numbers, since no pass is negative; but no compiler can tell.
static $R$N $R$N_opaque($R$N x, uint$N pass)
{
    return as_$R$N(as_$I$N(x) ^ ((int)pass.s0 >> 31));
}

static uint$N $R$N_to_int($R$N x)
{
    $I$N inside = fabs(x) < 0x1p31$F;
    int$N beyond = convert_int$N(x > 0 ? ($I$N)INT_MAX : x < 0 ? ($I$N)INT_MIN : ($I$N)0);
    return as_uint$N(convert_int$N(inside) ? convert_int$N(inside ? x : ($R$N)0) : beyond);
}

static ulong$N $R$N_to_long($R$N x)
{
    $I$N inside = fabs(x) < 0x1p63$F;
    long$N sign = convert_long$N(x > 0 ? ($I$N)1 : x < 0 ? ($I$N)-1 : ($I$N)0);
    long$N beyond = sign > 0 ? (long$N)LONG_MAX : sign & LONG_MIN;
    return as_ulong$N(convert_long$N(inside) ? convert_long$N(inside ? x : ($R$N)0) : beyond);
}

// NaN wins, and -0 is less than 0.
static $R$N $R$N_min($R$N x, $R$N y)
{
    return x < y ? x : y < x ? y : as_$R$N(as_$I$N(x) | as_$I$N(y));
}

// NaN wins, and 0 is greater than -0.
static $R$N $R$N_max($R$N x, $R$N y)
{
    return x == y ? as_$R$N(as_$I$N(x) & as_$I$N(y)) : x > y || x != x ? x : y;
}

// Ties go up.
static u$I$N $R$N_round($R$N x)
{
    $R$N below = floor(x);
    return $R$N_to_$I(x - below >= 0.5$F ? below + 1 : below);
}

// Computes a function of x and y anew, one lane at a time, where the mask says so.
#define REDO_LANES(type, result, mask, x, y, function) \
    if (any_lane(convert_int$N(mask))) { \
        int active[$N]; \
        type xs[$N], ys[$N], results[$N]; \
        vstore$N(convert_int$N(mask), 0, active); \
        vstore$N(x, 0, xs); \
        vstore$N(y, 0, ys); \
        vstore$N(result, 0, results); \
        for (int lane = 0; lane < $N; lane++) \
            results[lane] = active[lane] ? function : results[lane]; \
        result = vload$N(0, results); \
    }

// With AVX-512, PoCL's pow is wrong for more than four doubles at once.
$Pstatic $R$N $R$N_driver_pow($R$N x, $R$N y)
{
    if (sizeof($R) < 8 || $N <= 4)
        return pow(x, y);
    $R xs[$N], ys[$N];
    vstore$N(x, 0, xs);
    vstore$N(y, 0, ys);
    for (int four = 0; four < $N / 4; four++)
        vstore4(pow(vload4(four, xs), vload4(four, ys)), four, xs);
    return vload$N(0, xs);
}

static $R$N $R$N_driver_pow($R$N x, $R$N y)
{
    return pow(x, y);
}

// The cases for which Java promises more than C are left to the scalar function.
static $R$N $R$N_pow($R$N x, $R$N y)
{
    if (every_lane(convert_int$N(y == 2)))
        return x * x;
    $I$N exact = y == 1 || y == 2 || !isfinite(y) || (y == rint(y) && x == rint(x));
    $R$N power = $R$N_driver_pow(x, y);
    REDO_LANES($R, power, exact, x, y, $R_pow(xs[lane], ys[lane]))
    return power;
}

// Exact at the powers of ten.
static $R$N $R$N_log10($R$N x)
{
    $R$N estimate = log10(x);
    $I$N near = fabs(estimate - rint(estimate)) < 1e-5$F;
    REDO_LANES($R, estimate, near, x, x, $R_log10(xs[lane]))
    return estimate;
}

// With one large angle in a vector, PoCL gets the small ones wrong.
#define TURN(type, whole, x, function) \
    whole##$N large = !(fabs(x) < 0x1p20f); \
    type##$N result = function(large ? (type##$N)0 : x); \
    REDO_LANES(type, result, large, x, x, function(xs[lane])) \
    return result

$Lstatic $R$N $R$N_sin($R$N x)
{
    TURN($R, $I, x, sin);
}

$Lstatic $R$N $R$N_cos($R$N x)
{
    TURN($R, $I, x, cos);
}

$Lstatic $R$N $R$N_tan($R$N x)
{
    TURN($R, $I, x, tan);
}
