package bc2cl.internal.fields;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import bc2cl.internal.device.Platform;
import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Fields of any kind are read and set, in objects whose constructors have not run. */
class HostFieldTest {
    private static int constructed;
    private static volatile char letter;

    private record Each(boolean z, byte b, char c, short s, int i, long j, float f, double d) {
        Each {
            constructed++;
        }
    }

    private record Named(String name) {}

    @BeforeAll
    static void loadLibrary() {
        assertNull(Platform.unavailableReason());
    }

    private static HostField field(Class<?> owner, String name, Class<?> type) {
        return HostField.find(owner, name, type.descriptorString(), false);
    }

    @Test
    void recordsAreCopiedThroughColumns() throws ReflectiveOperationException {
        Object[] originals = {
            new Each(true, (byte) -1, '\uffff', (short) -1, -1, -1L << 40, -0f, Double.NaN),
            new Each(false, (byte) 1, 'a', (short) 2, 3, 4, 5, 6),
        };
        int before = constructed;
        Object[] copies = {NewObjects.allocate(Each.class), NewObjects.allocate(Each.class)};
        for (RecordComponent component : Each.class.getRecordComponents()) {
            HostField field = field(Each.class, component.getName(), component.getType());
            Object column = Array.newInstance(component.getType(), 2);
            field.gather(column, originals, 0, 2);
            assertEquals(component.getAccessor().invoke(originals[0]), Array.get(column, 0));
            field.scatter(column, 1, copies, 0, 1);
            field.scatter(column, 0, copies, 1, 2);
        }
        assertArrayEquals(new Object[] {originals[1], originals[0]}, copies);
        assertEquals(before, constructed);
        assertEquals(0xffff, field(Each.class, "c", char.class).getBits(copies[1]));
        assertEquals(-1, field(Each.class, "s", short.class).getBits(copies[1]));
    }

    @Test
    void privateFieldsOfTheJdkAreSet() {
        Object list = NewObjects.allocate(ArrayList.class);
        field(ArrayList.class, "elementData", Object[].class)
                .setReference(list, new Object[] {"a", "b", null});
        field(ArrayList.class, "size", int.class).setBits(list, 2);
        assertEquals(List.of("a", "b"), list);

        Object text = NewObjects.allocate(String.class);
        field(String.class, "value", byte[].class).setReference(text, new byte[] {'h', 'i'});
        assertEquals("hi", text);
    }

    @Test
    void staticFieldIgnoresTheObject() {
        HostField field = HostField.find(HostFieldTest.class, "letter", "C", true);
        field.setBits(null, 'x');
        assertEquals('x', letter);
        assertEquals('x', field.getBits("another object"));
    }

    @Test
    void wrongObjectsAndValuesAreRejected() {
        HostField name = field(Named.class, "name", String.class);
        Named named = new Named("kept");
        assertThrows(ClassCastException.class, () -> name.setReference(named, 1));
        assertThrows(ClassCastException.class, () -> name.getReference("no record"));
        assertThrows(NullPointerException.class, () -> name.getReference(null));
        assertThrows(NullPointerException.class, () -> name.setBits(named, 1));
        HostField size = field(ArrayList.class, "size", int.class);
        assertThrows(ClassCastException.class, () -> size.getReference(new ArrayList<>()));
        assertSame("kept", named.name());
    }
}
