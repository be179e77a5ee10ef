package jdk;

import java.nio.Buffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;

/** The arguments of an {@link OverlayCall}, which finds most of these methods by their names. */
public final class Samples {
    private static final long[] WHOLES = {
        0, 1, -1, 2, 3, -7, 10, 16, 32, '7', 'a', 'Z', '_', 127, -128, 0xdf, 0x3a3, 0x660, 0xd83d,
        0xde00, 0x1f600, 0x10400, 46_341, Integer.MAX_VALUE, Integer.MIN_VALUE, 1L << 32,
        3_037_000_500L, 0xfedcba9876543210L, Long.MAX_VALUE, Long.MIN_VALUE, 0x7c01,
    };
    private static final double[] REALS = {
        0.0, -0.0, 1, -1, 0.5, -2.5, 3, 1000, 0.3, 0.49999999999999994, 8_388_609, -0x1p63, 1e-5,
        Float.MIN_VALUE, Float.MAX_VALUE, Double.MIN_VALUE, Double.MAX_VALUE,
        Double.NEGATIVE_INFINITY, Double.NaN,
    };
    private static final String[] TEXTS = {
        "", "a", "Kitten", "tt", "stra\u00dfe \u00c4\u00ff", "\u732b\u0416", "12 > 3",
    };
    private static final String[] FORMATS = {"", "100%%%n", "%s", "<%-7s|%5s>"};
    private static final String[] CHARSET_NAMES = {"UTF-8", "iso-8859-1", "US-ASCII"};
    private static final Charset[] CHARSETS =
        {StandardCharsets.UTF_8, StandardCharsets.ISO_8859_1, StandardCharsets.US_ASCII};
    private static final Locale[] LOCALES = {Locale.ROOT, Locale.US, Locale.GERMANY};

    private Samples() {
    }

    /** A number from 0 to 1023 that looks random. */
    public static int pick(int seed, int place) {
        int mixed = (seed * 64 + place + 1) * 0x9e3779b9;
        return (mixed ^ mixed >>> 15) * 0x85ebca6b >>> 22;
    }

    public static int index(int n) {
        return n < 32 ? -1 : n < 600 ? n % 3 : n % 9;
    }

    public static long whole(int n) {
        return WHOLES[n % WHOLES.length];
    }

    public static double real(int n) {
        return REALS[n % REALS.length];
    }

    public static void move(Buffer buffer, int n) {
        buffer.limit(12 - n % 3).position(n % 2).mark().position(1 + n % 5);
    }

    public static String format(int n) {
        return FORMATS[n % FORMATS.length];
    }

    public static String charsetName(int n) {
        return CHARSET_NAMES[n % CHARSET_NAMES.length];
    }

    /** Any part of it is well-formed. */
    public static byte[] encoded(int n) {
        return new byte[] {'a', (byte) (n & 127), '?', 0};
    }

    public static String newString(int n) {
        return TEXTS[n % TEXTS.length];
    }

    public static CharSequence newCharSequence(int n) {
        return n % 2 == 0 ? newString(n) : newStringBuilder(n);
    }

    public static StringBuilder newStringBuilder(int n) {
        return new StringBuilder(newString(n));
    }

    public static StringBuffer newStringBuffer(int n) {
        return new StringBuffer(newString(n));
    }

    public static Charset newCharset(int n) {
        return CHARSETS[n % CHARSETS.length];
    }

    public static Locale newLocale(int n) {
        return LOCALES[n % LOCALES.length];
    }

    public static ByteOrder newByteOrder(int n) {
        return n % 2 == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    }

    public static Object newObject(int n) {
        return n < 100 ? null : n % 4;
    }

    public static Number newNumber(int n) {
        return whole(n);
    }

    public static Object[] newObjects(int n) {
        Object[] objects = new Object[n % 7];
        Arrays.setAll(objects, i -> pick(n, i) % 4);
        return objects;
    }

    public static Random newRandom(int n) {
        return new Random(n);
    }

    public static AtomicInteger newAtomicInteger(int n) {
        return new AtomicInteger((int) whole(n));
    }

    public static AtomicLong newAtomicLong(int n) {
        return new AtomicLong(whole(n));
    }

    public static AtomicIntegerArray newAtomicIntegerArray(int n) {
        AtomicIntegerArray array = new AtomicIntegerArray(3);
        array.set(n % 3, n % 5);
        return array;
    }

    public static AtomicLongArray newAtomicLongArray(int n) {
        AtomicLongArray array = new AtomicLongArray(3);
        array.set(n % 3, whole(n));
        return array;
    }

    public static LongAdder newLongAdder(int n) {
        LongAdder adder = new LongAdder();
        adder.add(whole(n));
        return adder;
    }

    public static Comparator<Object> newComparator(int n) {
        return (left, right) -> Integer.compare((Integer) left & n, (Integer) right & n);
    }

    public static Supplier<Object> newSupplier(int n) {
        return () -> newObject(n);
    }

    public static IntFunction<Object> newIntFunction(int n) {
        return x -> n - x;
    }

    public static IntUnaryOperator newIntUnaryOperator(int n) {
        return x -> n - x;
    }

    public static IntToLongFunction newIntToLongFunction(int n) {
        return x -> n - x;
    }

    public static IntToDoubleFunction newIntToDoubleFunction(int n) {
        return x -> n - x;
    }

    public static LongUnaryOperator newLongUnaryOperator(int n) {
        return x -> n - x;
    }

    public static IntBinaryOperator newIntBinaryOperator(int n) {
        return (x, y) -> n * x - y;
    }

    public static LongBinaryOperator newLongBinaryOperator(int n) {
        return (x, y) -> n * x - y;
    }

    /** Sums up all that can be seen of an object, but for the elements of a buffer. */
    public static long digestOther(Object value) {
        if (value instanceof Buffer) {
            Buffer buffer = (Buffer) value;
            return Loops.all(buffer.position(), buffer.limit(), buffer.capacity(),
                    Loops.bit(buffer.isReadOnly()));
        } else if (value instanceof CharSequence) {
            return value.toString().hashCode();
        } else if (value instanceof Object[]) {
            return Arrays.hashCode((Object[]) value);
        } else if (value instanceof Random) {
            return ((Random) value).nextLong();
        } else if (value instanceof AtomicInteger || value instanceof AtomicLong
                || value instanceof LongAdder) {
            return ((Number) value).longValue();
        } else if (value instanceof AtomicIntegerArray) {
            AtomicIntegerArray array = (AtomicIntegerArray) value;
            return array.length() != 3 ? array.length()
                    : Loops.all(array.get(0), array.get(1), array.get(2));
        } else if (value instanceof AtomicLongArray) {
            AtomicLongArray array = (AtomicLongArray) value;
            return array.length() != 3 ? array.length()
                    : Loops.all(array.get(0), array.get(1), array.get(2));
        }
        return value == null ? -1 : value.hashCode();
    }
}
