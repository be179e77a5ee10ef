package bc2cl.internal.shim;

import com.aparapi.Kernel;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import java.util.ArrayList;
import java.util.List;

/** The devices that one execution tries, in order. The last is a Java device, and no other. */
public final class Route {
    private final Kernel kernel;
    private final List<Device> devices = new ArrayList<>(4);
    private boolean complete;
    private String missing;

    Route(Kernel kernel) {
        this.kernel = kernel;
    }

    public List<Device> devices() {
        return devices;
    }

    /** Why the route does not start with the kind of device that was asked for, or null. */
    public String missing() {
        return missing;
    }

    boolean isComplete() {
        return complete;
    }

    void add(Device device) {
        if (complete || devices.contains(device)
                || device.getType() == Device.TYPE.ALT && !kernel.hasFallbackAlgorithm()) {
            return;
        }
        devices.add(device);
        complete = !(device instanceof OpenCLDevice);
    }

    void noteMissing(String reason) {
        if (devices.isEmpty() && missing == null) {
            missing = reason;
        }
    }
}
