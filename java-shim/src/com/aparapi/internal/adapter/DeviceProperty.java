package com.aparapi.internal.adapter;

import bc2cl.internal.device.Platform;
import bc2cl.internal.translation.Settings;
import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import com.aparapi.device.OpenCLDevice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * The devices that {@code -Dbc2cl.device} names, each by its type, its index or part of its name,
 * and joined by plus signs. The values {@code auto} and {@code best} name none.
 */
public final class DeviceProperty {
    private static final String VALUE = System.getProperty("bc2cl.device", "").trim();

    private static final boolean IS_AUTOMATIC = VALUE.isEmpty() || VALUE.equalsIgnoreCase("auto");

    private static volatile List<Device> found =
            IS_AUTOMATIC || VALUE.equalsIgnoreCase("best") ? Collections.emptyList() : null;

    private DeviceProperty() {
    }

    /**
     * Whether the properties leave it to bc2cl where a function runs. With {@code bc2cl.copies}
     * they do not, since a call that ran in Java would use the arrays themselves. Loads no driver.
     */
    public static boolean isAutomatic() {
        return IS_AUTOMATIC && !Settings.forcesCopies();
    }

    /**
     * The devices; none if the property is not set.
     *
     * @throws IllegalArgumentException with the choices, if there is no such device
     */
    public static List<Device> devices() {
        if (found == null) {
            found = Collections.unmodifiableList(find(VALUE.toLowerCase(Locale.ROOT)));
        }
        return found;
    }

    /** The first of them, or null. */
    public static Device device() {
        return devices().isEmpty() ? null : devices().get(0);
    }

    private static List<Device> find(String value) {
        if (value.equals("jtp")) {
            return Collections.singletonList(JavaDevice.THREAD_POOL);
        }
        if (value.equals("seq")) {
            return Collections.singletonList(JavaDevice.SEQUENTIAL);
        }
        List<Device> chosen = new ArrayList<>();
        for (String part : value.split("\\+", -1)) {
            chosen.add(findAnother(part.trim(), chosen));
        }
        return chosen;
    }

    private static Device findAnother(String name, List<Device> chosen) {
        List<OpenCLDevice> devices = OpenCLDevice.listDevices(null);
        for (int index = 0; index < devices.size() && !name.isEmpty(); index++) {
            if (!chosen.contains(devices.get(index)) && matches(name, index, devices.get(index))) {
                return devices.get(index);
            }
        }
        String which = !VALUE.contains("+") ? ""
                : " for \"" + name + "\" that is not named before it";
        throw new IllegalArgumentException("bc2cl.device=" + VALUE + " matches no device" + which
                + ". The choices are:" + choices(devices));
    }

    /** One or two digits are an index; more, as in "4090", are part of a name. */
    private static boolean matches(String name, int index, OpenCLDevice device) {
        if (name.matches("\\d{1,2}")) {
            return Integer.parseInt(name) == index;
        }
        if (name.matches("gpu|cpu|acc|accelerator")) {
            return name.startsWith(typeOf(device));
        }
        return nameOf(device).toLowerCase(Locale.ROOT).contains(name);
    }

    private static String choices(List<OpenCLDevice> devices) {
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < devices.size(); index++) {
            OpenCLDevice device = devices.get(index);
            text.append("\n  ").append(index).append(", ").append(typeOf(device)).append(": ")
                    .append(nameOf(device));
        }
        text.append("\n  auto: for a call of Parallel, wherever it is soonest done")
                .append("\n  best: the first in the default order")
                .append("\n  jtp: the Java thread pool\n  seq: the calling thread");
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
