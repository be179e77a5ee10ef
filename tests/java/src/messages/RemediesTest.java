package messages;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bc2cl.Builtins;
import bc2cl.Parallel;
import com.aparapi.Kernel;
import com.aparapi.Range;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.NumberFormat;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parallel.Place;
import support.FreshJvm;

/** Each case has code that gets a remedy in its warning, and the same code once it is followed. */
@Tag("long")
class RemediesTest {
    private static final int COUNT = 32;

    private final int[] data = IntStream.range(0, COUNT).toArray();
    private volatile boolean isReady = true;
    private int total;

    private static void assertAdvises(String remedy, Runnable code) {
        List<String> warnings = Place.listen(code);
        assertEquals(1, warnings.size(), warnings.toString());
        assertTrue(warnings.get(0).contains("instead: " + Remedies.TEXTS.get(remedy)),
                warnings.get(0));
    }

    private static void followInCall(String remedy, Runnable before, Runnable after) {
        assertAdvises(remedy, before);
        assertEquals(List.of(), Place.listen(after));
    }

    /** The two must also give the same values. */
    private static void follow(String remedy, IntUnaryOperator before, IntUnaryOperator after) {
        int[] expected = new int[COUNT];
        int[] actual = new int[COUNT];
        followInCall(remedy, () -> store(before, expected), () -> store(after, actual));
        assertArrayEquals(expected, actual);
    }

    private static void store(IntUnaryOperator function, int[] results) {
        Parallel.forEach(COUNT, i -> results[i] = function.applyAsInt(i));
    }

    // ---- The JDK and the JVM ----

    @Test
    void host() {
        int cores = Runtime.getRuntime().availableProcessors();
        follow("REMEDY_HOST", i -> i + Runtime.getRuntime().availableProcessors(), i -> i + cores);
    }

    @Test
    void output() {
        followInCall("REMEDY_OUTPUT", () -> Parallel.forEach(2, i -> System.out.println(i)),
            () -> Parallel.forEach(2, i -> Builtins.printf("%d%n", i)));
    }

    @Test
    void files(@TempDir Path folder) throws IOException {
        File file = Files.write(folder.resolve("bytes"), new byte[5]).toFile();
        byte[] contents = Files.readAllBytes(file.toPath());
        follow("REMEDY_FILES", i -> i * (int) file.length(), i -> i * contents.length);
    }

    @Test
    void buffers() {
        IntBuffer direct = ByteBuffer.allocateDirect(Integer.BYTES).asIntBuffer();
        follow("REMEDY_BUFFERS", i -> i + ByteBuffer.allocateDirect(Integer.BYTES).getInt(0),
            i -> i + direct.get(0));
    }

    @Test
    void threads() {
        follow("REMEDY_THREADS", i -> IntStream.range(0, i).parallel().sum(), i -> {
            int sum = 0;
            for (int k = 0; k < i; k++) {
                sum += k;
            }
            return sum;
        });
    }

    @Test
    void nesting() {
        int[][] cells = new int[COUNT][COUNT];
        followInCall("REMEDY_NESTING",
            () -> Parallel.forEach(COUNT, y -> Parallel.forEach(COUNT, x -> cells[y][x]++)),
            () -> Parallel.forEach(COUNT, COUNT, (x, y) -> cells[y][x]++));
        assertTrue(Arrays.stream(cells).flatMapToInt(Arrays::stream).allMatch(cell -> cell == 2));
    }

    @Test
    void locks() {
        AtomicInteger sum = new AtomicInteger();
        followInCall("REMEDY_LOCKS", () -> Parallel.forEach(COUNT, i -> {
            synchronized (this) {
                total += i;
            }
        }), () -> Parallel.forEach(COUNT, i -> sum.addAndGet(i)));
        assertEquals(total, sum.get());
        Vector<Integer> locking = new Vector<>(List.of(3, 4));
        List<Integer> plain = new ArrayList<>(locking);
        follow("REMEDY_LOCKS", i -> locking.get(i % 2), i -> plain.get(i % 2));
    }

    @Test
    void sharedMaps() {
        Map<Integer, Integer> squares = new ConcurrentHashMap<>();
        follow("REMEDY_SHARED_MAPS", i -> squares.computeIfAbsent(i, key -> key * key),
            i -> squares.get(i));
    }

    private record Key(int number, int hash) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Key key && key.number == number;
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    private static int fillMap(int first, int spread) {
        Map<Key, Integer> map = new HashMap<>(64);
        for (int k = 0; k < 12; k++) {
            map.put(new Key(first + k, k * spread), k);
        }
        return map.size();
    }

