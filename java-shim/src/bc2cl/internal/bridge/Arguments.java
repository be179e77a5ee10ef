package bc2cl.internal.bridge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The value of each parameter for one launch: gathered from the host, then scattered back.
 *
 * <p>Volatile fields are read first and written last, so that whatever a thread or the kernel did
 * before it set one is seen by the other.
 */
final class Arguments {
    /** Of one parameter, in {@link #values}. */
    private static final int VALUE = 0;
    private static final int RESIDENT = 1;
    private static final int NEEDS_UPLOAD = 2;
    private static final int IS_PRIVATE = 3;
    private static final int SLOTS = 4;

    /** These two are as {@link Native#launch} takes them. */
    final long[] values;
    final Object[] arrays;

    private final Translation translation;
    private final List<Parameter> parameters;
    private final Placement placement;
    private final List<Transfer> transfers = new ArrayList<>();
    private final Residence residence;
    private final DirectArguments direct;
    private Staging staging;
    private PrintLog log;

    /** The residence is null, or has just lodged what is to stay on the device. */
    Arguments(Binding binding, Residence residence, DirectArguments direct)
            throws BridgeException {
        this.residence = residence;
        translation = binding.translation;
        placement = binding.placement;
        parameters = translation.translator.parameters;
        this.direct = direct;
        values = new long[SLOTS * parameters.size()];
        arrays = new Object[parameters.size()];
        gather(true);
        gather(false);
    }

    private void gather(boolean volatiles) throws BridgeException {
        for (Parameter parameter : parameters) {
            if (parameter.isVolatile() == volatiles) {
                supply(parameter);
            }
        }
        eachTransfer(volatiles, true);
    }

    private void supply(Parameter parameter) throws BridgeException {
        int slots = SLOTS * parameter.number;
        long value = scalarOrCount(parameter, parameters, placement);
        values[slots + VALUE] = value;
        Resident resident = residence != null ? residence.lodged(parameter) : null;
        if (resident != null) {
            arrays[parameter.number] = resident.buffer;
            values[slots + RESIDENT] = resident.handle;
            values[slots + NEEDS_UPLOAD] = resident.toSend.isEmpty() ? 0 : 1;
        } else if (!parameter.local) {
            Object own = programsOwn(parameter);
            arrays[parameter.number] = own != null ? own : buffer(parameter, (int) value);
            values[slots + IS_PRIVATE] = own != null ? 0 : 1;
        }
    }

    /** Hands the kernel's writes to the host's objects. */
    void scatter() {
        scatter(false);
        scatter(true);
    }

    private void scatter(boolean volatiles) {
        eachTransfer(volatiles, false);
        for (Parameter parameter : parameters) {
            if (parameter.holdsHandles && parameter.written && parameter.node != null
                    && !parameter.local && parameter.isVolatile() == volatiles) {
                new References(parameters, arrays, placement).scatter(parameter);
            }
        }
    }

    /** After {@link #scatter}: what to throw if an update could not be merged, or else null. */
    BridgeException conflict() {
        for (Transfer transfer : transfers) {
            if (transfer.hasConflict()) {
                return new BridgeException(BridgeException.Kind.UNSUITABLE_INPUT, "a Java thread"
                        + " changed an " + transfer.parameter.field.field.getDeclaringClass()
                                .getSimpleName()
                        + " while a device relied on its value, so the kernel's update of it is"
                        + " lost. Threads can share one with a running kernel that ignores its old"
                        + " values", true);
            }
        }
        return null;
    }

    /** Prints what the kernel printed. */
    void print() {
        if (log != null) {
            log.print();
        }
    }

    /** Nothing may be used afterwards. */
    void release() {
        if (staging != null) {
            translation.returnStaging(staging);
        }
    }

    static long scalarOrCount(Parameter parameter, List<Parameter> all, Placement placement) {
        Shape.Node node = parameter.node;
        switch (parameter.kind) {
            case FIELD:
                return parameter.holdsHandles ? placement.handles(parameter.edge()).items[0]
                        : parameter.field.getBits(placement.objects(node)[0]);
            case LENGTH:
                return placement.count(node) == 0 ? 0 : Shape.lengthOf(placement.objects(node)[0]);
            case SHORTEST:
            case LONGEST:
                return extremeLength(placement.offsets(node),
                        parameter.kind == Parameter.Kind.LONGEST);
            case ELEMENTS:
                return placement.elementCount(node);
            case OFFSETS:
                return placement.count(node) + 1;
            case COLUMN:
                return placement.count(node);
            default:
                return scalarOrCount(all.get(parameter.parent), all, placement);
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
    private Object programsOwn(Parameter parameter) throws BridgeException {
        if (parameter.kind != Parameter.Kind.ELEMENTS || parameter.holdsHandles
                || PrintLog.isIn(parameter.node)) {
            return null;
        }
        if (direct.areBehind(parameter)) {
            return direct.take(parameter);
        }
        return placement.count(parameter.node) == 1 ? placement.objects(parameter.node)[0] : null;
    }

    /** An array that no other thread writes; null for a scalar. */
    private Object buffer(Parameter parameter, int count) {
        switch (parameter.kind) {
            case OFFSETS:
                return placement.offsets(parameter.node);
            case MADE:
                return parameter.stored.newArray(count);
            case ELEMENTS:
                return parameter.holdsHandles ? handles(parameter) : elements(parameter, count);
            case COLUMN:
                return parameter.holdsHandles ? handles(parameter) : gathered(parameter);
            default:
                return null;
        }
    }

    private int[] handles(Parameter parameter) {
        IntList handles = placement.handles(parameter.edge());
        return parameter.written ? Arrays.copyOf(handles.items, handles.count) : handles.items;
    }

    private Object elements(Parameter parameter, int count) {
        if (PrintLog.isIn(parameter.node)) {
            log = new PrintLog(count, translation.translator, placement);
            return log.words;
        }
        return gathered(parameter);
    }

    private Object gathered(Parameter parameter) {
        if (staging == null) {
            staging = translation.takeStaging();
        }
        Transfer transfer = Transfer.of(parameter, placement, staging);
        transfers.add(transfer);
        return transfer.buffer;
    }

    /** Node by node, so that an object is visited for all its columns while it is in the cache. */
    private void eachTransfer(boolean volatiles, boolean gather) {
        if (transfers.isEmpty()) {
            return;
        }
        Map<Shape.Node, List<Transfer>> byNode = new LinkedHashMap<>();
        for (Transfer transfer : transfers) {
            if (transfer.parameter.isVolatile() == volatiles
                    && (gather || transfer.snapshot != null)) {
                byNode.computeIfAbsent(transfer.parameter.node, node -> new ArrayList<>())
                        .add(transfer);
            }
        }
        byNode.forEach((node, ofNode) -> {
            long cost = (long) Chunks.OBJECT_COST * placement.count(node)
                    + (node.isArray() ? placement.elementCount(node) : 0);
            Chunks.run(placement.count(node), cost, (from, to) -> {
                for (Transfer transfer : ofNode) {
                    if (gather) {
                        transfer.gather(from, to);
                    } else {
                        transfer.scatter(from, to);
                    }
                }
                return true;
            });
        });
    }
}
