package fuzz;

import fuzz.generator.Form;
import fuzz.generator.LoopGenerator;
import fuzz.subject.Launch;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** The command line of {@link Fuzz}. */
final class Options {
    static final String USAGE = """
            options:
              --seed N     the first program (0)
              --count N    how many programs (10000)
              --seconds N  begin no program after so long
              --jobs N     how many processes try them (one for each core)
              --shrink N   how many of the failures to shrink (3)
              --stop N     end after so many failures (20)
              --alone      a kernel for each program, rather than for several
              --mergeable  only programs whose work-items may share a thread
              --exits      only programs with side exits
              --heap       only programs with strings, collections or allocation sized by data
              --loops      loop programs instead, each with a form forced
              --form NAME  loop programs for one form, until so many have run in it: "teams",
                           "uneven", "product", "turned", "rows", "columns", "step", "selects"
                           or "bins"
              --print      show the programs rather than run them""";

    long seed;
    int count = 10_000;
    int seconds = Integer.MAX_VALUE;
    int jobs = Runtime.getRuntime().availableProcessors();
    int shrink = 3;
    int stop = 20;
    boolean alone;
    boolean mergeable;
    boolean exits;
    boolean heap;
    boolean loops;
    /** Null for all. */
    Form form;
    boolean print;

    /** Throws IllegalArgumentException for a bad command line. */
    Options(String[] args) {
        Iterator<String> words = List.of(args).iterator();
        while (words.hasNext()) {
            String option = words.next();
            switch (option) {
                case "--seed" -> seed = number(option, words, 0);
                case "--count" -> count = number(option, words, 1);
                case "--seconds" -> seconds = number(option, words, 1);
                case "--jobs" -> jobs = number(option, words, 1);
                case "--shrink" -> shrink = number(option, words, 0);
                case "--stop" -> stop = number(option, words, 1);
                case "--alone" -> alone = true;
                case "--mergeable" -> mergeable = true;
                case "--exits" -> exits = true;
                case "--heap" -> heap = true;
                case "--loops" -> loops = true;
                case "--form" -> form = form(words.hasNext() ? words.next() : "");
                case "--print" -> print = true;
                default -> throw new IllegalArgumentException("unknown option " + option);
            }
        }
        loops |= form != null;
        if (loops && (mergeable || heap)) {
            throw new IllegalArgumentException("no loop program is for --mergeable or --heap");
        }
        if (mergeable && heap) {
            throw new IllegalArgumentException("no program is for both --mergeable and --heap");
        }
    }

    /** Whether the program with this seed is among those asked for. */
    boolean selects(long programSeed) {
        Launch launch = Launch.of(programSeed);
        return (!mergeable || launch.isMergeable()) && (!exits || hasExits(programSeed))
                && (!heap || launch.usesHeap())
                && (form == null || form == Form.aimedAtBy(programSeed));
    }

    boolean hasExits(long programSeed) {
        return loops ? LoopGenerator.hasExits(programSeed) : Launch.of(programSeed).hasExits();
    }

    private static Form form(String word) {
        return Arrays.stream(Form.values()).filter(form -> form.word().equals(word)).findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no form " + word));
    }

    private static int number(String option, Iterator<String> words, int least) {
        String word = words.hasNext() ? words.next() : "";
        if (!word.matches("\\d{1,9}") || Integer.parseInt(word) < least) {
            throw new IllegalArgumentException(
                    option + " takes a number from " + least + " to 999999999");
        }
        return Integer.parseInt(word);
    }
}
