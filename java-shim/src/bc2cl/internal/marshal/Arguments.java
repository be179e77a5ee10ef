package bc2cl.internal.marshal;

import bc2cl.internal.fields.Chunks;
import bc2cl.internal.jni.DeviceException;
import bc2cl.internal.jni.Native;
import bc2cl.internal.jni.Shared.ArgumentSlot;
import bc2cl.internal.jni.Shared.ParameterKind;
import bc2cl.internal.residency.ResidentBuffer;
import bc2cl.internal.residency.ResidentBuffers;
import bc2cl.internal.shape.ObjectTable;
import bc2cl.internal.shape.Shape;
import bc2cl.internal.support.IntList;
import bc2cl.internal.translation.Parameter;
import bc2cl.internal.translation.TranslatedInstance;
import bc2cl.internal.translation.Translation;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The value of each parameter for one launch: gathered from the host, then scattered back.
 *
 * <p>Volatile fields are read first and written last, so that whatever a thread or the kernel did
 * before it set one is seen by the other.
 */
public final class Arguments {
    /** This and {@link #arrays} are as {@link Native#launch} takes them. */
    public final long[] values;
    public final Object[] arrays;

    private final Translation translation;
    private final List<Parameter> parameters;
    private final ObjectTable table;
    private final List<GatheredData> gathered = new ArrayList<>();
    private final ResidentBuffers residents;
    private final Function<Object, Claim> claims;
    private final DirectArguments direct;
    /** Null unless the kernel has a shared heap. */
    private final HeapSizes heap;
    private GatherArrays reusable;
    private PrintLog log;
    /** Whether the kernel writes an array that was made for the launch. */
    private boolean mayScatter;

    /** Gathers the arguments. The resident buffers are null, or are prepared for this launch. */
    public Arguments(TranslatedInstance instance, ResidentBuffers residents,
            Function<Object, Claim> claims, DirectArguments direct, HeapSizes heap)
            throws DeviceException {
        this.claims = claims;
        this.heap = heap;
        this.residents = residents;
        translation = instance.translation;
        table = instance.table;
        parameters = translation.translator.parameters;
        this.direct = direct;
        values = new long[ArgumentSlot.COUNT * parameters.size()];
        arrays = new Object[parameters.size()];
        gather(true);
        gather(false);
        if (heap != null) {
            heap.requireRoomForResults();
        }
    }

    private void gather(boolean volatiles) throws DeviceException {
        for (Parameter parameter : parameters) {
            if (parameter.isVolatile() == volatiles) {
                supply(parameter);
            }
        }
        copyAll(volatiles, true);
    }

    private void supply(Parameter parameter) throws DeviceException {
        int slots = ArgumentSlot.COUNT * parameter.number;
        long value = valueOf(parameter);
        values[slots + ArgumentSlot.VALUE] = value;
        ResidentBuffer resident = residents != null ? residents.of(parameter) : null;
        if (resident != null) {
            arrays[parameter.number] = resident.hostArray instanceof Buffer
                    ? direct.acquire(parameter) : resident.hostArray;
            values[slots + ArgumentSlot.RESIDENT] = resident.handle;
            Claim claim = claims.apply(resident.hostArray);
            values[slots + ArgumentSlot.NEEDS_UPLOAD] =
                    resident.needsUpload() && claim != Claim.BLANK ? 1 : 0;
            values[slots + ArgumentSlot.IS_PRIVATE] = claim != Claim.NONE ? 1 : 0;
        } else if (!parameter.local) {
            Object own = programsArray(parameter);
            arrays[parameter.number] = own != null ? own : buffer(parameter, (int) value);
            values[slots + ArgumentSlot.IS_PRIVATE] = own != null ? 0 : 1;
            mayScatter |= own == null && parameter.written;
        }
    }

    private long valueOf(Parameter parameter) {
        switch (parameter.kind) {
            case MADE:
                return valueOf(parameters.get(parameter.parent));
            case CAPACITY:
                return heap.capacity(parameter);
            case CLAIMS:
                return heap.sectionCount();
            default:
                return scalarOrCount(parameter, table);
        }
    }

    /** The seed of the random numbers that the program has not seeded; null if it draws none. */
    public Long seed() {
        for (Parameter parameter : parameters) {
            if (parameter.isSeedOfDraws()) {
                return values[ArgumentSlot.COUNT * parameter.number + ArgumentSlot.VALUE];
            }
        }
        return null;
    }

    /** Has each work-item draw what it did with this {@link #seed}. */
    public void reseed(long seed) {
        for (Parameter parameter : parameters) {
            if (parameter.isSeedOfDraws()) {
                values[ArgumentSlot.COUNT * parameter.number + ArgumentSlot.VALUE] = seed;
            }
        }
    }

    /** Copies what the kernel stored into the program's objects. */
    public void scatter() {
        if (!mayScatter) {
            return;
        }
        ReferenceStores references = new ReferenceStores(parameters, arrays, table, heap);
        scatter(references, false);
        scatter(references, true);
    }

    private void scatter(ReferenceStores references, boolean volatiles) {
        copyAll(volatiles, false);
        for (Parameter parameter : parameters) {
            if (parameter.holdsHandles && parameter.written && parameter.node != null
                    && !parameter.local && parameter.isVolatile() == volatiles) {
                references.scatter(parameter);
            }
        }
    }

