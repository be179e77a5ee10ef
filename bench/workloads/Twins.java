package workloads;

import static common.Data.resource;

import com.aparapi.Kernel;
import com.aparapi.ProfileInfo;
import com.aparapi.Range;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.opencl.OpenCL;
import java.util.function.DoubleSupplier;

/** Runs the hand-written OpenCL of twins.cl on a workload's arrays, timed by the device's clock. */
final class Twins {
    private static final int GROUP = 256;

    /** The kernels of twins.cl. */
    public interface Written extends OpenCL<Written> {
        Written price(Range range, @GlobalReadOnly("spot") float[] spot,
                @GlobalWriteOnly("call") float[] call);

        Written multiply(Range range, @GlobalReadOnly("a") float[] a,
                @GlobalReadOnly("b") float[] b, @GlobalWriteOnly("c") float[] c);

        Written attract(Range range, @GlobalReadOnly("x") float[] x, @GlobalReadOnly("y") float[] y,
                @GlobalReadOnly("z") float[] z, @GlobalWriteOnly("pull") float[] pull);

        Written live(Range range, @GlobalReadWrite("cells") byte[] cells, @Arg("from") int from,
                @Arg("to") int to);

        Written sum(Range range, @GlobalReadOnly("values") float[] values,
                @GlobalWriteOnly("sums") float[] sums);
    }

    private Twins() {
    }

    /** Runs the kernel's twin and gives its time in ms, with no transfers. Null if it has none. */
    static DoubleSupplier of(Kernel kernel) {
        if (!kernel.isExplicit()) {
            return null;
        }
        OpenCLDevice device = (OpenCLDevice) kernel.getTargetDevice();
        device.setSharedMemory(false);
        if (kernel instanceof BlackScholes k) {
            Written twin = bind(device, k.spot.length);
            Range range = Range.create((k.spot.length + GROUP - 1) / GROUP * GROUP, GROUP);
            return () -> millis(twin.price(range, k.spot, k.call));
        } else if (kernel instanceof Matmul k) {
            Written twin = bind(device, k.n);
            Range range = Range.create2D(k.n / 4, k.n / 4, 16, 16);
            return () -> millis(twin.multiply(range, k.a, k.b, k.c));
        } else if (kernel instanceof Gravity k) {
            Written twin = bind(device, k.n);
            return () -> millis(twin.attract(Range.create(k.n, GROUP), k.x, k.y, k.z, k.pull));
        } else if (kernel instanceof Life k) {
            Written twin = bind(device, k.side);
            return () -> live(twin, k);
        }
        GroupSum k = (GroupSum) kernel;
        Written twin = bind(device, k.values.length);
        return () -> millis(twin.sum(Range.create(k.values.length, GROUP), k.values, k.sums));
    }

    private static double live(Written twin, Life life) {
        int area = life.side * life.side;
        Range range = Range.create2D(life.side, life.side, GROUP, 1);
        double total = 0;
        for (int pass = 0; pass < life.passes; pass++) {
            int to = pass % 2 * area;
            total += millis(twin.live(range, life.cells, pass == 0 ? 2 * area : area - to, to));
        }
        return total;
    }

    private static Written bind(OpenCLDevice device, int size) {
        return device.bind(Written.class, "#define N " + size + "\n" + resource("twins.cl"));
    }

    private static double millis(Written twin) {
        ProfileInfo run = twin.getProfileInfo().stream()
                .filter(command -> command.getLabel().equals("exec()"))
                .findFirst()
                .orElseThrow();
        return (run.getEnd() - run.getStart()) / 1e6;
    }
}
