// Where OpenCL C differs from Java. A program gets only the definitions that it uses.
// Each is one paragraph, and comes after those that it needs.

// The exception on its way up the calls, if the code is not 0.
struct exception {
    int code;
    long first, second;
};

static int set_pending(struct exception *pending, int code, long first, long second)
{
    pending->code = code;
    pending->first = first;
    pending->second = second;
    return 0;
}

#define THROW(code, first, second) \
    do { set_pending(pending, code, first, second); return; } while (0)

// The layout that the host reads.
struct fault_details {
    int passes, code, global_id[3], exit_passes;
    long first, second;
    int stopped[2];
};

// The first work-item to fail tells the host why.
static void report_fault(volatile global int *words, int pass, int x, int y, int z, int code,
        long first, long second)
{
    if (atomic_cmpxchg(words, 0, pass + 1) == 0) {
        global struct fault_details *record = (global struct fault_details *)words;
        record->code = code;
        record->global_id[0] = x;
        record->global_id[1] = y;
        record->global_id[2] = z;
        record->first = first;
        record->second = second;
        record->stopped[pass & 1] = 1;
    }
}

// A negative code is a side exit: the work-item is marked, and the JVM will run it.
static void report_exit(volatile global int *words, int pass, int x, int y, int z, int code,
        long first, long second, int width, int height, int exit_count)
{
    if (code > 0) {
        report_fault(words, pass, x, y, z, code, first, second);
        return;
    }
    volatile global struct fault_details *record = (volatile global struct fault_details *)words;
    volatile global int *counts = (volatile global int *)(record + 1);
    long item = ((long)z * height + y) * width + x;
    atomic_inc(counts + ~code);
    atomic_or(counts + exit_count + (item >> 5), 1 << (int)(item & 31));
    record->exit_passes = pass + 1;
    record->stopped[pass & 1] = 1;
}

// Counts the enqueued work-items from 0.
static long item_number(void)
{
    long x = get_global_id(0) - get_global_offset(0);
    long y = get_global_id(1) - get_global_offset(1);
    long z = get_global_id(2) - get_global_offset(2);
    return (z * get_global_size(1) + y) * get_global_size(0) + x;
}

// Counts the enqueued groups from 0.
static int group_number(void)
{
    return (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) +
            get_group_id(0);
}

