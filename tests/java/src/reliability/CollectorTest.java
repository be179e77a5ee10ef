package reliability;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import stress.Churn;
import stress.Contention;
import stress.Crew;
import stress.Garbage;
import stress.Redeploy;
import stress.Stall;
import support.FreshJvm;

/** Kernels beside each garbage collector. */
class CollectorTest {
    /** Has the heap give memory back as soon as it can. Each JDK ignores some of these. */
    private static final String[] SHRINKING = {"-Xms16m", "-Xmx512m",
        "-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockExperimentalVMOptions",
        "-XX:MinHeapFreeRatio=5", "-XX:MaxHeapFreeRatio=10", "-XX:-ShrinkHeapInSteps",
        "-XX:ZUncommitDelay=1", "-XX:ShenandoahUncommitDelay=10"};

    static Stream<Arguments> collectors() {
        return Stream.of(8, 17, 25).flatMap(version ->
                Stream.of("G1", "Parallel", "Serial", "Z", "Shenandoah").limit(version > 8 ? 5 : 3)
                        .map(name -> Arguments.of(version, "-XX:+Use" + name + "GC")));
    }

    @Test
    void whileOtherThreadsAllocate() {
        new FreshJvm().options(SHRINKING).options("-XX:+UseG1GC").run(Churn.class).assertSuccess();
    }

    @Test
    void pinsDoNotStarveTheCollector() {
        new FreshJvm().options("-Xmx256m", "-XX:+UseG1GC").run(Garbage.class).assertSuccess();
    }

    @ParameterizedTest
    @Tag("long")
    @ValueSource(ints = {8, 17, 21, 25})
    void pinsDoNotStarveAnyJdk(int version) {
        for (String collector : new String[] {"-XX:+UseG1GC", "-XX:+UseParallelGC"}) {
            Jdk.jvm(version).options("-Xmx256m", collector, "-Dseconds=15").run(Garbage.class)
                    .assertSuccess();
        }
    }

    /** There one thread can lose the race for new room through dozens of collections. */
    @Test
    @Tag("long")
    void pinsDoNotStarveOnAnOverloadedMachine() {
        new Crew().start(3 * Math.min(Runtime.getRuntime().availableProcessors(), 8),
            () -> Jdk.jvm(8).options("-Xmx256m", "-XX:+UseParallelGC", "-Dseconds=30")
                    .run(Garbage.class).assertSuccess()).join();
    }

    @ParameterizedTest
    @Tag("long")
    @MethodSource("collectors")
    void underEachCollector(int version, String collector) {
        System.out.print("JDK " + version + ": " + Jdk.jvm(version).options(SHRINKING)
                .options(collector, "-Dseconds=8").run(Churn.class).assertSuccess());
    }

    @ParameterizedTest
    @Tag("long")
    @MethodSource("collectors")
    void collectionsGoOnDuringALongKernel(int version, String collector) {
        System.out.print("JDK " + version + ": " + Jdk.jvm(version)
                .options(collector, "-Xms1g", "-Xmx1g", "-Xmn200m").run(Stall.class)
                .assertSuccess());
    }

    @ParameterizedTest
    @Tag("long")
    @ValueSource(ints = {8, 17, 25})
    void theJniCheckerIsSilent(int version) {
        String output = checked(version).run(Churn.class).assertSuccess();
        assertTrue(output.matches("\\d+ rounds.*\n"), output);
        assertEquals("", checked(version).run(Redeploy.class).assertSuccess());
        output = checked(version).run(Contention.class).assertSuccess();
        assertEquals("", output.replace("virtual threads ran\n", ""));
    }

    /** The programs get no arguments, over which the launcher of JDK 8 is itself warned. */
    private static FreshJvm checked(int version) {
        return Jdk.jvm(version).options("-Xcheck:jni", "-Xmx512m").limit(1200);
    }
}
