package support;

import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/**
 * Names a device before any test runs, unless the command line has. With none named, a call of
 * {@code Parallel} may run in Java, and a test of a device would pass without one.
 */
public final class NamedDevice implements LauncherSessionListener {
    @Override
    public void launcherSessionOpened(LauncherSession session) {
        System.getProperties().putIfAbsent("bc2cl.device", "best");
    }
}
