package bc2cl.internal.shim;

import bc2cl.internal.bridge.Platform;
import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import com.aparapi.device.OpenCLDevice;
import java.util.List;
import java.util.Locale;

/** The device that {@code -Dbc2cl.device} names, by its type, its index or part of its name. */
public final class DeviceProperty {
    private static final String WISH = System.getProperty("bc2cl.device", "").trim();

    private static volatile Device found;

    private DeviceProperty() {
    }

    /**
     * The device, or null if the property is not set.
     *
     * @throws IllegalArgumentException with the choices, if there is no such device
     */
    public static Device device() {
        if (found == null && !WISH.isEmpty()) {
            found = find(WISH.toLowerCase(Locale.ROOT));
        }
        return found;
    }

    private static Device find(String wish) {
        if (wish.equals("jtp")) {
            return JavaDevice.THREAD_POOL;
        }
        if (wish.equals("seq")) {
            return JavaDevice.SEQUENTIAL;
        }
        List<OpenCLDevice> devices = OpenCLDevice.listDevices(null);
        for (int index = 0; index < devices.size(); index++) {
            if (matches(wish, index, devices.get(index))) {
                return devices.get(index);
            }
        }
        throw new IllegalArgumentException(
                "bc2cl.device=" + WISH + " matches no device. The choices are:" + choices(devices));
    }

    /** One or two digits are an index; more, as in "4090", are part of a name. */
    private static boolean matches(String wish, int index, OpenCLDevice device) {
        if (wish.matches("\\d{1,2}")) {
            return Integer.parseInt(wish) == index;
        }
        if (wish.matches("gpu|cpu|acc|accelerator")) {
            return wish.startsWith(typeOf(device));
        }
        return nameOf(device).toLowerCase(Locale.ROOT).contains(wish);
    }

    private static String choices(List<OpenCLDevice> devices) {
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < devices.size(); index++) {
            OpenCLDevice device = devices.get(index);
            text.append("\n  ").append(index).append(", ").append(typeOf(device)).append(": ")
                    .append(nameOf(device));
        }
        text.append("\n  jtp: the Java thread pool\n  seq: the calling thread");
        if (devices.isEmpty()) {
            text.append("\nOpenCL is not available: ").append(Platform.unavailableReason());
        }
        return text.toString();
    }

    private static String typeOf(OpenCLDevice device) {
        return device.getType().name().toLowerCase(Locale.ROOT);
    }

    private static String nameOf(OpenCLDevice device) {
        return device.getName() + " (" + device.getOpenCLPlatform().getName() + ")";
    }
}
