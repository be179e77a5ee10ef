package bc2cl.internal.bridge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The value of each parameter for one launch: gathered from the host, then scattered back. */
final class Arguments {
    /** These two are as {@link Native#launch} takes them. */
    final long[] values;
    final Object[] arrays;

    private final Translation translation;
    private final List<Parameter> parameters;
    private final Placement placement;
    /** By node, so that an object is visited once for all its columns, while it is in the cache. */
    private final Map<Shape.Node, List<Transfer>> transfers = new LinkedHashMap<>();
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
        values = new long[2 * parameters.size()];
        arrays = new Object[parameters.size()];
        for (Parameter parameter : parameters) {
            long value = scalarOrCount(parameter, parameters, placement);
            values[2 * parameter.number] = value;
            Resident resident = residence != null ? residence.lodged(parameter) : null;
            if (resident != null) {
                arrays[parameter.number] = resident.buffer;
                values[2 * parameter.number + 1] = resident.id;
            } else if (!parameter.local) {
                arrays[parameter.number] = buffer(parameter, (int) value);
            }
        }
        eachTransfer(true);
    }

    long residenceHandle() {
        return residence != null ? residence.handle : 0;
    }

    /** Hands the kernel's writes to the host's objects, and prints what it printed. */
    void scatter() {
        eachTransfer(false);
        for (Parameter parameter : parameters) {
            if (parameter.holdsHandles && parameter.written && parameter.node != null
                    && !parameter.local) {
                new References(parameters, arrays, placement).scatter(parameter);
            }
        }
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

    /** Null for a scalar. */
    private Object buffer(Parameter parameter, int count) throws BridgeException {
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

    private Object elements(Parameter parameter, int count) throws BridgeException {
        if (PrintLog.isIn(parameter.node)) {
            log = new PrintLog(count, translation.translator, placement);
            return log.words;
        }
        if (direct.areBehind(parameter)) {
            return direct.take(parameter);
        }
        return placement.count(parameter.node) == 1 ? placement.objects(parameter.node)[0]
                : gathered(parameter);
    }

    private Object gathered(Parameter parameter) {
        boolean elements = parameter.kind == Parameter.Kind.ELEMENTS;
        if (staging == null) {
            staging = translation.takeStaging();
        }
        Transfer transfer = elements ? new Transfer.Rows(parameter, placement, staging)
                : parameter.counter ? new Transfer.Counters(parameter, placement, staging)
                : new Transfer.Column(parameter, placement, staging);
        transfers.computeIfAbsent(parameter.node, node -> new ArrayList<>()).add(transfer);
        return transfer.buffer;
    }

    private void eachTransfer(boolean gather) {
        for (Map.Entry<Shape.Node, List<Transfer>> ofNode : transfers.entrySet()) {
            Shape.Node node = ofNode.getKey();
            long cost = (long) Chunks.OBJECT_COST * placement.count(node)
                    + (node.isArray() ? placement.elementCount(node) : 0);
            Chunks.run(placement.count(node), cost, (from, to) -> {
                for (Transfer transfer : ofNode.getValue()) {
                    if (gather) {
                        transfer.gather(from, to);
                    } else if (transfer.snapshot != null) {
                        transfer.scatter(from, to);
                    }
                }
                return true;
            });
        }
    }
}
