package bc2cl.internal.shim;

import bc2cl.internal.bridge.Device;
import bc2cl.internal.bridge.ProfileEvent;
import bc2cl.internal.bridge.Target;
import com.aparapi.ProfileInfo;
import com.aparapi.device.OpenCLDevice;
import java.util.ArrayList;
import java.util.List;

/** Converts between the API's objects and the bridge's. */
public final class Bridged {
    private Bridged() {
    }

    /** Throws for a device that a program made up. */
    public static Device device(com.aparapi.device.Device device) {
        Device found = Device.withId(device.getDeviceId());
        if (found == null) {
            throw new IllegalArgumentException("No OpenCL device has the id "
                    + device.getDeviceId() + ": use one from OpenCLDevice.listDevices");
        }
        return found;
    }

    public static Target target(OpenCLDevice device) {
        return new Target(device(device), device.isSharedMemory());
    }

    public static List<ProfileInfo> profileInfo(List<ProfileEvent> events) {
        List<ProfileInfo> commands = new ArrayList<>();
        for (ProfileEvent event : events) {
            commands.add(new ProfileInfo(event.label, typeNumber(event.kind), event.started,
                    event.ended, event.submitted, event.queued));
        }
        return commands;
    }

    private static int typeNumber(ProfileEvent.Kind kind) {
        switch (kind) {
            case READ:
                return 0;
            case RUN:
                return 1;
            default:
                return 2;
        }
    }
}