    /** After {@link #scatter}: what to throw if an update could not be merged, or else null. */
    public DeviceException conflict() {
        for (GatheredData data : gathered) {
            if (data.hasConflict()) {
                String atomic = data.parameter.field != null
                        ? data.parameter.field.owner.getSimpleName() : "atomic array";
                return new DeviceException(DeviceException.Kind.UNSUITABLE_INPUT, "a Java thread"
                        + " changed an " + atomic
                        + " while a device relied on its value, so the kernel's update of it is"
                        + " lost. Threads can share one with a running kernel that ignores its old"
                        + " values", true);
            }
        }
        return null;
    }

    public void print() {
        if (log != null) {
            log.print();
        }
    }

    /** Lets a later call reuse the gathered arrays. This object must not be used afterwards. */
    public void release() {
        if (reusable != null) {
            reusable.returnTo(translation);
        }
    }

    /** The bytes of the kernel's buffers in local memory. */
    public static long localBytes(TranslatedInstance instance) {
        long bytes = 0;
        for (Parameter parameter : instance.translation.translator.parameters) {
            if (parameter.local) {
                bytes += parameter.stored.size * scalarOrCount(parameter, instance.table);
            }
        }
        return bytes;
    }

    /** The bits of a scalar, or the number of elements in a buffer. */
    public static long scalarOrCount(Parameter parameter, ObjectTable table) {
        Shape.Node node = parameter.node;
        switch (parameter.kind) {
            case FIELD:
                return parameter.holdsHandles ? table.handles(parameter.edge()).items[0]
                        : parameter.field.getBits(table.objects(node)[0]);
            case LENGTH:
                return table.count(node) == 0 ? 0 : Shape.lengthOf(table.objects(node)[0]);
            case SHORTEST:
            case LONGEST:
                return extremeLength(table.offsets(node), parameter.kind == ParameterKind.LONGEST);
            case ELEMENTS:
                return table.elementCount(node);
            case OFFSETS:
                return table.count(node) + 1;
            default:
                return table.count(node);
        }
    }

    private static int extremeLength(int[] offsets, boolean longest) {
        int extreme = offsets.length > 1 ? offsets[1] : 0;
        for (int i = 2; i < offsets.length; i++) {
            int length = offsets[i] - offsets[i - 1];
            extreme = longest ? Math.max(extreme, length) : Math.min(extreme, length);
        }
        return extreme;
    }

    /** The program's array or direct buffer, if the launcher can take that as it is; or null. */
    private Object programsArray(Parameter parameter) throws DeviceException {
        if (parameter.kind != ParameterKind.ELEMENTS || parameter.holdsHandles
                || PrintLog.isIn(parameter.node) || parameter.node.hasAtomicElements) {
            return null;
        }
        if (direct.hasDirectMemory(parameter)) {
            return direct.acquire(parameter);
        }
        return table.count(parameter.node) == 1 ? table.objects(parameter.node)[0] : null;
    }

    /** An array that no other thread writes; null for a scalar. */
    private Object buffer(Parameter parameter, int count) {
        switch (parameter.kind) {
            case OFFSETS:
                return table.offsets(parameter.node);
            case MADE:
                return reusable().filled(parameter, count, 0);
            case CLAIMS:
                return parameter.stored.newArray(count);
            case ELEMENTS:
                return parameter.holdsHandles ? handles(parameter) : elements(parameter, count);
            case COLUMN:
                return parameter.holdsHandles ? handles(parameter) : gatherBuffer(parameter);
            default:
                return null;
        }
    }

    private int[] handles(Parameter parameter) {
        if (parameter.edge() == null) {
            return (int[]) reusable().filled(parameter, (int) scalarOrCount(parameter, table),
                    ReferenceStores.UNSTORED);
        }
        IntList handles = table.handles(parameter.edge());
        return parameter.written ? Arrays.copyOf(handles.items, handles.count) : handles.items;
    }

    private Object elements(Parameter parameter, int count) {
        if (PrintLog.isIn(parameter.node)) {
            log = new PrintLog(count, translation.translator, table);
            return log.words;
        }
        return gatherBuffer(parameter);
    }

    private GatherArrays reusable() {
        if (reusable == null) {
            reusable = GatherArrays.takeFrom(translation);
        }
        return reusable;
    }

    private Object gatherBuffer(Parameter parameter) {
        GatheredData data = GatheredData.of(parameter, table, reusable());
        gathered.add(data);
        return data.buffer;
    }

    /** Node by node, so that an object is visited for all its columns while it is in the cache. */
    private void copyAll(boolean volatiles, boolean gather) {
        if (gathered.isEmpty()) {
            return;
        }
        Map<Shape.Node, List<GatheredData>> byNode = new LinkedHashMap<>();
        for (GatheredData data : gathered) {
            if (data.parameter.isVolatile() == volatiles && (gather || data.snapshot != null)) {
                byNode.computeIfAbsent(data.parameter.node, node -> new ArrayList<>()).add(data);
            }
        }
        byNode.forEach((node, ofNode) -> {
            long cost = (long) Chunks.OBJECT_COST * table.count(node)
                    + (node.isArray() ? table.elementCount(node) : 0);
            Chunks.run(table.count(node), cost, (from, to) -> {
                for (GatheredData data : ofNode) {
                    if (gather) {
                        data.gather(from, to);
                    } else {
                        data.scatter(from, to);
                    }
                }
                return true;
            });
        });
    }
}
