package jdk;

import static jdk.Loops.COUNT;
import static jdk.Loops.all;
import static jdk.Loops.compare;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Times to text and back. */
final class Times {
    private static final int[] NANOS = {0, 0, 500_000_000, 1_000_000, 120_000, 1, 999_999_999};

    private Times() {
    }

    static void run() {
        compare("printing", i -> all(dateTime(i).toString().hashCode(),
                duration(i).toString().hashCode(),
                instant(i).plusSeconds((i % 3 - 1) * 999_999_999_999L).toString().hashCode()));
        String[] instants = texts(Times::instant);
        String[] dateTimes = texts(i -> dateTime(i));
        String[] times = texts(i -> i % 10 == 0 ? "23:59:59.25" : dateTime(i).toLocalTime());
        compare("parsing", i -> all(Instant.parse(instants[i]).hashCode(),
                LocalDateTime.parse(dateTimes[i]).hashCode(),
                LocalTime.parse(times[i]).toNanoOfDay()));
        String[] durations = texts(i -> i % 10 == 0 ? "-p2dT-0,5s" : duration(i));
        compare("parsing durations", i -> Duration.parse(durations[i]).hashCode());
        DateTimeFormatter plain = DateTimeFormatter.ofPattern("d/MM/yyyy 'at' pph:mm[XXX] D yy");
        compare("patterns", i -> {
            TemporalAccessor time = i % 2 == 0 ? dateTime(i)
                    : dateTime(i).atOffset(ZoneOffset.UTC);
            return plain.format(time).hashCode();
        });
        compare("fractions",
            i -> dateTime(i).format(DateTimeFormatter.ISO_LOCAL_DATE_TIME).hashCode());
    }

    private static String[] texts(IntFunction<Object> values) {
        String[] texts = new String[COUNT];
        Arrays.setAll(texts, i -> values.apply(i).toString());
        return texts;
    }

    private static Instant instant(int i) {
        return Instant.ofEpochSecond((i - 20) * 2_987_654_340L + i % 2 * i, NANOS[i % 7]);
    }

    private static LocalDateTime dateTime(int i) {
        return LocalDateTime.ofEpochSecond(instant(i).getEpochSecond(), NANOS[i % 7],
                ZoneOffset.UTC);
    }

    private static Duration duration(int i) {
        return Duration.ofSeconds((i - 40L) * i * i, NANOS[i % 7]);
    }
}