    @Test
    void collisions() {
        follow("REMEDY_COLLISIONS", i -> fillMap(i, 0), i -> fillMap(i, 1));
    }

    @Test
    void bigNumbers() {
        BigInteger large = BigInteger.ONE.shiftLeft(3000);
        BigInteger small = BigInteger.ONE.shiftLeft(2400);
        BigInteger prime = BigInteger.valueOf(101);
        follow("REMEDY_NUMBERS", i -> large.multiply(large.setBit(i)).bitCount(),
            i -> small.multiply(small.setBit(i)).bitCount());
        follow("REMEDY_INVERSE",
            i -> BigInteger.valueOf(i + 1).modPow(BigInteger.valueOf(-1), prime).intValue(),
            i -> BigInteger.valueOf(i + 1).modInverse(prime).intValue());
    }

    @Test
    void dates() {
        follow("REMEDY_DATES", i -> new GregorianCalendar().isLeapYear(2000 + i) ? 1 : 0,
            i -> LocalDate.of(2000 + i, 1, 1).isLeapYear() ? 1 : 0);
    }

    private static native int inC(int value);

    @Test
    void javaBody() {
        followInCall("REMEDY_JAVA_BODY",
            () -> assertThrows(RuntimeException.class, () -> store(RemediesTest::inC, data)),
            () -> store(Math::abs, data));
    }

    private static final class Late {
        static final int[] TABLE = {System.identityHashCode(System.err) & 1};

        static {
            System.err.print("");
        }
    }

    private int readLate(int i) {
        return data[i] < COUNT / 8 ? 0 : Late.TABLE[0];
    }

    @Test
    void initialiser() throws ClassNotFoundException {
        assertAdvises("REMEDY_INITIALISE", () -> Parallel.ints(COUNT / 8, this::readLate).sum());
        Class.forName(Late.class.getName());
        assertEquals(List.of(), Place.listen(() -> Parallel.ints(COUNT, this::readLate).sum()));
    }

    @Test
    void waiting() {
        IntUnaryOperator before = i -> {
            while (!isReady) {
                data[i]++;
            }
            return data[i];
        };
        follow("REMEDY_NO_WAITING", before, i -> {
            for (int tries = 0; tries < 100 && !isReady; tries++) {
                data[i]++;
            }
            return data[i];
        });
    }

    private static int logIfHuge(double drawn) {
        if (drawn > 2) {
            System.out.println(drawn);
        }
        return (int) drawn;
    }

    @Test
    void seed() {
        follow("REMEDY_SEED", i -> logIfHuge(Math.random()),
            i -> logIfHuge(Builtins.randomDouble(7, i)));
    }

    // ---- Text ----

    @Test
    void text() {
        NumberFormat format = NumberFormat.getInstance();
        String[] texts = new String[COUNT];
        followInCall("REMEDY_TEXT", () -> Parallel.forEach(1, i -> texts[i] = format.format(i + 5)),
            () -> Parallel.forEach(1, i -> data[i] = i + 5));
        assertEquals(texts[0], format.format(data[0]));
    }

    @Test
    void caseAndCharsets() {
        String sigma = "\u03a3";
        follow("REMEDY_CASE", i -> sigma.toLowerCase().charAt(0),
            i -> Character.toLowerCase(sigma.charAt(0)));
        String word = "word";
        follow("REMEDY_CHARSETS", i -> word.getBytes(StandardCharsets.UTF_16LE)[0],
            i -> word.getBytes(StandardCharsets.UTF_8)[0]);
    }

    @Test
    void formats() {
        follow("REMEDY_FORMATS", i -> String.format("%g", i + 1.0).charAt(0),
            i -> String.format("%f", i + 1.0).charAt(0));
        followInCall("REMEDY_PRINTF",
            () -> Parallel.forEach(2, i -> Builtins.printf("%s%n", new Key(i, 0))),
            () -> Parallel.forEach(2, i -> Builtins.printf("%d %d%n", i, 0)));
    }

    @Test
    void patterns() {
        String[] words = {"ab", "b"};
        String[] expressions = {"(?<first>a).*"};
        Pattern pattern = Pattern.compile(expressions[0]);
        follow("REMEDY_PATTERNS",
            i -> Pattern.compile(expressions[0]).matcher(words[i % 2]).matches() ? 1 : 0,
            i -> pattern.matcher(words[i % 2]).matches() ? 1 : 0);
        follow("REMEDY_GROUPS", i -> pattern.matcher(words[0]).replaceAll("${first}").length(),
            i -> pattern.matcher(words[0]).replaceAll("$1").length());
    }

