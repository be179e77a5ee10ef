package bc2cl.internal.marshal;

import bc2cl.internal.fields.NewObjects;
import bc2cl.internal.jni.Shared.ParameterKind;
import bc2cl.internal.shape.ObjectTable;
import bc2cl.internal.support.IntList;
import bc2cl.internal.translation.Parameter;
import java.lang.reflect.Array;
import java.util.List;

/**
 * Rebuilds the objects of a launch's shared heap, each once, and only those that the host can
 * reach. Their constructors have run on the device, and must not run again.
 */
final class HeapObjects {
    /** These three are positions among the fields that describe a class of arrays. */
    static final int ELEMENTS = 3;
    private static final int STARTS = 1;
    private static final int LENGTHS = 2;

    private final List<Parameter> parameters;
    private final Object[] buffers;
    private final ObjectTable table;
    private final References references;
    /** These two are by tag, and null for what is not in the heap. */
    private final Parameter.Made[] classes;
    private final Object[][] built;
    /** The handles of the objects whose contents are still to be set. */
    private final IntList unfilled = new IntList(1);

    /** Gives the object for an element of a buffer of handles. */
    interface References {
        Object object(Parameter parameter, int index);
    }

    HeapObjects(List<Parameter> parameters, Object[] buffers, ObjectTable table, HeapSizes sizes,
            References references) {
        this.parameters = parameters;
        this.buffers = buffers;
        this.table = table;
        this.references = references;
        Parameter claims = parameters.stream().filter(each -> each.kind == ParameterKind.CLAIMS)
                .findAny().orElseThrow(AssertionError::new);
        sizes.learn((long[]) buffers[claims.number]);
        classes = new Parameter.Made[table.tag(-1) + 1];
        built = new Object[classes.length][];
        for (Parameter.Made made : claims.made) {
            classes[made.tag] = made;
            built[made.tag] = new Object[sizes.used(parameters.get(made.fields[0]))];
        }
    }

    boolean has(int handle) {
        return classes[table.tag(handle)] != null;
    }

    /** Once the outermost call has returned, the object and all that it leads to are whole. */
    Object object(int handle) {
        Object[] ofClass = built[table.tag(handle)];
        int index = table.index(handle);
        if (ofClass[index] != null) {
            return ofClass[index];
        }
        ofClass[index] = allocate(classes[table.tag(handle)], index);
        boolean isOutermost = unfilled.count == 0;
        unfilled.add(handle);
        if (isOutermost) {
            for (int next = 0; next < unfilled.count; next++) {
                fill(unfilled.items[next]);
            }
            unfilled.count = 0;
        }
        return ofClass[index];
    }

    private Object allocate(Parameter.Made made, int index) {
        return made.type.isArray()
                ? Array.newInstance(made.type.getComponentType(), header(made, LENGTHS, index))
                : NewObjects.allocate(made.type);
    }

    private int header(Parameter.Made made, int which, int index) {
        return ((int[]) buffers[made.fields[which]])[index];
    }

    private void fill(int handle) {
        Parameter.Made made = classes[table.tag(handle)];
        int index = table.index(handle);
        Object object = built[made.tag][index];
        if (made.type.isArray()) {
            fillArray(object, parameters.get(made.fields[ELEMENTS]), header(made, STARTS, index));
            return;
        }
        for (int at = 1; at < made.fields.length; at++) {
            Parameter member = parameters.get(made.fields[at]);
            if (member.holdsHandles) {
                member.field.setReference(object, references.object(member, index));
            } else {
                member.field.setBits(object, member.stored.load(buffers[member.number], index));
            }
        }
    }

    private void fillArray(Object array, Parameter elements, int start) {
        if (!elements.holdsHandles) {
            System.arraycopy(buffers[elements.number], start, array, 0, Array.getLength(array));
            return;
        }
        Object[] objects = (Object[]) array;
        for (int i = 0; i < objects.length; i++) {
            objects[i] = references.object(elements, start + i);
        }
    }
}
