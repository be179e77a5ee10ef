"""The work of each Workload on a GPU, through PyTorch and CuPy, or in CUDA where they lack it.

The arguments name workloads. Each way to do one prints "result NAME MILLISECONDS WAY". A way that
fails, as one may in another version of a library, is reported and left out.
"""
import importlib
import re
import statistics
import sys
import time
import warnings
from collections.abc import Callable

import cupy
import torch
from torch.nn import functional

Call = Callable[[], object]
Ways = dict[str, Call]

ROUNDS = 7
ROUND_MILLIS = 20
MOST_CALLS_IN_ROUND = 100
WARM_UP_MILLIS = 50

WORKLOADS: dict[str, Callable[[], Ways]] = {}


def workload(ways: Callable[[], Ways]) -> Callable[[], Ways]:
    """Enters a function in WORKLOADS, under its name as Java spells it."""
    WORKLOADS[re.sub("_(.)", lambda match: match[1].upper(), ways.__name__)] = ways
    return ways


def floats(*shape: int) -> torch.Tensor:
    return torch.rand(*shape, device="cuda")


def doubles(*shape: int) -> torch.Tensor:
    return torch.rand(*shape, device="cuda", dtype=torch.float64)


def ints(count: int, bound: int) -> torch.Tensor:
    return torch.randint(bound, (count,), device="cuda", dtype=torch.int32)


def cuda(parameters: str, body: str) -> cupy.RawKernel:
    return cupy.RawKernel(f'extern "C" __global__ void run({parameters}) {{ {body} }}', "run")


def random_matrix(row_lengths: torch.Tensor, values: Callable[[int], torch.Tensor]) -> torch.Tensor:
    """A square sparse matrix with its entries in random columns."""
    n = len(row_lengths)
    starts = functional.pad(row_lengths.cumsum(0), (1, 0)).int()
    count = int(starts[-1])
    return torch.sparse_csr_tensor(starts, ints(count, n), values(count), (n, n))


def degrees(vertices: int) -> torch.Tensor:
    rank = 1 + torch.arange(vertices, device="cuda") * 7919 % 1009
    return 2000 // rank + rank % 4 - 1


@workload
def saxpy() -> Ways:
    x, y, z = floats(1 << 27), floats(1 << 27), floats(1 << 27)
    return {"PyTorch": lambda: torch.add(y, x, alpha=2.5, out=z)}


@workload
def dot() -> Ways:
    x, y = floats(1 << 27), floats(1 << 27)
    return {"cuBLAS": lambda: torch.dot(x, y).item()}


@workload
def prefix_sum() -> Ways:
    values, sums = ints(1 << 27, 8), ints(1 << 27, 8)
    return {"CUB": lambda: torch.cumsum(values, 0, dtype=torch.int32, out=sums)}


