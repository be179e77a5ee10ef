package bc2cl.internal.engine;

import bc2cl.internal.device.Platform;
import bc2cl.internal.support.Once;
import bc2cl.internal.translation.Translator;

/** The settings of an API that affect how a program is built. */
public final class BuildOptions {
    private final boolean usesDiskCache;
    private final boolean printsSource;

    public BuildOptions(boolean usesDiskCache, boolean printsSource) {
        this.usesDiskCache = usesDiskCache;
        this.printsSource = printsSource;
    }

    /** Call before a translation is built. Each source is printed once for a class. */
    void apply(Body body, Translator translator) {
        Platform.useDiskCache(usesDiskCache);
        if (printsSource) {
            String source = translator.typicalSource();
            if (Once.isFirst(body.instance().getClass(), source)) {
                System.out.println(source);
            }
        }
    }
}
