package bc2cl.internal.support;

import java.util.concurrent.atomic.AtomicBoolean;

/** A flag for each class, at first false. Being of the JDK's, it keeps no loader alive. */
public final class ClassFlag extends ClassValue<AtomicBoolean> {
    @Override
    protected AtomicBoolean computeValue(Class<?> type) {
        return new AtomicBoolean();
    }
}
