// The compute-bound workloads as one would write them for a GPU: the size N is a constant, and
// nothing is checked. Products round before sums, as in Java; quotients and roots need not.
#pragma OPENCL FP_CONTRACT OFF

static float normal(float x)
{
    float t = 1 / (1 + 0.2316419f * fabs(x));
    float tail = 0.39894228f * exp(-x * x / 2) * t *
        (0.31938153f + t * (-0.35656378f + t * (1.7814779f + t * (-1.821256f + t * 1.3302745f))));
    return x < 0 ? tail : 1 - tail;
}

kernel void price(global const float *restrict spot, global float *restrict call)
{
    int i = get_global_id(0);
    if (i >= N)
        return;
    float s = 20 + 80 * spot[i], years = 0.5f + 4 * spot[i], spread = 0.3f * sqrt(years);
    float d = (log(s / 60) + 0.065f * years) / spread;
    call[i] = s * normal(d) - 60 * exp(-0.02f * years) * normal(d - spread);
}

// Each work-item computes four rows of four columns.
kernel void multiply(global const float *restrict a, global const float4 *restrict b,
                     global float4 *restrict c)
{
    int column = get_global_id(0), row = 4 * get_global_id(1);
    float4 sums[4] = {0, 0, 0, 0};
    for (int k = 0; k < N; k++) {
        float4 right = b[k * (N / 4) + column];
        for (int i = 0; i < 4; i++)
            sums[i] += a[(row + i) * N + k] * right;
    }
    for (int i = 0; i < 4; i++)
        c[(row + i) * (N / 4) + column] = sums[i];
}

kernel void attract(global const float *restrict x, global const float *restrict y,
                    global const float *restrict z, global float *restrict pull)
{
    int i = get_global_id(0);
    float ax = 0, ay = 0, az = 0;
    for (int j = 0; j < N; j++) {
        float dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
        float inverse = rsqrt(dx * dx + dy * dy + dz * dz + 0.01f);
        float cube = inverse * inverse * inverse;
        ax += dx * cube;
        ay += dy * cube;
        az += dz * cube;
    }
    pull[i] = sqrt(ax * ax + ay * ay + az * az);
}

kernel void live(global char *cells, int from, int to)
{
    uint x = get_global_id(0), y = get_global_id(1);
    int neighbours = 0;
    for (uint dy = N - 1; dy <= N + 1; dy++) {
        for (uint dx = N - 1; dx <= N + 1; dx++)
            neighbours += cells[from + (y + dy) % N * N + (x + dx) % N];
    }
    cells[to + y * N + x] = neighbours == 3 ? 1 : neighbours == 4 ? cells[from + y * N + x] : 0;
}

kernel void sum(global const float *restrict values, global float *restrict sums)
{
    local float scratch[256];
    int lane = get_local_id(0);
    scratch[lane] = values[get_global_id(0)];
    for (int stride = 128; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < stride)
            scratch[lane] += scratch[lane + stride];
    }
    if (lane == 0)
        sums[get_group_id(0)] = scratch[0];
}
