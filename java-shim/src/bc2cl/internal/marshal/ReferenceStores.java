package bc2cl.internal.marshal;

import bc2cl.internal.fields.Chunks;
import bc2cl.internal.fields.NewObjects;
import bc2cl.internal.jni.Shared.ParameterKind;
import bc2cl.internal.shape.ObjectTable;
import bc2cl.internal.support.Primitive;
import bc2cl.internal.translation.Parameter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Turns the handles that a kernel wrote into references, building the objects that it made. A long
 * buffer is shared among threads, unless there is a shared heap, whose objects one thread must
 * finish before another could store them.
 */
final class ReferenceStores {
    /**
     * What a buffer starts with if the shape does not follow its references. No reference has this
     * handle: its tag is that of null, whose index is always 0.
     */
    static final int UNSTORED = Integer.MIN_VALUE;

    /** How many references are made ready before any is stored, so that they share one fence. */
    private static final int BATCH = 256;

    private final List<Parameter> parameters;
    /** By the number of their parameter. */
    private final Object[] buffers;
    private final ObjectTable table;
    /** Null unless the kernel has a shared heap. */
    private final HeapObjects heap;
    /** The objects that may be stored in several places. */
    private final Map<Serial, Object> built = new ConcurrentHashMap<>();

    /** Which work-item made an object, and as which of its objects. */
    private static final class Serial {
        private final long maker;
        private final long number;

        Serial(long maker, long number) {
            this.maker = maker;
            this.number = number;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Serial && ((Serial) other).maker == maker
                    && ((Serial) other).number == number;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(maker + 0x9e3779b97f4a7c15L * number);
        }
    }

    ReferenceStores(List<Parameter> parameters, Object[] buffers, ObjectTable table,
            HeapSizes sizes) {
        heap = sizes != null ? new HeapObjects(parameters, buffers, table, sizes, this::object)
                : null;
        this.parameters = parameters;
        this.buffers = buffers;
        this.table = table;
    }

    /** Stores each handle that has changed in the field or the element that it came from. */
    void scatter(Parameter parameter) {
        int count = parameter.field != null ? table.count(parameter.node)
                : table.elementCount(parameter.node);
        Chunks.Work work = (from, to) -> {
            Batch batch = new Batch(parameter, from, to);
            while (batch.next < to) {
                batch.fill();
                batch.store();
            }
            return true;
        };
        if (heap != null) {
            work.run(0, count);
        } else {
            Chunks.run(count, (long) Chunks.OBJECT_COST * count, work);
        }
    }

    /** Goes through a part of one buffer, some changed handles at a time. */
    private final class Batch {
        private final Parameter parameter;
        /** Null if every handle was {@link #UNSTORED}. */
        private final int[] before;
        private final int[] after;
        private final Object[] holders;
        /** Null unless the holders are arrays. */
        private final int[] offsets;
        private final int end;
        private final int[] positions;
        private final Object[] references;
        private int size;
        private int next;
        /** No later than the array that has the next position to store. */
        private int row;

        Batch(Parameter parameter, int from, int to) {
            this.parameter = parameter;
            before = parameter.edge() != null ? table.handles(parameter.edge()).items : null;
            after = (int[]) buffers[parameter.number];
            holders = table.objects(parameter.node);
            offsets = parameter.field == null ? table.offsets(parameter.node) : null;
            row = offsets != null ? ObjectTable.lastStartBefore(offsets, from) : 0;
            next = from;
            end = to;
            positions = new int[Math.min(BATCH, to - from)];
            references = new Object[positions.length];
        }

        void fill() {
            for (size = 0; next < end && size < positions.length;) {
                int handle = after[next];
                if (handle == (before != null ? before[next] : UNSTORED)) {
                    next++;
                    continue;
                }
                Parameter.Made made = madeWith(parameter, handle);
                if (made == null || hasSerial(made) || Primitive.ofBox(made.type) != null
                        || isApart(parameter, made)) {
                    references[size] = object(parameter, next);
                    positions[size++] = next++;
                    continue;
                }
                int first = next;
                int from = size;
                while (next < end && size < positions.length && after[next] == handle) {
                    positions[size++] = next++;
                }
                assemble(made, first, references, from, size);
            }
            NewObjects.finish();
        }

        void store() {
            for (int i = 0; i < size; i++) {
                if (offsets == null) {
                    parameter.field.setReference(holders[positions[i]], references[i]);
                    continue;
                }
                while (offsets[row + 1] <= positions[i]) {
                    row++;
                }
                ((Object[]) holders[row])[positions[i] - offsets[row]] = references[i];
            }
        }
    }

    private Object object(Parameter parameter, int index) {
        int handle = ((int[]) buffers[parameter.number])[index];
        Parameter.Made made = madeWith(parameter, handle);
        if (made != null) {
            return build(made, isApart(parameter, made) ? table.index(handle) : index);
        }
        return heap != null && heap.has(handle) ? heap.object(handle) : table.object(handle);
    }

    /** Null unless the handle stands for a value that the kernel made. */
    private Parameter.Made madeWith(Parameter parameter, int handle) {
        for (Parameter.Made made : parameter.made) {
            if (made.tag == table.tag(handle)) {
                return made;
            }
        }
        return null;
    }

    private boolean hasSerial(Parameter.Made made) {
        return made.fields.length > 0 && parameters.get(made.fields[0]).field == null;
    }

    /** Whether the value's fields have a place in the shared heap, and not that of its handle. */
    private boolean isApart(Parameter holder, Parameter.Made made) {
        if (made.fields.length == 0) {
            return false;
        }
        int parent = parameters.get(made.fields[0]).parent;
        return parent != holder.number
                && (holder.kind != ParameterKind.MADE || parent != holder.parent);
    }

    /** The constructor has run on the device, and must not run again. */
    private Object build(Parameter.Made made, int index) {
        Primitive boxed = Primitive.ofBox(made.type);
        if (boxed != null) {
            return boxed.box(bits(parameters.get(made.fields[0]), index));
        }
        Serial serial = !hasSerial(made) ? null
                : new Serial(bits(parameters.get(made.fields[0]), index),
                        bits(parameters.get(made.fields[1]), index));
        Object earlier = serial != null ? built.get(serial) : null;
        if (earlier != null) {
            return earlier;
        }
        Object[] one = new Object[1];
        assemble(made, index, one, 0, 1);
        earlier = serial != null ? built.putIfAbsent(serial, one[0]) : null;
        return earlier != null ? earlier : one[0];
    }

    /**
     * Makes the objects at consecutive indices of a buffer from {@code first} on, a field at a
     * time. Their constructors have run on the device, and must not run again.
     */
    private void assemble(Parameter.Made made, int first, Object[] objects, int from, int to) {
        for (int i = from; i < to; i++) {
            objects[i] = NewObjects.allocate(made.type);
        }
        for (int at = hasSerial(made) ? 2 : 0; at < made.fields.length; at++) {
            Parameter member = parameters.get(made.fields[at]);
            if (!member.holdsHandles) {
                member.field.scatter(buffers[member.number], first, objects, from, to);
                continue;
            }
            for (int i = from; i < to; i++) {
                member.field.setReference(objects[i], object(member, i - from + first));
            }
        }
    }

    private long bits(Parameter parameter, int index) {
        return parameter.stored.load(buffers[parameter.number], index);
    }
}
