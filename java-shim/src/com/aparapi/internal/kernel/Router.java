package com.aparapi.internal.kernel;

import bc2cl.internal.context.Context;
import bc2cl.internal.device.Platform;
import bc2cl.internal.device.Target;
import bc2cl.internal.engine.Fallback;
import bc2cl.internal.engine.Route;
import com.aparapi.Kernel;
import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.adapter.DeviceProperty;
import com.aparapi.internal.adapter.DeviceTarget;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;

/**
 * Puts the devices for one call in order, from {@code bc2cl.device}, the scope, the range, the
 * execution modes and the preferences. It serves lambdas too. No part of Aparapi's API.
 */
@SuppressWarnings("deprecation")
public final class Router {
    final ExecutionModes modes;

    private final KernelManager manager = KernelManager.instance();
    /** Null for a function, which allows every device and has no alternative algorithm. */
    private final Kernel kernel;
    private final Class<?> functionClass;
    // The route that is being made. It is complete once it has a Java device.
    private final List<Device> devices = new ArrayList<>(4);
    private String missing;

    private Router(Kernel kernel, Class<?> functionClass, ExecutionModes modes) {
        this.kernel = kernel;
        this.functionClass = functionClass;
        this.modes = modes;
    }

    public static Router forKernel(Kernel kernel, ExecutionModes modes) {
        return new Router(kernel, null, modes);
    }

    public static Router forFunction(Class<?> functionClass) {
        return new Router(null, functionClass, new ExecutionModes());
    }

    /**
     * Whether the program has said nothing of where this thread's functions are to run: by a
     * property, a scope or the manager. Loads no driver.
     */
    public static boolean leavesPlaceOpen() {
        KernelManager installed = KernelManager.instance();
        return DeviceProperty.isAutomatic() && Fallback.of(true) == Fallback.NEXT_TARGET
                && Context.current().targets.isEmpty() && ExecutionModes.startAutomatic()
                && installed.getClass() == KernelManager.class
                && !installed.getDefaultPreferences().hasListOfProgram();
    }

    /** The devices that the thread's scope names, or else those that the property does. */
    public static List<Device> namedDevices() {
        List<Device> scoped = scopedDevices();
        return scoped.isEmpty() ? DeviceProperty.devices() : scoped;
    }

    /**
     * The route for a range that was made for {@code bound}, which may be null.
     *
     * @throws AssertionError if the mode or the preferences rule that device out
     */
    public Route route(Device bound) {
        Device first = order(bound);
        List<Device> partners = modes.isAutomatic() ? namedDevices() : Collections.emptyList();
        return new Route(DeviceTarget.allOf(devices), DeviceTarget.allOf(partners), missing,
                !(first instanceof OpenCLDevice) && missing == null && lacksOpenCl());
    }

    /** Where the kernel last ran, or else where it would start. */
    public Device targetDevice() {
        Device last = modes.lastDevice();
        return last != null ? last : order(null);
    }

    /** The device to make a range for when a program gives only its size, or null. */
    public Device offerDevice() {
        modes.offered = modes.isAutomatic() ? order(null) : null;
        return modes.offered;
    }

    /** The kernel's modes, or else its preferred devices. */
    public String describe() {
        if (!modes.isAutomatic()) {
            return modes.toString();
        }
        StringJoiner names = new StringJoiner("|", "devices={", "}");
        for (Device device : preferences().getPreferredDevices(kernel)) {
            names.add(device.getShortDescription());
        }
        return names.toString();
    }

    KernelPreferences preferences() {
        return kernel != null ? manager.getPreferences(kernel)
                : manager.preferencesOfFunction(functionClass);
    }

    KernelProfile profile() {
        return kernel != null ? manager.getProfile(kernel.getClass())
                : manager.profileOfFunction(functionClass);
    }

    private static List<Device> scopedDevices() {
        List<Target> targets = Context.current().targets;
        if (targets.isEmpty()) {
            return Collections.emptyList();
        }
        List<Device> scoped = new ArrayList<>();
        for (Target target : targets) {
            scoped.add(DeviceTarget.deviceOf(target));
        }
        return scoped;
    }

