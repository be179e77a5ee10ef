package bc2cl.internal.engine;

import bc2cl.internal.device.Target;
import bc2cl.internal.marshal.Claim;
import bc2cl.internal.pool.PoolBody;
import bc2cl.internal.range.NdRange;
import bc2cl.internal.range.WorkItemFault;
import bc2cl.internal.support.CallFailedException;
import bc2cl.internal.support.Once;
import bc2cl.internal.translation.Translatable;
import java.util.Arrays;

/** The code that each work-item runs: an entry method of an object, and how Java runs the same. */
public interface Body extends Translatable {
    /** The body's name in messages. */
    String name();

    /** Tells the program which work-item failed, such as " at index 3"; or is empty. */
    String describeItem(NdRange range, int[] globalId, int pass);

    /** The exception for a call in which a work-item threw. */
    default CallFailedException failureOf(WorkItemFault fault, NdRange range) {
        int[] globalId = Arrays.copyOf(fault.globalId, range.globalSizes().length);
        String message = name() + " failed" + describeItem(range, globalId, fault.pass);
        try {
            return new CallFailedException(message + ": " + fault.getCause(), fault.getCause());
        } catch (RuntimeException | Error thrownByToString) {
            return new CallFailedException(message, fault.getCause());
        }
    }

    /** Adds to the text of {@code bc2cl.explain}, which starts with the entry method. */
    default String introduce(String explanation) {
        return explanation;
    }

    default Claim claimOn(Object array) {
        return Claim.NONE;
    }

    /** The body as the thread pool runs it over this range. */
    PoolBody inJava(NdRange range);

    /** Does a whole pass on a {@link Target.Kind#ALTERNATIVE}, for a body that has one. */
    default void runAlternative(int pass) {
        throw new UnsupportedOperationException(name() + " has no alternative algorithm");
    }

    /** Logs a warning, unless it has been logged for this body's class before. */
    default void warn(String message) {
        Once.warn(subject(), message);
    }
}
