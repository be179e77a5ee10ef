package bc2cl.internal.engine;

import bc2cl.internal.device.ProfileEvent;
import bc2cl.internal.jni.Shared.Command;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The timeline that {@code -Dbc2cl.trace=FILE} asks for, in the JSON trace format that Perfetto
 * opens. Each thread has a track for the host, and one for each kernel and transfer, since those
 * overlap. The format lets the list stay open, so the file is whole after every execution.
 */
final class Trace {
    private static final String PATH = System.getProperty("bc2cl.trace", "").trim();
    private static final double NANOS_PER_MICRO = 1000;
    private static Trace instance;

    private final PrintWriter out;
    private final long origin = System.nanoTime();
    private final Map<String, Integer> tracks = new HashMap<>();
    private String separator = "[";

    private Trace() throws IOException {
        out = new PrintWriter(PATH, "UTF-8");
    }

    /** Null if no trace was asked for. */
    static Trace get() {
        return PATH.isEmpty() ? null : open();
    }

    private static synchronized Trace open() {
        try {
            if (instance == null) {
                instance = new Trace();
            }
            return instance;
        } catch (IOException failure) {
            throw new IllegalArgumentException("the system property bc2cl.trace names a file that"
                    + " cannot be written: " + failure.getMessage(), failure);
        }
    }

    /** A stage on the host, between two values of {@link System#nanoTime}. */
    synchronized void stage(String name, long start, long end) {
        span("host", name, start, end);
    }

    /** The device has a clock of its own, so the first command is placed at {@code start}. */
    synchronized void commands(String kernel, List<ProfileEvent> events, long start) {
        long shift = start - events.stream().mapToLong(event -> event.queued).min().orElse(0);
        for (ProfileEvent event : events) {
            String name = event.label == null ? kernel
                    : (event.command == Command.UPLOAD ? "upload " : "download ") + event.label;
            span(name, name, event.started + shift, event.ended + shift);
        }
        out.flush();
    }

    private void span(String track, String name, long start, long end) {
        if (end > start) {
            write("{\"ph\":\"X\",\"name\":%s,\"pid\":1,\"tid\":%d,\"ts\":%.3f,\"dur\":%.3f}",
                    quoted(name), number(Thread.currentThread().getName() + ": " + track),
                    (start - origin) / NANOS_PER_MICRO, (end - start) / NANOS_PER_MICRO);
        }
    }

    private int number(String track) {
        if (!tracks.containsKey(track)) {
            tracks.put(track, tracks.size() + 1);
            write("{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":1,\"tid\":%d,"
                    + "\"args\":{\"name\":%s}}", tracks.size(), quoted(track));
        }
        return tracks.get(track);
    }

    private void write(String format, Object... values) {
        out.print(separator);
        out.printf(Locale.ROOT, format, values);
        separator = ",\n";
    }

    private static String quoted(String text) {
        StringBuilder result = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            if (letter < ' ' || letter > '~' || letter == '"' || letter == '\\') {
                result.append(String.format("\\u%04x", (int) letter));
            } else {
                result.append(letter);
            }
        }
        return result.append('"').toString();
    }
}
