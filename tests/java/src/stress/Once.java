package stress;

import static support.KernelAssertions.assertOnDevice;

import com.aparapi.internal.kernel.KernelRunner;

/** Runs one kernel on the device. With the property {@code uncached}, it bypasses the disk. */
public final class Once {
    private Once() {
    }

    public static void main(String[] arguments) {
        KernelRunner.BINARY_CACHING_DISABLED = Boolean.getBoolean("uncached");
        assertOnDevice(new Tally(64).advance(1));
    }
}
