package bc2cl.internal.support;

import java.lang.reflect.Array;

/**
 * The primitive types. So that one piece of code serves them all, a value travels as <i>bits</i>:
 * an integral one widened as Java would, a floating one as its raw bits.
 */
public enum Primitive {
    BOOLEAN('Z', 1, boolean.class, Boolean.class),
    BYTE('B', 1, byte.class, Byte.class),
    CHAR('C', 2, char.class, Character.class),
    SHORT('S', 2, short.class, Short.class),
    INT('I', 4, int.class, Integer.class),
    LONG('J', 8, long.class, Long.class),
    FLOAT('F', 4, float.class, Float.class),
    DOUBLE('D', 8, double.class, Double.class);

    private static final Primitive[] ALL = values();

    public final char letter;
    public final int size;
    final Class<?> type;
    public final Class<?> arrayType;
    private final Class<?> box;

    Primitive(char letter, int size, Class<?> type, Class<?> box) {
        this.letter = letter;
        this.size = size;
        this.type = type;
        this.box = box;
        arrayType = newArray(0).getClass();
    }

    /** Null for a reference type. */
    public static Primitive of(Class<?> type) {
        for (Primitive primitive : ALL) {
            if (primitive.type == type) {
                return primitive;
            }
        }
        return null;
    }

    /** Null for a class that is no box. */
    public static Primitive ofBox(Class<?> box) {
        for (Primitive primitive : ALL) {
            if (primitive.box == box) {
                return primitive;
            }
        }
        return null;
    }

    /** How a value with this descriptor letter is stored in a buffer; a handle is an int. */
    public static Primitive stored(char letter) {
        for (Primitive primitive : ALL) {
            if (primitive.letter == letter) {
                return primitive;
            }
        }
        return INT;
    }

    public Object newArray(int length) {
        return Array.newInstance(type, length);
    }

    public long load(Object array, int index) {
        switch (letter) {
            case 'Z': return ((boolean[]) array)[index] ? 1 : 0;
            case 'B': return ((byte[]) array)[index];
            case 'C': return ((char[]) array)[index];
            case 'S': return ((short[]) array)[index];
            case 'I': return ((int[]) array)[index];
            case 'J': return ((long[]) array)[index];
            case 'F': return Float.floatToRawIntBits(((float[]) array)[index]);
            default: return Double.doubleToRawLongBits(((double[]) array)[index]);
        }
    }

    public void store(Object array, int index, long bits) {
        switch (letter) {
            case 'Z':
                ((boolean[]) array)[index] = bits != 0;
                break;
            case 'B':
                ((byte[]) array)[index] = (byte) bits;
                break;
            case 'C':
                ((char[]) array)[index] = (char) bits;
                break;
            case 'S':
                ((short[]) array)[index] = (short) bits;
                break;
            case 'I':
                ((int[]) array)[index] = (int) bits;
                break;
            case 'J':
                ((long[]) array)[index] = bits;
                break;
            case 'F':
                ((float[]) array)[index] = Float.intBitsToFloat((int) bits);
                break;
            default:
                ((double[]) array)[index] = Double.longBitsToDouble(bits);
                break;
        }
    }

    public boolean sameAt(Object left, Object right, int index) {
        return load(left, index) == load(right, index);
    }

    /** As the box's {@code valueOf} does. */
    public Object box(long bits) {
        switch (letter) {
            case 'Z': return bits != 0;
            case 'B': return (byte) bits;
            case 'C': return (char) bits;
            case 'S': return (short) bits;
            case 'I': return (int) bits;
            case 'J': return bits;
            case 'F': return Float.intBitsToFloat((int) bits);
            default: return Double.longBitsToDouble(bits);
        }
    }

    public long unbox(Object value) {
        switch (letter) {
            case 'Z': return (Boolean) value ? 1 : 0;
            case 'C': return (Character) value;
            case 'F': return Float.floatToRawIntBits((Float) value);
            case 'D': return Double.doubleToRawLongBits((Double) value);
            default: return ((Number) value).longValue();
        }
    }
}
