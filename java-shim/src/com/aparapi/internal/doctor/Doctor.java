package com.aparapi.internal.doctor;

import bc2cl.internal.device.Diagnosis;
import com.aparapi.Kernel;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.adapter.DeviceTarget;
import java.util.stream.IntStream;

/** The jar's main class: reports on the machine, then runs a Java kernel as a program would. */
public final class Doctor {
    private static final int STATUS_NO_DEVICE = 1;
    private static final int STATUS_BAD_USAGE = 2;

    private Doctor() {
    }

    private static final class Squares extends Kernel {
        final int[] squares = new int[256];

        @Override
        public void run() {
            int i = getGlobalId();
            squares[i] = i * i;
        }
    }

    public static void main(String[] arguments) {
        if (arguments.length > 0 && !String.join(" ", arguments).equals("--doctor")) {
            System.err.println("Usage: java [-Dbc2cl.device=DEVICE] -jar bc2cl.jar [--doctor]\n"
                    + "It reports on this machine's devices. To run a program, put the jar on its "
                    + "class path.");
            System.exit(STATUS_BAD_USAGE);
        }
        System.out.printf("bc2cl %s, on Java %s for %s %s%n%n",
                Doctor.class.getPackage().getImplementationVersion(),
                System.getProperty("java.version"), System.getProperty("os.name"),
                System.getProperty("os.arch"));
        try {
            System.exit(examine() ? 0 : STATUS_NO_DEVICE);
        } catch (IllegalArgumentException badProperty) {
            System.err.println(badProperty.getMessage());
            System.exit(STATUS_BAD_USAGE);
        }
    }

    private static boolean examine() {
        Squares kernel = new Squares();
        Device chosen = kernel.getTargetDevice();
        boolean isOpenCl = chosen instanceof OpenCLDevice;
        System.out.print(Diagnosis.report(isOpenCl ? new DeviceTarget(chosen).device() : null));
        if (!isOpenCl) {
            return false;
        }
        kernel.execute(kernel.squares.length);
        boolean passed = kernel.isRunningCL() && kernel.getTargetDevice().equals(chosen)
                && IntStream.range(0, kernel.squares.length)
                        .allMatch(i -> kernel.squares[i] == i * i);
        System.out.println("A test kernel in Java " + (passed ? "passed" : "FAILED") + " there.");
        return passed;
    }
}
