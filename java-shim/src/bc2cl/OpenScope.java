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

    static Scope keeping(List<Object> arguments) {
        OpenScope scope = new OpenScope(Collections.emptyList());
        arguments.forEach(data -> scope.add(data, false));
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
    public Scope scratch(Object data) {
        state.checkOpen();
        add(data, true);
        return this;
    }

    @Override
    public void put(Object data) {
        state.checkOpen();
        Fetch.orThrow(() -> state.put(requireData(data)));
    }

    @Override
    public void get(Object data) {
        state.checkOpen();
        Fetch.orThrow(() -> state.get(requireData(data)));
    }

    @Override
    public void close() {
        Fetch.orThrow(state::close);
    }

    /** Closes the scope if this fails, since a {@code try} may not have got hold of it yet. */
    private void add(Object data, boolean isScratch) {
        try {
            state.add(requireData(data), isScratch);
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    private static Object requireData(Object data) {
        if (data == null) {
            throw new IllegalArgumentException("A scope keeps arrays and buffers, not null");
        }
        return data;
    }
}