    // ---- Objects ----

    @Test
    void identity() {
        Object[] kept = new Object[COUNT];
        followInCall("REMEDY_HASH_CODE", () -> store(i -> {
            Object key = new int[] {i, i};
            kept[i] = key;
            return key.hashCode();
        }, data), () -> store(i -> {
            Object key = new Key(i, i);
            kept[i] = key;
            return key.hashCode();
        }, data));
        Integer five = 5;
        follow("REMEDY_EQUALS", i -> Integer.valueOf(i) == five ? 1 : 0,
            i -> Integer.valueOf(i).equals(five) ? 1 : 0);
    }

    @Test
    void builders() {
        StringBuilder shared = new StringBuilder();
        String[] texts = new String[1];
        followInCall("REMEDY_OWN_OBJECT", () -> Parallel.forEach(1, i -> shared.append(i)),
            () -> Parallel.forEach(1, i -> texts[i] = new StringBuilder().append(i).toString()));
        assertEquals(shared.toString(), texts[0]);
        Object[] kept = new Object[1];
        followInCall("REMEDY_CONTENTS",
            () -> Parallel.forEach(1, i -> kept[i] = new StringBuilder().append(i)),
            () -> Parallel.forEach(1, i -> kept[i] = new StringBuilder().append(i).toString()));
    }

    @Test
    void ownClasses() {
        Object[] foreign = {new File("a")};
        Object[] own = {"a"};
        follow("REMEDY_OWN_CLASSES", i -> foreign[0] instanceof Comparable ? i : 0,
            i -> own[0] instanceof Comparable ? i : 0);
    }

    private static final class Counter extends AtomicInteger implements Cloneable {
        private static final long serialVersionUID = 1L;

        Counter(int value) {
            super(value);
        }

        Counter cloned() {
            try {
                return (Counter) clone();
            } catch (CloneNotSupportedException e) {
                return this;
            }
        }
    }

    @Test
    void copies() {
        follow("REMEDY_COPY", i -> new Counter(i).cloned().get(),
            i -> new Counter(new Counter(i).get()).get());
    }

    @Test
    void exceptions() {
        IllegalStateException ready = new IllegalStateException();
        IntUnaryOperator before = i -> {
            try {
                throw ready;
            } catch (IllegalStateException e) {
                return i;
            }
        };
        follow("REMEDY_NEW_EXCEPTION", before, i -> {
            try {
                throw new IllegalStateException();
            } catch (IllegalStateException e) {
                return i;
            }
        });
    }

    // ---- Limits ----

    private static int scribble(int[] scratch, int i) {
        scratch[i] = i;
        return scratch[scratch.length - 1] + scratch.length;
    }

    private record Link(Link next) {
    }

    private static int lengthOf(Link list) {
        int length = 0;
        for (Link link = list; link != null; link = link.next) {
            length++;
        }
        return length;
    }

    @Test
    void room() {
        int limit = 300_000;
        int[] lengths = new int[COUNT];
        Arrays.fill(lengths, limit);
        follow("REMEDY_BOUND_LENGTH", i -> scribble(new int[lengths[i]], i),
            i -> scribble(new int[Math.min(lengths[i], limit)], i));
        IntUnaryOperator before = i -> {
            Link list = null;
            for (int k = 0; k < lengths[i]; k++) {
                list = new Link(list);
            }
            return lengthOf(list);
        };
        follow("REMEDY_BOUND_COUNT", before, i -> {
            Link list = null;
            for (int k = 0; k < limit; k++) {
                list = new Link(list);
            }
            return lengthOf(list);
        });
    }

    /** Makes 24 MB for the host, or recurses 1,000 calls deep. */
    static final class Hungry {
        static int depth(int left) {
            return left == 0 ? 0 : depth(left - 1) * 3 + left;
        }

        public static void main(String[] arguments) {
            int[][] rows = new int[1][];
            int[] depths = {1000};
            if (arguments[0].equals("heap")) {
                Parallel.forEach(rows.length, i -> rows[i] = new int[6_000_000]);
            } else {
                Parallel.forEach(1, i -> depths[i] = depth(depths[i]));
            }
        }
    }

    private static void followWithOption(String remedy, String job, String before, String after) {
        String warned = new FreshJvm().options("-Dbc2cl.device=best", before).run(Hungry.class, job)
                .assertSuccess();
        assertTrue(warned.contains("instead: " + Remedies.TEXTS.get(remedy)), warned);
        new FreshJvm().options("-Dbc2cl.strict=true", after).run(Hungry.class, job).assertSuccess();
    }

