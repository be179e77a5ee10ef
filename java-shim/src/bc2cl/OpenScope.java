package bc2cl;

import bc2cl.internal.context.ScopeState;
import bc2cl.internal.device.Target;
import bc2cl.internal.loops.Caller;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.adapter.DeviceTarget;
import com.aparapi.internal.adapter.Fetch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;

/** Checks a scope's arguments, and hands them to its {@link ScopeState}. */
final class OpenScope implements Scope {
    private final ScopeState state;

    OpenScope(List<Target> targets) {
        state = new ScopeState(targets);
    }

    static Scope keeping(List<Object> arrays) {
        arrays.forEach(OpenScope::checkArray);
        OpenScope scope = new OpenScope(Collections.emptyList());
        arrays.forEach(array -> scope.state.add(array, false));
        return scope;
    }

    /** Java passes a lone array of objects as the variable arguments themselves. */
    static List<Object> listOf(Object[] more, Object... leading) {
        List<Object> arrays = new ArrayList<>(Arrays.asList(leading));
        arrays.addAll(more != null && more.getClass() == Object[].class ? Arrays.asList(more)
                : Collections.singletonList(more));
        return arrays;
    }

    static Scope on(Device device, Device[] more) {
        LinkedHashSet<Device> devices = new LinkedHashSet<>(Collections.singleton(device));
        devices.addAll(Arrays.asList(more));
        if (devices.contains(null)) {
            throw new IllegalArgumentException("A device is null: see OpenCLDevice.listDevices");
        }
        if (devices.size() > 1 && !devices.stream().allMatch(OpenCLDevice.class::isInstance)) {
            throw new IllegalArgumentException("Only OpenCL devices can share a call: " + devices);
        }
        return new OpenScope(DeviceTarget.allOf(devices));
    }

    /** See {@link Caller.Keeper#keep}. An array that the program keeps is left to its scope. */
    void addIntermediate(Object array, boolean isScratch) {
        if (!state.names(array)) {
            state.add(array, isScratch);
        }
    }

    @Override
    public Scope scratch(Object array) {
        try {
            checkArray(array);
        } catch (IllegalArgumentException e) {
            close();
            throw e;
        }
        state.add(array, true);
        return this;
    }

    @Override
    public void put(Object array) {
        state.checkOpen();
        checkArray(array);
        Fetch.orThrow(() -> state.put(array));
    }

    @Override
    public void get(Object array) {
        state.checkOpen();
        checkArray(array);
        Fetch.orThrow(() -> state.get(array));
    }

    @Override
    public void close() {
        Fetch.orThrow(state::close);
    }

    private static void checkArray(Object array) {
        if (array == null || !array.getClass().isArray()) {
            throw new IllegalArgumentException("A scope keeps arrays, not "
                    + (array == null ? "null" : "a " + array.getClass().getName()));
        }
    }
}
