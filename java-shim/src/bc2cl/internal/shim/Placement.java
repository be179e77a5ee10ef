package bc2cl.internal.shim;

import bc2cl.internal.bridge.Platform;
import com.aparapi.Config;
import com.aparapi.Kernel;
import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.kernel.KernelManager;
import com.aparapi.internal.kernel.KernelPreferences;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * Where one kernel object should run, and where it last did. A fallback changes only the latter,
 * so every execution starts from what the program asked for.
 */
@SuppressWarnings("deprecation")
public final class Placement {
    private static final List<Kernel.EXECUTION_MODE> INITIAL_MODES = parse(Config.executionMode);

    /** Replaced, never changed. */
    private List<Kernel.EXECUTION_MODE> modes = INITIAL_MODES;
    private int nextMode = 1;
    private Kernel.EXECUTION_MODE wanted = INITIAL_MODES.get(0);
    private boolean mayFallBack = true;
    private volatile boolean ranSinceWish;
    private volatile Device last;
    /** What {@link #rangeDevice} gave for the coming execution. */
    private Device offered;

    public Placement() {
    }

    /** The wishes of another kernel, which have not been acted on yet. */
    public Placement(Placement other) {
        modes = other.modes;
        nextMode = other.nextMode;
        wanted = other.wanted;
        mayFallBack = other.mayFallBack;
    }

    /** The mode of the last run, unless another has been asked for since. */
    public Kernel.EXECUTION_MODE mode() {
        if (!ranSinceWish) {
            return wanted;
        }
        switch (last.getType()) {
            case ALT:
                return Kernel.EXECUTION_MODE.JTP;
            case UNKNOWN:
                return Kernel.EXECUTION_MODE.ACC;
            default:
                return Kernel.EXECUTION_MODE.valueOf(last.getType().name());
        }
    }

    public void setMode(Kernel.EXECUTION_MODE mode, boolean withFallback) {
        if (mode == null) {
            throw new IllegalArgumentException("The execution mode is null: use AUTO for no wish");
        }
        wanted = mode;
        mayFallBack = withFallback || !mode.isOpenCL();
        ranSinceWish = false;
        if (!withFallback) {
            modes = Arrays.asList(mode);
            nextMode = 1;
        }
    }

    public void addModes(Kernel.EXECUTION_MODE... added) {
        List<Kernel.EXECUTION_MODE> longer = new ArrayList<>(modes);
        for (Kernel.EXECUTION_MODE mode : added) {
            if (!longer.contains(mode)) {
                longer.add(mode);
            }
        }
        modes = longer;
        nextMode = 0;
        nextMode();
    }

    public boolean hasNextMode() {
        return nextMode < modes.size();
    }

    public void nextMode() {
        if (hasNextMode()) {
            setMode(modes.get(nextMode++), true);
        }
    }

    public boolean mayFallBack() {
        return mayFallBack;
    }

    /** Whether the choice is left to the preferences of the kernel's class. */
    public boolean isAutomatic() {
        return isAutomatic(wanted);
    }

    public void ranOn(Device device) {
        if (last != device || !ranSinceWish) {
            last = device;
            ranSinceWish = true;
        }
    }

    /** Where the kernel last ran, or else where it would start. */
    public Device target(Kernel kernel) {
        Device device = last;
        return device != null ? device : route(kernel, null).devices().get(0);
    }

    /** The device to make a range for when a program gives only its size, or null. */
    public Device rangeDevice(Kernel kernel) {
        offered = isAutomatic() ? route(kernel, null).devices().get(0) : null;
        return offered;
    }

    /**
     * The devices to try for a range that was made for {@code bound}, which may be null.
     *
     * @throws AssertionError if the mode or the preferences rule that device out
     */
    public Route route(Kernel kernel, Device bound) {
        Route route = new Route(kernel);
        if (DeviceProperty.device() instanceof JavaDevice) {
            route.add(DeviceProperty.device());
            return route;
        }
        List<Device> scoped = Context.current().devices;
        if (isAutomatic() && !scoped.isEmpty() && (bound == null || scoped.contains(bound))) {
            offered = null;
            return scopedRoute(kernel, bound, scoped);
        }
        // The program did not ask for a device that was offered, and that another thread has since
        // seen fail.
        boolean withdrawn = bound != null && bound == offered && isAutomatic()
                && !preferences(kernel).isDeviceAmongPreferredDevices(bound);
        offered = null;
        if (bound != null && !withdrawn) {
            checkBound(kernel, bound);
            route.add(bound);
        }
        extend(route, kernel, wanted);
        for (int next = nextMode; next < modes.size() && !route.isComplete(); next++) {
            extend(route, kernel, modes.get(next));
        }
        route.add(JavaDevice.THREAD_POOL);
        return route;
    }