    @Test
    void options() {
        followWithOption("REMEDY_HEAP", "heap", "-Xmx64m", "-Xmx512m");
        followWithOption("REMEDY_RECURSION", "recursion", "-Dbc2cl.recursionLimit=2",
                "-Dbc2cl.recursionLimit=1024");
    }

    // ---- Aparapi's annotations ----

    private final class Annotated extends Kernel {
        private final int[] values = data;
        private final int step = 3 + total;

        @OpenCLMapping(mapTo = "count_bits")
        int misnamed(int value) {
            return Integer.bitCount(value);
        }

        @OpenCLMapping(mapTo = "popcount")
        int named(int value) {
            return Integer.bitCount(value);
        }

        @NoCL
        int computed() {
            return 3;
        }

        @NoCL
        int getStep() {
            return step;
        }

        @Override
        public void run() {
            values[getGlobalId()] = named(getGlobalId()) + getStep();
        }

        void runMisnamed() {
            values[getGlobalId()] = misnamed(getGlobalId());
        }

        void runComputed() {
            values[getGlobalId()] = computed();
        }
    }

    @Test
    void annotations() {
        Annotated kernel = new Annotated();
        Range range = Range.create(COUNT);
        followInCall("REMEDY_MAPPING", () -> kernel.execute("runMisnamed", range),
            () -> kernel.execute(range));
        followInCall("REMEDY_GETTER", () -> kernel.execute("runComputed", range),
            () -> kernel.execute(range));
        kernel.dispose();
    }

    // ---- Class files ----

    /** Is loaded anew, with or without its helper. */
    public static final class Client implements Runnable {
        @Override
        public void run() {
            int[] values = new int[COUNT];
            Parallel.forEach(COUNT, i -> values[i] = Helper.twice(i));
        }
    }

    static final class Helper {
        static int twice(int value) {
            return 2 * value;
        }
    }

    private static Runnable loadClient(Path folder, Class<?>... classes) throws Exception {
        for (Class<?> type : classes) {
            String name = type.getName().replace('.', '/') + ".class";
            Files.createDirectories(folder.resolve(name).getParent());
            try (InputStream bytes = ClassLoader.getSystemResourceAsStream(name)) {
                Files.copy(bytes, folder.resolve(name));
            }
        }
        ClassLoader api = new ClassLoader(RemediesTest.class.getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve)
                    throws ClassNotFoundException {
                if (name.startsWith("messages.")) {
                    throw new ClassNotFoundException(name);
                }
                return super.loadClass(name, resolve);
            }
        };
        return (Runnable) new URLClassLoader(new URL[] {folder.toUri().toURL()}, api)
                .loadClass(Client.class.getName()).getConstructor().newInstance();
    }

    @Test
    void classPath(@TempDir Path folder) throws Exception {
        Runnable alone = loadClient(folder.resolve("alone"), RemediesTest.class, Client.class);
        followInCall("REMEDY_CLASS_PATH", () -> assertThrows(Throwable.class, alone::run),
                loadClient(folder.resolve("all"), RemediesTest.class, Client.class, Helper.class));
    }

    // ---- Races ----

    @Test
    void races() {
        int[] sums = new int[4];
        Runnable racing = () -> Parallel.forEach(COUNT, i -> sums[0] += data[i]);
        followInCall("REMEDY_REDUCE", racing, () -> {
            sums[0] = 0;
            Parallel.forEach(COUNT, i -> Builtins.atomicAdd(sums, 0, data[i]));
            assertEquals(496, sums[0]);
            assertEquals(496, Parallel.ints(COUNT, i -> data[i]).sum());
        });
        followInCall("REMEDY_REDUCE_BY_KEY", () -> Parallel.forEach(COUNT, i -> sums[i % 4]++),
            () -> Parallel.ints(COUNT, i -> 1).sumByKey(i -> i % 4, sums));
        assertArrayEquals(new int[] {8, 8, 8, 8}, sums);
        AtomicInteger atomic = new AtomicInteger();
        followInCall("REMEDY_ATOMIC_FIELD", () -> Parallel.forEach(COUNT, i -> total += data[i]),
            () -> Parallel.forEach(COUNT, i -> atomic.addAndGet(data[i])));
        assertEquals(496, atomic.get());
        List<Integer> list = new ArrayList<>(2 * COUNT);
        Integer seven = 7;
        followInCall("REMEDY_OWN_ELEMENT", () -> Parallel.forEach(COUNT, i -> list.add(seven)),
            () -> Parallel.forEach(COUNT, i -> data[i] = seven));
    }
}
