package bc2cl.internal.support;

import java.util.regex.Pattern;

/** Finds the line of the program's from which this thread has called the API. */
public final class ProgramFrame {
    private static final Pattern NOT_OF_PROGRAM =
            Pattern.compile("bc2cl\\.[^.]*|(bc2cl\\.internal|com\\.aparapi\\.internal|java)\\..*");

    private ProgramFrame() {
    }

    /** A line break and a line as in a stack trace; or nothing, if there is no such frame. */
    public static String describe() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (!NOT_OF_PROGRAM.matcher(frame.getClassName()).matches()) {
                return "\n    at " + frame;
            }
        }
        return "";
    }
}
