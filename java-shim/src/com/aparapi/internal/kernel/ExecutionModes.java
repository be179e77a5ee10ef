package com.aparapi.internal.kernel;

import bc2cl.internal.support.Log;
import com.aparapi.Config;
import com.aparapi.Kernel;
import com.aparapi.device.Device;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * The execution modes that a program has set on one kernel object, and where that last ran. A
 * fallback changes only the latter, so every execution starts from what the program asked for. No
 * part of Aparapi's API.
 */
@SuppressWarnings("deprecation")
public final class ExecutionModes {
    private static final List<Kernel.EXECUTION_MODE> INITIAL = parse(Config.executionMode);

    /** The device that the last range of {@code execute(int)} was made for, until that runs. */
    Device offered;

    /** The list of modes to try. It is replaced, never changed, so that kernels can share it. */
    private List<Kernel.EXECUTION_MODE> modes = INITIAL;
    private int next = 1;
    private Kernel.EXECUTION_MODE wanted = INITIAL.get(0);
    private boolean mayFallBack = true;
    private volatile boolean ranSinceSet;
    private volatile Device last;

    public ExecutionModes() {
    }

    /** Copies the modes of another kernel, but not where that last ran. */
    public ExecutionModes(ExecutionModes other) {
        modes = other.modes;
        next = other.next;
        wanted = other.wanted;
        mayFallBack = other.mayFallBack;
    }

    /** The mode of the last run, unless another has been asked for since. */
    public Kernel.EXECUTION_MODE current() {
        if (!ranSinceSet) {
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

    public void set(Kernel.EXECUTION_MODE mode, boolean withFallback) {
        if (mode == null) {
            throw new IllegalArgumentException("The execution mode is null: use AUTO for no wish");
        }
        wanted = mode;
        mayFallBack = withFallback || !mode.isOpenCL();
        ranSinceSet = false;
        if (!withFallback) {
            modes = Arrays.asList(mode);
            next = 1;
        }
    }

    public void add(Kernel.EXECUTION_MODE... added) {
        List<Kernel.EXECUTION_MODE> longer = new ArrayList<>(modes);
        for (Kernel.EXECUTION_MODE mode : added) {
            if (!longer.contains(mode)) {
                longer.add(mode);
            }
        }
        modes = longer;
        next = 0;
        moveToNext();
    }

    public boolean hasNext() {
        return next < modes.size();
    }

    public void moveToNext() {
        if (hasNext()) {
            set(modes.get(next++), true);
        }
    }

    @Override
    public String toString() {
        return "modes=" + modes + ", current=" + current();
    }

    /** Whether the mode leaves the choice to the preferences of the kernel's class. */
    static boolean isAutomatic(Kernel.EXECUTION_MODE mode) {
        return mode == Kernel.EXECUTION_MODE.AUTO || mode == Kernel.EXECUTION_MODE.NONE;
    }

    /** Whether {@code com.aparapi.executionMode} leaves the choice to them. */
    static boolean startAutomatic() {
        return isAutomatic(INITIAL.get(0));
    }

    boolean isAutomatic() {
        return isAutomatic(wanted);
    }

    Kernel.EXECUTION_MODE wanted() {
        return wanted;
    }

    /** The modes to try after the wanted one. */
    List<Kernel.EXECUTION_MODE> later() {
        return modes.subList(next, modes.size());
    }

    boolean mayFallBack() {
        return mayFallBack;
    }

    /** Null before the first run. */
    Device lastDevice() {
        return last;
    }

    void ranOn(Device device) {
        if (last != device || !ranSinceSet) {
            last = device;
            ranSinceSet = true;
        }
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
