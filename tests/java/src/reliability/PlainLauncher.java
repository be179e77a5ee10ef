package reliability;

import java.io.PrintWriter;
import java.nio.file.Paths;
import java.util.Collections;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Runs the short tests in a folder of classes. Debian's console launcher needs Java 11. */
final class PlainLauncher {
    private PlainLauncher() {
    }

    public static void main(String[] arguments) {
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherConfig config =
                LauncherConfig.builder().enableTestExecutionListenerAutoRegistration(false).build();
        LauncherFactory.create(config).execute(LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClasspathRoots(
                        Collections.singleton(Paths.get(arguments[0]))))
                .filters(EngineFilter.includeEngines("junit-jupiter"),
                        TagFilter.excludeTags("long"))
                .build(), listener);
        TestExecutionSummary summary = listener.getSummary();
        summary.printFailuresTo(new PrintWriter(System.out, true));
        System.out.println(summary.getTestsSucceededCount() + " tests passed");
        boolean passed = summary.getTotalFailureCount() == 0 && summary.getTestsFoundCount() > 0;
        System.exit(passed ? 0 : 1);
    }
}