// Orders the work-item's accesses for all others. Many drivers' mem_fence does so only for a group.
static void fence(void)
{
#if defined HAS_PTX_ATOMICS || defined __NV_CL_C_VERSION
    asm volatile("membar.gl;" : : : "memory");
#elif defined __AMDGCN__ || defined __x86_64__ || defined __aarch64__
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
#else
    mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

// The least int is its own negative.
static int int_negate(int x)
{
    return x == INT_MIN ? INT_MIN : -x;
}

// The least long is its own negative.
static long long_negate(long x)
{
    return x == LONG_MIN ? LONG_MIN : -x;
}

static long int_to_long(int x)
{
    return upsample(x >> 31, (uint)x);
}

// The least int over -1 wraps.
static int int_divide(int x, int y)
{
    return y == -1 ? (int)-(uint)x : x / y;
}

static int int_remainder(int x, int y)
{
    return y == -1 ? 0 : x % y;
}

static int int_divide_unsigned(uint x, uint y)
{
    return x / y;
}

static int int_remainder_unsigned(uint x, uint y)
{
    return x % y;
}

// The least long over -1 wraps.
static long long_divide(long x, long y)
{
    return y == -1 ? (long)-(ulong)x : x / y;
}

static long long_remainder(long x, long y)
{
    return y == -1 ? 0 : x % y;
}

static long long_divide_unsigned(ulong x, ulong y)
{
    return x / y;
}

static long long_remainder_unsigned(ulong x, ulong y)
{
    return x % y;
}

static long long_mul_hi_unsigned(ulong x, ulong y)
{
    return mul_hi(x, y);
}

// The same number, since no pass is negative; but no compiler can tell.
static float float_opaque(float x, int pass)
{
    return as_float(as_int(x) ^ (pass >> 31));
}

static int float_to_int(float x)
{
    return x >= 0x1p31f ? INT_MAX : x > -0x1p31f ? (int)x : x < 0 ? INT_MIN : 0;
}

static long float_to_long(float x)
{
    return x >= 0x1p63f ? LONG_MAX : x > -0x1p63f ? (long)x : x < 0 ? LONG_MIN : 0;
}

// Ties go up.
static int float_round(float x)
{
    float below = floor(x);
    return float_to_int(x - below >= 0.5f ? below + 1 : below);
}

// NaN wins, and -0 is less than 0.
static float float_min(float x, float y)
{
    return x < y ? x : y < x ? y : as_float(as_int(x) | as_int(y));
}

// NaN wins, and 0 is greater than -0.
static float float_max(float x, float y)
{
    return x == y ? as_float(as_int(x) & as_int(y)) : x > y || x != x ? x : y;
}

// Exact if the result can be.
static float float_whole_power(float x, int exponent)
{
    float power = 1;
    for (; exponent > 0; exponent >>= 1, x *= x)
        power *= exponent & 1 ? x : 1;
    return power;
}

// Unlike C, Java promises exact powers of whole numbers, and no answer for 1 to the infinity.
static float float_pow(float x, float y)
{
    if (y == 1 || y == 2)
        return y == 1 ? x : x * x;
    if (y > 0 && y <= (fabs(x) == 2 ? 127 : 15) && y == rint(y) && x == rint(x))
        return float_whole_power(x, (int)y);
    return fabs(x) == 1 && !isfinite(y) ? y - y : pow(x, y);
}

// Exact at the powers of ten.
static float float_log10(float x)
{
    float estimate = log10(x);
    float whole = rint(estimate);
    bool near = fabs(estimate - whole) < 1e-5f && whole >= 0 && whole <= 10;
    return near && x == float_whole_power(10, (int)whole) ? whole : estimate;
}

// The same number, since no pass is negative; but no compiler can tell.
static double double_opaque(double x, int pass)
{
    return as_double(as_long(x) ^ (pass >> 31));
}

static int double_to_int(double x)
{
    return x >= 0x1p31 ? INT_MAX : x > -0x1p31 ? (int)x : x < 0 ? INT_MIN : 0;
}

static long double_to_long(double x)
{
    return x >= 0x1p63 ? LONG_MAX : x > -0x1p63 ? (long)x : x < 0 ? LONG_MIN : 0;
}

// Ties go up.
static long double_round(double x)
{
    double below = floor(x);
    return double_to_long(x - below >= 0.5 ? below + 1 : below);
}

// NaN wins, and -0 is less than 0.
static double double_min(double x, double y)
{
    return x < y ? x : y < x ? y : as_double(as_long(x) | as_long(y));
}

// NaN wins, and 0 is greater than -0.
static double double_max(double x, double y)
{
    return x == y ? as_double(as_long(x) & as_long(y)) : x > y || x != x ? x : y;
}

// Exact if the result can be.
static double double_whole_power(double x, int exponent)
{
    double power = 1;
    for (; exponent > 0; exponent >>= 1, x *= x)
        power *= exponent & 1 ? x : 1;
    return power;
}

// Unlike C, Java promises exact powers of whole numbers, and no answer for 1 to the infinity. The
// limits on y keep the products' errors within the 16 ulp that OpenCL allows.
static double double_pow(double x, double y)
{
    if (y == 1 || y == 2)
        return y == 1 ? x : x * x;
    if (y > 0 && y <= (fabs(x) < 0x1p13 ? 33 : 15) && y == rint(y) && x == rint(x))
        return double_whole_power(x, (int)y);
    return fabs(x) == 1 && !isfinite(y) ? y - y : pow(x, y);
}

// Exact at the powers of ten.
static double double_log10(double x)
{
    double estimate = log10(x);
    double whole = rint(estimate);
    bool near = fabs(estimate - whole) < 1e-13 && whole >= 0 && whole <= 22;
    return near && x == double_whole_power(10, (int)whole) ? whole : estimate;
}
