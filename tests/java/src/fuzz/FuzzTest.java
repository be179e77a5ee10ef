package fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import fuzz.generator.Form;
import fuzz.generator.Generator;
import fuzz.generator.Program;
import fuzz.generator.Shrinker;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import support.FreshJvm;

/** A fixed slice of the random programs, and the parts of the fuzzer that a clean run skips. */
class FuzzTest {
    private static String source(Program program) {
        return Program.source(List.of(program));
    }

    @Test
    void firstProgramsAgreeWithTheJvm() {
        String output = new FreshJvm().options("-XX:TieredStopAtLevel=1")
                .run(Fuzz.class, "--seed", "10", "--count", "90", "--jobs", "1", "--shrink", "0")
                .assertSuccess();
        assertTrue(output.contains("90 programs, 0 failed"), output);
        assertTrue(output.contains("runs some work-items left the device"), output);
    }

    @Test
    void programsThatUseTheHeapAgreeWithTheJvm() {
        String output = new FreshJvm().options("-XX:TieredStopAtLevel=1")
                .environment("POCL_WORK_GROUP_SPECIALIZATION", "0")
                .run(Fuzz.class, "--heap", "--seed", "217", "--count", "6", "--jobs", "1",
                        "--shrink", "0")
                .assertSuccess();
        assertTrue(output.contains("6 programs, 0 failed"), output);
    }

    @Test
    void mergeableProgramsRunInTheForcedForm() {
        String output = new FreshJvm()
                .options("-XX:TieredStopAtLevel=1", "-Dbc2cl.internal.variant=12")
                .run(Fuzz.class, "--mergeable", "--alone", "--count", "4", "--jobs", "1")
                .assertSuccess();
        assertTrue(Pattern.compile("(?m)^4 ran as: .* 2( x 1)* work-items to a thread")
                .matcher(output).find(), output);
    }

    @Test
    void loopProgramsAgreeWithTheJvmAndMostGetTheirForm() {
        String output = new FreshJvm().options("-XX:TieredStopAtLevel=1")
                .environment("POCL_WORK_GROUP_SPECIALIZATION", "0")
                .run(Fuzz.class, "--loops", "--count", "9", "--jobs", "1", "--shrink", "0")
                .assertSuccess();
        assertTrue(output.lines().filter(line -> line.startsWith("1 ran in the form")).count()
                > Form.values().length / 2, output);
    }

    @Test
    void onlyTheFirstReadOfAnAtomicMayRace() {
        String race = "\n\nRead-write data race at 0x0\n\tKernel: k\n\t\n\t  ";
        assertFalse(Judge.hasFinding(race + "float old = *cell;"));
        assertTrue(Judge.hasFinding(race + "float old = *cell;" + race + "out[i] = 0;"));
    }

    @Test
    void aFormThatNeverAppliedIsMissed() {
        FormCounts counts = new FormCounts();
        for (long seed = 0; seed < 300; seed++) {
            Form form = Form.aimedAtBy(seed);
            counts.add(seed, new Verdict(Verdict.Kind.SAME,
                    "  Variant: general, " + (form == Form.PRODUCT ? Form.TEAMS : form).phrase));
        }
        assertEquals(List.of(Form.PRODUCT), counts.missed());
    }

    @Test
    void aSeedStandsForOneProgram() {
        assertEquals(source(Generator.generate(7)), source(Generator.generate(7)));
        assertNotEquals(source(Generator.generate(7)).replace("7", "8"),
                source(Generator.generate(8)).replace("7", "8"));
    }

    @Test
    void shrinkingKeepsOnlyWhatFails() {
        Program large = LongStream.range(0, 1000).mapToObj(Generator::generate)
                .filter(program -> source(program).contains("finally"))
                .filter(program -> source(program).contains("while"))
                .findFirst()
                .orElseThrow();
        String small = source(Shrinker.shrink(large, each -> source(each).contains("finally")));
        assertTrue(small.contains("finally"), small);
        assertFalse(small.contains("while") || small.contains("note("), small);
    }

    @Test
    void aFallbackIsAFailure() {
        FreshJvm.Result result = new FreshJvm().environment("OCL_ICD_VENDORS", "no-such-driver.icd")
                .run(Fuzz.class, "--seed", "42", "--count", "1", "--shrink", "0");
        assertEquals(1, result.status(), result.output());
        assertTrue(result.output().contains("FALLBACK: --seed 42 --count 1"), result.output());
    }
}