@workload
def transpose() -> Ways:
    n = 8192
    arrays = cupy.asarray(floats(n, n)), cupy.asarray(floats(n, n))
    tiled = cuda("const float *from, float *to", f"""
        __shared__ float tile[32][33];
        int x = threadIdx.x, left = blockIdx.x * 32, top = blockIdx.y * 32;
        for (int y = threadIdx.y; y < 32; y += 8)
            tile[y][x] = from[(top + y) * {n} + left + x];
        __syncthreads();
        for (int y = threadIdx.y; y < 32; y += 8)
            to[(left + y) * {n} + top + x] = tile[x][y];""")
    return {"CUDA, tiled": lambda: tiled((n // 32, n // 32), (32, 8), arrays)}


@workload
def matvec() -> Ways:
    matrix, x, y = floats(14336, 4096), floats(4096), floats(14336)
    return {"cuBLAS": lambda: torch.mv(matrix, x, out=y)}


@workload
def softmax() -> Ways:
    rows = floats(32768, 2048)
    return {"PyTorch": lambda: torch.softmax(rows, 1)}


@workload
def matmul() -> Ways:
    a, b, c = floats(4096, 4096), floats(4096, 4096), floats(4096, 4096)
    return {"cuBLAS": lambda: torch.mm(a, b, out=c)}


@workload
def sparse() -> Ways:
    row = torch.arange(1 << 21, device="cuda")
    matrix = random_matrix(torch.where(row % 64 == 0, 1024, 8 + row % 17), floats)
    x = floats(len(row))
    return {"cuSPARSE": lambda: torch.mv(matrix, x)}


@workload
def stencil() -> Ways:
    n = 512
    arrays = cupy.asarray(floats(n**3)), cupy.asarray(floats(n**3))
    columns = cuda("const float *__restrict__ u, float *__restrict__ next", f"""
        const int n = {n};
        int x = blockIdx.x * 128 + threadIdx.x, y = blockIdx.y * 2 + threadIdx.y;
        if (x < 1 || y < 1 || x > n - 2 || y > n - 2)
            return;
        int i = ((1 + blockIdx.z * 10) * n + y) * n + x;
        float below = u[i - n * n], here = u[i];
        _Pragma("unroll") for (int step = 0; step < 10; step++, i += n * n) {{
            float above = u[i + n * n];
            next[i] = (u[i - 1] + u[i + 1] + u[i - n] + u[i + n] + below + above) * 0.125f
                + here * 0.25f;
            below = here;
            here = above;
        }}""")
    return {"CUDA": lambda: columns((n // 128, n // 2, (n - 2) // 10), (128, 2, 1), arrays)}


@workload
def group_sum() -> Ways:
    n, groups = 1 << 26, 1024
    keys, values, sums = ints(n, groups), floats(n), cupy.zeros(groups, cupy.float32)
    arrays = cupy.asarray(keys), cupy.asarray(values), sums
    binned = cuda("const int *keys, const float *values, float *sums", f"""
        __shared__ float bins[{groups}];
        bins[threadIdx.x] = 0;
        __syncthreads();
        for (int i = blockIdx.x * {groups} + threadIdx.x; i < {n}; i += gridDim.x * {groups})
            atomicAdd(bins + keys[i], values[i]);
        __syncthreads();
        atomicAdd(sums + threadIdx.x, bins[threadIdx.x]);""")
    blocks = 4 * torch.cuda.get_device_properties(0).multi_processor_count
    return {"PyTorch": lambda: torch.bincount(keys, values, groups),
            "CUDA": lambda: (sums.fill(0), binned((blocks,), (groups,), arrays))}


@workload
def chain() -> Ways:
    a, b = floats(4096), floats(4096)

    def steps() -> None:
        a.zero_()
        for _ in range(50):
            torch.add(a, 1, out=b)
            torch.add(b, 1, out=a)

    return {"PyTorch": steps}


@workload
def solver() -> Ways:
    side = 1024
    b, x, r, p, q = (floats(side * side) for _ in range(5))
    arrays = cupy.asarray(p), cupy.asarray(q)
    laplacian = cuda("const float *p, float *q", f"""
        const int n = {side};
        int i = blockIdx.x * 256 + threadIdx.x, x = i % n, y = i / n;
        q[i] = 4 * p[i] - (x > 0 ? p[i - 1] : 0) - (x < n - 1 ? p[i + 1] : 0)
            - (y > 0 ? p[i - n] : 0) - (y < n - 1 ? p[i + n] : 0);""")

    def solve() -> None:
        x.zero_()
        r.copy_(b)
        p.copy_(b)
        norm = torch.dot(r, r).item()
        for _ in range(100):
            laplacian((side * side // 256,), (256,), arrays)
            alpha = norm / torch.dot(p, q).item()
            x.add_(p, alpha=alpha)
            r.add_(q, alpha=-alpha)
            following = torch.dot(r, r).item()
            torch.add(r, p, alpha=following / norm, out=p)
            norm = following

    return {"PyTorch": solve}


@workload
def layer_norm() -> Ways:
    rows, gain, bias = floats(50021, 1000), floats(1000), floats(1000)
    return {"PyTorch": lambda: functional.layer_norm(rows, (1000,), gain, bias)}


@workload
def dense() -> Ways:
    batch, weights, bias = floats(5003, 1531), floats(2003, 1531) - 0.5, floats(2003)
    return {"cuBLAS": lambda: functional.linear(batch, weights, bias).relu_(),
            "cuBLASLt, fused": lambda: torch._addmm_activation(bias, batch, weights.T)}


@workload
def clusters() -> Ways:
    points, centres = doubles(1_000_003, 27), doubles(50, 27)

    def by_product() -> torch.Tensor:
        return torch.addmm(centres.square().sum(1), points, centres.T, alpha=-2).argmin(1)

    return {"PyTorch, cdist": lambda: torch.cdist(points, centres).argmin(1),
            "cuBLAS and argmin": by_product}


@workload
def convolution() -> Ways:
    image, weights = floats(1, 1, 4001, 6007), floats(1, 1, 7, 7)
    arrays = cupy.asarray(image[0, 0]), cupy.asarray(weights[0, 0])
    ndimage = importlib.import_module("cupyx.scipy.ndimage")
    return {"cuDNN": lambda: functional.conv2d(image, weights),
            "CuPy": lambda: ndimage.correlate(*arrays, mode="constant")}


@workload
def box_filter() -> Ways:
    image = floats(1, 8009, 6007)
    array = cupy.asarray(image[0])
    ndimage = importlib.import_module("cupyx.scipy.ndimage")
    return {"PyTorch": lambda: functional.avg_pool1d(image, 25, stride=1, padding=12),
            "CuPy": lambda: ndimage.uniform_filter1d(array, 25, mode="constant")}


@workload
def page_rank() -> Ways:
    n = 2_000_003
    edges = random_matrix(degrees(n), lambda count: doubles(count).fill_(1))
    ranks, out_degrees = doubles(n), ints(n, 30) + 1
    return {"cuSPARSE": lambda: torch.mv(edges, ranks / out_degrees).mul_(0.85).add_(0.15 / n)}


@workload
def frontier() -> Ways:
    n, level = 2_000_003, 9
    edges = random_matrix(degrees(n), lambda count: floats(count).fill_(1))
    levels = ints(n, 50)

    def step() -> torch.Tensor:
        reached = torch.mv(edges, (levels == level).float()) > 0
        return levels.masked_fill(reached & (levels > level), level + 1)

    return {"cuSPARSE": step}


@workload
def black_scholes() -> Ways:
    n = 20_000_003
    columns = 50 + 100 * doubles(n), 50 + 100 * doubles(n), 0.25 + 4.75 * doubles(n), doubles(n)
    arrays = [cupy.asarray(column) for column in columns]
    price = cupy.ElementwiseKernel(
        "float64 spot, float64 strike, float64 years", "float64 price", """
        double spread = 0.3 * sqrt(years);
        double d1 = (log(spot / strike) + 0.02 * years) / spread + spread / 2;
        price = spot * normcdf(d1) - strike * exp(-0.02 * years) * normcdf(d1 - spread);""")
    return {"CuPy, fused": lambda: price(*arrays)}


@workload
def moving_average() -> Ways:
    days = 2503
    prices = doubles(20_011, days)
    day = torch.arange(days, device="cuda", dtype=torch.float64)
    weights = (0.1 * 0.9 ** (day[None, :] - day[:, None]).abs()).triu()
    arrays = cupy.asarray([0.1]), cupy.asarray([1, -0.9]), cupy.asarray(prices)
    return {"cuBLAS": lambda: torch.mm(prices, weights),
            "CuPy": lambda: importlib.import_module("cupyx.scipy.signal").lfilter(*arrays)}


@workload
def covariance() -> Ways:
    returns = doubles(2003, 2503)
    means = returns.mean(1, keepdim=True)

    def by_product() -> torch.Tensor:
        centred = returns - means
        return torch.mm(centred, centred.T).div_(2502)

    return {"cuBLAS": by_product}


@workload
def arg_max() -> Ways:
    x = floats(1 << 27)
    return {"PyTorch": lambda: torch.argmax(x).item()}


@workload
def filter() -> Ways:
    x = floats(1 << 27)
    same = cupy.asarray(x)
    return {"PyTorch": lambda: x[x > 0.5], "CuPy": lambda: same[same > 0.5]}


@workload
def sort() -> Ways:
    values = cupy.asarray(ints(1 << 26, 2**31 - 1))
    return {"Thrust": lambda: cupy.sort(values)}


@workload
def arg_sort() -> Ways:
    x = floats(1 << 26)
    return {"PyTorch": lambda: torch.argsort(x, stable=True)}


@workload
def arg_top() -> Ways:
    x = floats(1 << 27)
    return {"PyTorch": lambda: torch.topk(x, 100)}


@workload
def sum_by_key() -> Ways:
    """With atomics, so unlike ours its rounding varies."""
    keys, values = ints(1 << 26, 1024), floats(1 << 26)
    return {"PyTorch": lambda: torch.bincount(keys, values, 1024)}


def millis_each(call: Call, calls: int) -> float:
    torch.cuda.synchronize()
    start = time.perf_counter()
    for _ in range(calls):
        call()
    torch.cuda.synchronize()
    return (time.perf_counter() - start) * 1e3 / calls


def median_millis(call: Call) -> float:
    call()
    spent = 0.0
    while spent < WARM_UP_MILLIS:
        spent += millis_each(call, 1)
    calls = int(min(MOST_CALLS_IN_ROUND, 1 + ROUND_MILLIS / millis_each(call, 1)))
    return statistics.median(millis_each(call, calls) for _ in range(ROUNDS))


def print_times(name: str) -> None:
    for way, call in WORKLOADS[name]().items():
        try:
            print(f"result {name} {median_millis(call):.6f} {way}", flush=True)
        except Exception as error:
            print(f"{name} failed with {way}: {error!r}", file=sys.stderr)


def main() -> None:
    warnings.simplefilter("ignore")
    # TF32 keeps only 10 bits of each float's fraction, so it does not do the same work.
    torch.backends.cuda.matmul.allow_tf32 = False
    torch.backends.cudnn.allow_tf32 = False
    for name in sys.argv[1:]:
        try:
            print_times(name)
        except Exception as error:
            print(f"{name} failed: {error!r}", file=sys.stderr)


if __name__ == "__main__":
    main()
