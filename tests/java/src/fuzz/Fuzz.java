package fuzz;

import fuzz.Verdict.Kind;
import fuzz.generator.Form;
import fuzz.generator.Generator;
import fuzz.generator.LoopGenerator;
import fuzz.generator.Program;
import fuzz.generator.Shrinker;
import fuzz.subject.Launch;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;

/**
 * Tries random programs on the device against the JVM. The exit status is 0 if all agree, 1 if
 * not, and 2 for bad usage.
 */
public final class Fuzz {
    private static final int PROGRESS_INTERVAL = 1000;

    private final Options options;
    private final AtomicInteger tried = new AtomicInteger();
    private final AtomicInteger failures = new AtomicInteger();
    private final long start = System.nanoTime();
    private final Map<String, Integer> variants = new ConcurrentSkipListMap<>();
    private final Map<String, Integer> outcomes = new ConcurrentSkipListMap<>();
    private final FormCounts forms = new FormCounts();
    private long nextSeed;
    private int left;
    private int untested;

    private Fuzz(Options options) {
        this.options = options;
        nextSeed = options.seed;
        left = options.count;
    }

    public static void main(String[] args)
            throws IOException, InterruptedException, ExecutionException {
        Options options;
        try {
            options = new Options(args);
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage() + "\n" + Options.USAGE);
            System.exit(2);
            return;
        }
        Fuzz fuzz = new Fuzz(options);
        if (options.print) {
            fuzz.print();
        } else {
            fuzz.run();
        }
        System.exit(fuzz.failures.get() == 0 ? 0 : 1);
    }

    private void print() {
        for (List<Program> batch = nextBatch(); !batch.isEmpty(); batch = nextBatch()) {
            System.out.print(Program.source(batch));
        }
    }

    private void run() throws IOException, InterruptedException, ExecutionException {
        ExecutorService threads = Executors.newFixedThreadPool(options.jobs);
        try (Workspace workspace = new Workspace()) {
            Callable<Void> job = () -> work(workspace);
            for (Future<Void> done : threads.invokeAll(Collections.nCopies(options.jobs, job))) {
                done.get();
            }
        } finally {
            threads.shutdown();
        }
        variants.forEach((variant, count) -> System.out.println(count + " ran as: " + variant));
        outcomes.forEach((outcome, runs) -> System.out.println("In " + runs + " runs " + outcome));
        if (untested > 0) {
            System.out.println(untested + " more never stayed on the device, and do not count");
        }
        if (options.loops) {
            reportForms();
        }
        System.out.println(progress() + ", from seed " + options.seed);
    }

    private void reportForms() {
        forms.print();
        for (Form form : LoopComparison.FORCES_FORMS ? forms.missed() : List.<Form>of()) {
            System.out.println("The form " + form.word() + " never applied, which is a failure");
            failures.incrementAndGet();
        }
    }

    private Void work(Workspace workspace) throws IOException {
        try (Judge strict = workspace.newJudge(true); Judge lenient = workspace.newJudge(false)) {
            for (List<Program> batch = nextBatch(); !batch.isEmpty(); batch = nextBatch()) {
                Judge judge = options.hasExits(batch.get(0).seed()) ? lenient : strict;
                Verdict verdict = judge.judge(batch);
                if (verdict.kind() != Kind.SAME) {
                    investigate(judge, batch, verdict);
                }
                int size = batch.size() - verdict.untested();
                replace(verdict.untested());
                if (!forms.add(batch.get(0).seed(), verdict) && wantsOnlyItsForm()) {
                    addPrograms(size);
                }
                verdict.variants().forEach(ran -> variants.merge(ran, size, Integer::sum));
                verdict.outcomes().forEach(outcome -> outcomes.merge(outcome, 1, Integer::sum));
                int done = tried.addAndGet(size);
                if (done % PROGRESS_INTERVAL < size && done != options.count) {
                    System.out.println(progress());
                }
            }
        }
        return null;
    }

    private boolean wantsOnlyItsForm() {
        return options.form != null && LoopComparison.FORCES_FORMS && forms.missed().isEmpty();
    }

    private List<Program> nextBatch() {
        return nextSeeds().mapToObj(options.loops ? LoopGenerator::generate : Generator::generate)
                .toList();
    }

    private synchronized LongStream nextSeeds() {
        while (!options.selects(nextSeed)) {
            nextSeed++;
        }
        long first = nextSeed;
        if (failures.get() < options.stop && seconds() < options.seconds) {
            Launch launch = Launch.of(first);
            // PoCL builds for minutes on ten programs that have both barriers and side exits.
            boolean isAlone = options.alone || options.loops || launch.usesHeap()
                    || launch.group() > 0 && launch.hasExits();
            int room = isAlone ? 1 : (int) (Launch.PROGRAMS - first % Launch.PROGRAMS);
            nextSeed += Math.min(room, left);
            left -= Math.min(room, left);
        }
        return LongStream.range(first, nextSeed);
    }

    /** Programs that never stayed on the device show nothing, so as many others are tried. */
    private synchronized void replace(int programs) {
        untested += programs;
        addPrograms(programs);
    }

    private synchronized void addPrograms(int programs) {
        left += programs;
    }

    /** Finds the programs of a failed batch that fail alone. */
    private void investigate(Judge judge, List<Program> batch, Verdict ofBatch) {
        boolean found = false;
        for (Program program : batch) {
            Verdict verdict = batch.size() == 1 ? ofBatch : judge.judge(List.of(program));
            if (verdict.kind() != Kind.SAME) {
                found = true;
                reportAlone(judge, program, verdict);
            }
            if (found && failures.get() >= options.stop) {
                return;
            }
        }
        if (!found) {
            failures.incrementAndGet();
            report(batch, ofBatch, "");
        }
    }

    private void reportAlone(Judge judge, Program program, Verdict verdict) {
        if (failures.incrementAndGet() > options.shrink || verdict.kind() == Kind.INVALID) {
            report(List.of(program), verdict, "");
            return;
        }
        List<Program> small = List.of(Shrinker.shrink(
                program, candidate -> judge.judge(List.of(candidate)).kind() == verdict.kind()));
        String launch = options.loops ? "" : Launch.of(program.seed()) + "\n";
        report(small, judge.judge(small), launch + Program.source(small));
    }

    private void report(List<Program> programs, Verdict verdict, String listing) {
        System.out.println("%s: --seed %d --count %d%s\n%s\n%s".formatted(verdict.kind(),
                programs.get(0).seed(), programs.size(), options.loops ? " --loops" : "",
                verdict.detail(), listing));
    }

    private String progress() {
        return "%d programs, %d failed, in %d s".formatted(tried.get(), failures.get(), seconds());
    }

    private long seconds() {
        return (System.nanoTime() - start) / 1_000_000_000;
    }
}
