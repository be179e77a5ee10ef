package jdk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static jdk.Loops.COUNT;
import static jdk.Loops.all;
import static jdk.Loops.bit;
import static jdk.Loops.compare;

import java.io.IOException;
import java.math.BigDecimal;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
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
    private static final Pattern NUMBER = Pattern.compile("(?<whole>\\d+)(?:\\.(?<part>\\d*))?");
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
        compare("named groups", i -> namedIn(line(i)));
        compare("forms", i -> escape(line(i) + "\ud83d\ude00*-._~+%?".substring(i % 5 * 2)));
        String[] algorithms = {"MD5", "SHA-1", "sha-256"};
        compare("digests", i -> digest(algorithms[i % 3], line(i / 3).getBytes(UTF_8), i));
        formats();
        rareFormats();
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

    private static long namedIn(String line) {
        Matcher found = NUMBER.matcher(line);
        long sum = 0;
        while (found.find() && found.end("whole") < 9) {
            sum = all(sum, found.group("whole").hashCode(), found.start("part"));
        }
        return sum;
    }

    private static long escape(String text) {
        try {
            String escaped = URLEncoder.encode(text, "UTF-8");
            return all(escaped.hashCode(), URLEncoder.encode("\u00e9", "ISO-8859-1").hashCode(),
                    URLDecoder.decode(escaped + "%c3%a9\u732b", "utf-8").hashCode());
        } catch (IOException unknownCharset) {
            return -1;
        }
    }

    private static long digest(String algorithm, byte[] bytes, int i) {
        try {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            digest.update((byte) i);
            if (i % 4 == 0) {
                digest.reset();
            }
            digest.update(new byte[200], 1, 2 * i);
            return all(Arrays.hashCode(digest.digest(bytes)), Arrays.hashCode(digest.digest()),
                    digest.getDigestLength());
        } catch (NoSuchAlgorithmException never) {
            return -1;
        }
    }

    private static void rareFormats() {
        Random random = new Random(2);
        double[] reals = new double[COUNT];
        double[] corners = {0, -0.0, 9.9995, 0.99999999, 2e23, 1e-3, 1e7, Double.MAX_VALUE};
        Arrays.setAll(reals, i -> i < corners.length ? corners[i]
                : i % 2 == 0 ? (10 * random.nextInt(9999) + 5) / 1000.0
                : Math.scalb(random.nextGaussian(), 4 * i - 200));
        Locale[] locales = {Locale.ROOT, Locale.GERMANY};
        compare("octal, code points and cut text", i -> String.format("%o|%06o|%-3c|%c|%5.2s|%.0s|",
                Long.MIN_VALUE / (i + 1), (byte) -i, 0xffe0 + i, (byte) i, line(i), i).hashCode());
        compare("shortest text", i -> all(
                String.format(locales[i % 2], "%e|%+012.3E|%-9.0e|", reals[i], -reals[i], i / 7f)
                        .hashCode(),
                String.format("%s|%.1f|%9.4s", reals[i], i / 7.0, (float) reals[i]).hashCode()));
        BigDecimal[] decimals = new BigDecimal[COUNT];
        Arrays.setAll(decimals, i -> BigDecimal.valueOf((i - 40L) * i * i * 1995, i % 14 - i / 48));
        compare("formats of decimals", i -> String.format(locales[i % 2], "%.2f|%,+16.0f|%f|%s",
                decimals[i], decimals[i], decimals[i], decimals[i]).hashCode());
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
