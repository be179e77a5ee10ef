package jdk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static jdk.Loops.COUNT;
import static jdk.Loops.all;
import static jdk.Loops.bit;
import static jdk.Loops.compare;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Text that goes through charsets, locales, formats and regular expressions; and time zones. */
final class Texts {
    private static final Pattern NUMBER = Pattern.compile("(\\d+)(?:\\.(\\d*))?");
    private static final String[] LINES = {
        "", "one", "1,2.5,,three,", "  Stra\u00dfe  und\tWEG ", "\u732b,\u0416\u0436 x=17.", "a.b",
    };

    private Texts() {
    }

    static void run() {
        compare("case and charsets", i -> all(line(i).toUpperCase().hashCode(),
                line(i).toLowerCase(Locale.ROOT).hashCode(), recode(line(i) + "\ud83d\ude00")));
        compare("joining", i -> String.join("-", line(i), line(i / 6)).replace("e", "ee")
                .replace('-', '+').hashCode());
        compare("matching", i -> all(bit(line(i).matches("[a-z.]+|.*\\d")), numbersIn(line(i))));
        compare("splitting", i -> all(Arrays.hashCode(line(i).split(",")),
                Arrays.hashCode(line(i).split("\\s+", i % 3)), line(i).split("\\.").length));
        compare("replacing", i -> line(i).replaceAll("(\\w)e", "<$1>").replaceFirst("^ *", "#")
                .hashCode());
        compare("long text", i -> {
            StringBuilder text = new StringBuilder();
            for (int k = 0; k < 10 * i; k++) {
                text.append(k).append(' ');
            }
            return text.toString().hashCode();
        });
        compare("streams of text", i -> line(i).chars().distinct().sorted()
                .mapToObj(Integer::toString).collect(Collectors.joining("+")).hashCode());
        formats();
        String[] dates = new String[COUNT];
        Arrays.setAll(dates, i -> LocalDate.ofEpochDay(i * 1461L - 9).toString());
        compare("dates and identifiers", i -> all(LocalDate.parse(dates[i]).toEpochDay(),
                new UUID(-i, 31L * i).toString().hashCode()));
        ZoneId zone = ZoneId.of("Europe/Paris");
        compare("time zones", i -> Instant.ofEpochSecond(29_999_999L * i).atZone(zone).getHour());
    }

    private static String line(int i) {
        return LINES[i % LINES.length];
    }

    private static long recode(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return all(Arrays.hashCode(bytes), new String(bytes, UTF_8).hashCode(),
                new String(bytes, ISO_8859_1).hashCode(),
                Arrays.hashCode(text.substring(0, text.length() - 1).getBytes(UTF_8)));
    }

    private static long numbersIn(String line) {
        long sum = 0;
        for (Matcher found = NUMBER.matcher(line); found.find();) {
            sum = 31 * sum + Integer.parseInt(found.group(1)) + found.end(2);
        }
        return sum;
    }

    /** Half of the numbers are ties in their shortest text, and so not quite ties as doubles. */
    private static void formats() {
        Random random = new Random(1);
        double[] reals = new double[COUNT];
        Arrays.setAll(reals, i -> i % 2 == 0 ? (10 * random.nextInt(99_999) + 5) / 1000.0
                : Math.scalb(random.nextGaussian(), i / 3 - 10));
        Locale[] locales = {Locale.ROOT, Locale.GERMANY, Locale.FRANCE};
        compare("formats", i -> String.format(locales[i % 3],
                "%.2f|%,12.0f|%+09.3f|%-8d|%,d|%04X|%x|%5s|%c%b%%%n", reals[i], reals[i],
                (float) -reals[i], i - 9, Long.MIN_VALUE / (i + 1), i * 99, (byte) -i, line(i),
                (char) ('a' + i), i > 9).hashCode());
    }
}
