package bc2cl.internal.bridge;

import java.lang.reflect.Field;
import java.util.Collections;
import java.util.List;

/**
 * Runs one kernel object on devices. Making one costs nothing and loads nothing, and dropping one
 * frees what it holds. Callers take turns, except for {@link #cancel} and {@link #currentPass}.
 *
 * <p>Whatever translates throws {@link IllegalArgumentException} for a bad system property.
 */
public final class Session {
    public Session(Object kernel) {
    }

    /**
     * Runs the passes and waits for them. The sizes have one element for each dimension, and are
     * positive, as is the number of passes. The local size only counts if the kernel uses its
     * group, and must then divide the global size; otherwise it may be null.
     *
     * @throws KernelFault after the results so far have reached the host
     */
    public void execute(String entry, Device device, boolean sharedMemory, int[] globalSize,
            int[] localSize, int passes) throws BridgeException, KernelFault {
        throw unavailable();
    }

    /** Translates and builds, and runs nothing. Cheap when repeated. */
    public KernelLimits compile(String entry, Device device) throws BridgeException {
        throw unavailable();
    }

    /** Whether the kernel looks at local or group ids or sizes, barriers or local memory. */
    public boolean usesGroup(String entry) throws BridgeException {
        throw unavailable();
    }

    /** The OpenCL C that a typical launch runs. */
    public String source(String entry) throws BridgeException {
        throw unavailable();
    }

    /** The fields, of the kernel object or static, with one-dimensional arrays last used. */
    public List<Field> arrayFields() {
        return Collections.emptyList();
    }

    /** The time, as {@link System#nanoTime}, at which the last execution had its translation. */
    public long translatedAt() {
        return 0;
    }

    /** Likewise, when its program was built. */
    public long builtAt() {
        return 0;
    }

    /** Likewise, when its data had been gathered; never before {@link #builtAt}. */
    public long preparedAt() {
        return 0;
    }

    /** Makes later executions and transfers record {@link #profileEvents}. */
    public void setProfiling(boolean profiling) {
    }

    /** The commands since the last execution began. */
    public List<ProfileEvent> profileEvents() {
        return Collections.emptyList();
    }

    /** Ends a running execution after its current pass. Any thread may call. */
    public void cancel() {
    }

    /** The pass that is running, -2 while preparing or -1 when idle. Any thread may call. */
    public int currentPass() {
        return -1;
    }

    /** In explicit mode, arrays stay on the device between executions. */
    public void setExplicit(boolean explicit) {
    }

    /** Has the next execution send this array, of any depth, if the kernel holds it. */
    public void put(Object array) {
    }

    /** Fetches this array, of any depth, if the device has newer contents. */
    public void get(Object array) throws BridgeException {
    }

    /** Brings back all that only a device has and frees it there: call before running in Java. */
    public void leaveDevice() throws BridgeException {
    }

    /** Frees everything, without fetching, and ends explicit mode. The session stays usable. */
    public void dispose() {
    }

    private static BridgeException unavailable() {
        return new BridgeException(BridgeException.Kind.DEVICE_FAILED,
                Platform.unavailableReason());
    }
}