    /** Fills in the route, and returns its first device. */
    private Device order(Device bound) {
        devices.clear();
        missing = null;
        List<Device> scoped = scopedDevices();
        if (DeviceProperty.device() instanceof JavaDevice) {
            add(DeviceProperty.device());
        } else if (modes.isAutomatic() && !scoped.isEmpty()
                && (bound == null || scoped.contains(bound))) {
            addScoped(bound, scoped);
        } else {
            addBound(bound);
            addFor(modes.wanted());
            if (modes.hasNext()) {
                modes.later().forEach(this::addFor);
            }
        }
        add(JavaDevice.THREAD_POOL);
        return devices.get(0);
    }

    private void addScoped(Device bound, List<Device> scoped) {
        modes.offered = null;
        if (bound != null) {
            scoped.add(0, bound);
        }
        scoped.removeAll(preferences().getFailedDevices());
        scoped.stream().filter(this::allows).forEach(this::add);
        noteMissing("every device of its scope has failed it, or is not allowed");
    }

    private void addBound(Device bound) {
        boolean wasOffered = bound == modes.offered;
        modes.offered = null;
        if (bound == null) {
            return;
        }
        if (modes.isAutomatic() && !preferences().isDeviceAmongPreferredDevices(bound)) {
            if (wasOffered) {
                return; // the program did not ask for it, and another thread has seen it fail
            }
            throw new AssertionError("The range was made for " + bound.getShortDescription()
                    + ", which is not, or no longer, among the preferred devices of "
                    + kernel.getClass().getName()
                    + ": make it for no device, or call KernelManager.setPreferredDevices");
        }
        if (!modes.isAutomatic() && !modes.wanted().name().equals(bound.getType().name())) {
            throw new AssertionError("The range was made for " + bound.getShortDescription()
                    + ", but the execution mode is " + modes.wanted() + ": change one of them");
        }
        add(bound);
    }

    private void addFor(Kernel.EXECUTION_MODE mode) {
        if (isComplete()) {
            return;
        }
        if (ExecutionModes.isAutomatic(mode)) {
            preferences().getPreferredDevices(kernel).forEach(this::add);
        } else if (mode.isOpenCL()) {
            addOfType(Device.TYPE.valueOf(mode.name()));
        } else {
            add(mode == Kernel.EXECUTION_MODE.SEQ ? JavaDevice.SEQUENTIAL : JavaDevice.THREAD_POOL);
        }
    }

    /** A mode that was set by hand also reaches devices that the preferences leave out. */
    private void addOfType(Device.TYPE type) {
        KernelPreferences preferences = preferences();
        List<Device> candidates = preferences.getPreferredDevices(null);
        candidates.addAll(OpenCLDevice.listDevices(type));
        candidates.removeAll(preferences.getFailedDevices());
        for (Device device : candidates) {
            if (device.getType() == type && allows(device)) {
                add(device);
                return;
            }
        }
        String reason = Platform.unavailableReason();
        noteMissing("it has no " + type + " to run on" + (reason == null ? "" : ": " + reason));
    }

    private void add(Device device) {
        if (!isComplete() && !devices.contains(device) && (device.getType() != Device.TYPE.ALT
                || kernel != null && kernel.hasFallbackAlgorithm())) {
            devices.add(device);
        }
    }

    private boolean isComplete() {
        return !devices.isEmpty() && !(devices.get(devices.size() - 1) instanceof OpenCLDevice);
    }

    private boolean allows(Device device) {
        return kernel == null || kernel.isAllowDevice(device);
    }

    private void noteMissing(String reason) {
        if (devices.isEmpty() && missing == null) {
            missing = reason;
        }
    }

    /** Whether a route is in Java only because there is no OpenCL. Loads no driver by itself. */
    private boolean lacksOpenCl() {
        if (!modes.isAutomatic() || !namedDevices().isEmpty()
                || preferences().isChosenByProgram()) {
            return false;
        }
        for (Device.TYPE type : manager.getPreferredDeviceTypes()) {
            if (type.rank <= Device.TYPE.CPU.rank) {
                return Platform.unavailableReason() != null;
            }
        }
        return false;
    }
}