    /** The class of the kernel, and its modes or preferred devices. */
    public String describe(Kernel kernel) {
        String name = kernel.getClass().getName();
        name = name.substring(name.lastIndexOf('.') + 1);
        if (!isAutomatic()) {
            return name + ", modes=" + modes + ", current=" + mode();
        }
        StringJoiner devices = new StringJoiner("|", name + ", devices={", "}");
        for (Device device : preferences(kernel).getPreferredDevices(kernel)) {
            devices.add(device.getShortDescription());
        }
        return devices.toString();
    }

    private static Route scopedRoute(Kernel kernel, Device bound, List<Device> scoped) {
        Route route = new Route(kernel);
        List<Device> candidates = new ArrayList<>(scoped);
        if (bound != null) {
            candidates.add(0, bound);
        }
        candidates.removeAll(preferences(kernel).getFailedDevices());
        candidates.stream().filter(kernel::isAllowDevice).forEach(route::add);
        route.noteMissing("every device of its scope has failed it, or is not allowed");
        route.add(JavaDevice.THREAD_POOL);
        return route;
    }

    private void checkBound(Kernel kernel, Device bound) {
        if (isAutomatic() && !preferences(kernel).isDeviceAmongPreferredDevices(bound)) {
            throw new AssertionError("The range was made for " + bound.getShortDescription()
                    + ", which is not, or no longer, among the preferred devices of "
                    + kernel.getClass().getName()
                    + ": make it for no device, or call KernelManager.setPreferredDevices");
        }
        if (!isAutomatic() && !wanted.name().equals(bound.getType().name())) {
            throw new AssertionError("The range was made for " + bound.getShortDescription()
                    + ", but the execution mode is " + wanted + ": change one of them");
        }
    }

    private static void extend(Route route, Kernel kernel, Kernel.EXECUTION_MODE mode) {
        if (isAutomatic(mode)) {
            for (Device device : preferences(kernel).getPreferredDevices(kernel)) {
                route.add(device);
            }
        } else if (mode.isOpenCL()) {
            extendByType(route, kernel, Device.TYPE.valueOf(mode.name()));
        } else {
            boolean sequential = mode == Kernel.EXECUTION_MODE.SEQ;
            route.add(sequential ? JavaDevice.SEQUENTIAL : JavaDevice.THREAD_POOL);
        }
    }

    /** A mode that was set by hand also reaches devices that the preferences leave out. */
    private static void extendByType(Route route, Kernel kernel, Device.TYPE type) {
        KernelPreferences preferences = preferences(kernel);
        List<Device> candidates = preferences.getPreferredDevices(null);
        candidates.addAll(OpenCLDevice.listDevices(type));
        candidates.removeAll(preferences.getFailedDevices());
        for (Device device : candidates) {
            if (device.getType() == type && kernel.isAllowDevice(device)) {
                route.add(device);
                return;
            }
        }
        String reason = Platform.unavailableReason();
        String detail = reason == null ? "" : ": " + reason;
        route.noteMissing("it has no " + type + " to run on" + detail);
    }

    private static KernelPreferences preferences(Kernel kernel) {
        return KernelManager.instance().getPreferences(kernel);
    }

    private static boolean isAutomatic(Kernel.EXECUTION_MODE mode) {
        return mode == Kernel.EXECUTION_MODE.AUTO || mode == Kernel.EXECUTION_MODE.NONE;
    }

    private static List<Kernel.EXECUTION_MODE> parse(String property) {
        List<Kernel.EXECUTION_MODE> parsed = new ArrayList<>();
        for (String word : property == null ? new String[0] : property.split(",")) {
            String name = word.trim().toUpperCase(Locale.ROOT);
            try {
                if (!name.isEmpty()) {
                    parsed.add(Kernel.EXECUTION_MODE.valueOf(name));
                }
            } catch (IllegalArgumentException e) {
                Log.warn("\"" + name + "\" in com.aparapi.executionMode is ignored: the modes are "
                        + Arrays.toString(Kernel.EXECUTION_MODE.values()));
            }
        }
        if (parsed.isEmpty()) {
            parsed.add(Kernel.EXECUTION_MODE.AUTO);
        }
        return parsed;
    }
}
