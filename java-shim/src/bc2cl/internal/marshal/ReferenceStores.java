package bc2cl.internal.marshal;

import bc2cl.internal.fields.NewObjects;
import bc2cl.internal.shape.ObjectTable;
import bc2cl.internal.support.Primitive;
import bc2cl.internal.translation.Parameter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns the handles that a kernel wrote into references, building the objects that it made. */
final class ReferenceStores {
    private final List<Parameter> parameters;
    /** By the number of their parameter. */
    private final Object[] buffers;
    private final ObjectTable table;
    /** The objects that may be stored in several places. */
    private final Map<Serial, Object> built = new HashMap<>();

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

    ReferenceStores(List<Parameter> parameters, Object[] buffers, ObjectTable table) {
        this.parameters = parameters;
        this.buffers = buffers;
        this.table = table;
    }

    /** Stores each handle that has changed in the field or the element that it came from. */
    void scatter(Parameter parameter) {
        int[] before = table.handles(parameter.edge()).items;
        int[] after = (int[]) buffers[parameter.number];
        Object[] holders = table.objects(parameter.node);
        int at = 0;
        for (int holder = 0; holder < table.count(parameter.node); holder++) {
            if (parameter.field != null) {
                if (after[holder] != before[holder]) {
                    parameter.field.setReference(holders[holder], object(parameter, holder));
                }
                continue;
            }
            Object[] elements = (Object[]) holders[holder];
            for (int i = 0; i < elements.length; i++, at++) {
                if (after[at] != before[at]) {
                    elements[i] = object(parameter, at);
                }
            }
        }
    }

    private Object object(Parameter parameter, int index) {
        int handle = ((int[]) buffers[parameter.number])[index];
        for (Parameter.Made made : parameter.made) {
            if (made.tag == table.tag(handle)) {
                return build(made, index);
            }
        }
        return table.object(handle);
    }

    /** The constructor has run on the device, and must not run again. */
    private Object build(Parameter.Made made, int index) {
        Primitive boxed = Primitive.ofBox(made.type);
        if (boxed != null) {
            return boxed.box(bits(parameters.get(made.fields[0]), index));
        }
        boolean hasSerial = made.fields.length > 0 && parameters.get(made.fields[0]).field == null;
        Object object = NewObjects.allocate(made.type);
        if (hasSerial) {
            Object earlier = built.putIfAbsent(new Serial(
                    bits(parameters.get(made.fields[0]), index),
                    bits(parameters.get(made.fields[1]), index)), object);
            if (earlier != null) {
                return earlier;
            }
        }
        for (int at = hasSerial ? 2 : 0; at < made.fields.length; at++) {
            Parameter member = parameters.get(made.fields[at]);
            if (member.holdsHandles) {
                member.field.setReference(object, object(member, index));
            } else {
                member.field.setBits(object, bits(member, index));
            }
        }
        NewObjects.finish();
        return object;
    }

    private long bits(Parameter parameter, int index) {
        return parameter.stored.load(buffers[parameter.number], index);
    }
}
