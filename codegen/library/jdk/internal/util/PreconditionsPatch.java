package jdk.internal.util;

import bc2cl.device.Intrinsics;
import java.util.List;

/** Leaves the message for a bad index unmade, so that catching one costs no formatting. */
final class PreconditionsPatch {
    private PreconditionsPatch() {}

    public static String outOfBoundsMessage(String kind, List<?> arguments) {
        return Intrinsics.unknownText();
    }
}
