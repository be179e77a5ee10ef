package jdk;

import static jdk.Loops.COUNT;
import static jdk.Loops.all;
import static jdk.Loops.bit;
import static jdk.Loops.check;
import static jdk.Loops.compare;
import static jdk.Loops.require;

import bc2cl.Parallel;
import java.awt.image.BufferedImage;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.zip.Adler32;
import java.util.zip.CRC32;

/** Dates, decimals, functions, pixels, generators and checksums. */
final class Values {
    private static final boolean IS_TRACING = Boolean.getBoolean("tests.tracing");
    private static final float SCALE = Float.parseFloat("-1.5");
    private static final char LETTER = "\uffee".charAt(0);
    private static final byte SMALL = Byte.parseByte("-3");

    private Values() {
    }

    static void run() {
        check("dates", Values::dates);
        decimals();
        functions();
        pixels();
        byte[] bytes = new byte[COUNT];
        new Random(1).nextBytes(bytes);
        compare("seeded generators and checksums", i -> {
            SplittableRandom random = new SplittableRandom(i);
            CRC32 checksum = new CRC32();
            checksum.update(i);
            checksum.update(bytes, i / 2, i / 2);
            Adler32 other = new Adler32();
            other.update(bytes, i / 3, i / 2);
            other.update(-i);
            return all(random.nextLong(), random.split().nextInt(1 + i), checksum.getValue(),
                    other.getValue());
        });
        compare("static finals", i -> {
            if (IS_TRACING) {
                System.out.println(i);
            }
            return all((long) (SCALE * i), LETTER, SMALL,
                    bit(ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN));
        });
    }

    private static LocalDate due(LocalDate start, int i) {
        LocalDate date = start.plusDays(Duration.ofHours(100L * i).toDays()).plusMonths(i);
        return date.plusDays(7 - date.getDayOfWeek().getValue());
    }

    private static void dates() {
        LocalDate start = LocalDate.of(2023, 12, 31);
        LocalDate[] dates = new LocalDate[COUNT];
        Parallel.forEach(COUNT, i -> dates[i] = due(start, i));
        for (int i = 0; i < COUNT; i++) {
            require(due(start, i).equals(dates[i]), dates[i] + " for " + due(start, i));
        }
    }

    private static void decimals() {
        BigDecimal limit = new BigDecimal("2.50");
        BigDecimal[] prices = new BigDecimal[COUNT];
        Arrays.setAll(prices, i -> BigDecimal.valueOf(i - 20, 1));
        compare("decimals", i -> all(prices[i].compareTo(limit), prices[i].signum(),
                prices[i].multiply(limit).setScale(0, RoundingMode.HALF_EVEN).longValue()));
        MathContext digits = new MathContext(2, RoundingMode.HALF_EVEN);
        compare("decimals in a context", i -> prices[i].multiply(limit).round(digits).hashCode());
    }

    private static void functions() {
        int[][] pairs = new int[COUNT][];
        Arrays.setAll(pairs, i -> new int[] {i * 7 % 5, i * 11 % 13});
        Comparator<int[]> order = Comparator.<int[]>comparingInt(pair -> pair[0]).reversed()
                .thenComparing(pair -> pair[1]);
        IntUnaryOperator twice = x -> 2 * x;
        IntUnaryOperator composed = twice.andThen(x -> x + 1).compose(Math::abs);
        Optional<Integer> offset = Optional.of(1000);
        compare("composed functions", i -> all(order.compare(pairs[i], pairs[COUNT - 1 - i]),
                composed.applyAsInt(40 - i), offset.filter(x -> x > 20 * i).orElse(-1)));
    }

    private static void pixels() {
        BufferedImage image = new BufferedImage(12, COUNT / 12, BufferedImage.TYPE_INT_ARGB);
        for (int i = 0; i < COUNT; i++) {
            image.setRGB(i % 12, i / 12, i * 0x0301f3a7);
        }
        compare("pixels", i -> image.getRGB(i % 12, i / 12));
    }
}
