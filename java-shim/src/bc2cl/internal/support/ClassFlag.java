package bc2cl.internal.support;

import java.util.concurrent.atomic.AtomicBoolean;

/** A flag for each class, at first false. Its type is the JDK's, so it pins no class loader. */
public final class ClassFlag extends ClassValue<AtomicBoolean> {
    @Override
    protected AtomicBoolean computeValue(Class<?> type) {
        return new AtomicBoolean();
    }
}
