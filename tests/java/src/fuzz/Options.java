package fuzz;

import fuzz.subject.Launch;
import java.util.Iterator;
import java.util.List;

/** The command line of {@link Fuzz}. */
final class Options {
    static final String USAGE = """
            options:
              --seed N     the first program (0)
              --count N    how many programs (10000)
              --jobs N     how many processes try them (one for each core)
              --shrink N   how many of the failures to shrink (3)
              --stop N     end after so many failures (20)
              --alone      a kernel for each program, rather than for several
              --mergeable  only programs whose work-items may share a thread
              --exits      only programs with side exits
              --heap       only programs with strings, collections or allocation sized by data
              --print      show the programs rather than run them""";

    long seed;
    int count = 10_000;
    int jobs = Runtime.getRuntime().availableProcessors();
    int shrink = 3;
    int stop = 20;
    boolean alone;
    boolean mergeable;
    boolean exits;
    boolean heap;
    boolean print;

    /** Throws IllegalArgumentException for a bad command line. */
    Options(String[] args) {
        Iterator<String> words = List.of(args).iterator();
        while (words.hasNext()) {
            String option = words.next();
            switch (option) {
                case "--seed" -> seed = number(option, words, 0);
                case "--count" -> count = number(option, words, 1);
                case "--jobs" -> jobs = number(option, words, 1);
                case "--shrink" -> shrink = number(option, words, 0);
                case "--stop" -> stop = number(option, words, 1);
                case "--alone" -> alone = true;
                case "--mergeable" -> mergeable = true;
                case "--exits" -> exits = true;
                case "--heap" -> heap = true;
                case "--print" -> print = true;
                default -> throw new IllegalArgumentException("unknown option " + option);
            }
        }
        if (mergeable && heap) {
            throw new IllegalArgumentException("no program is for both --mergeable and --heap");
        }
    }

    /** Whether the programs of this launch are among those asked for. */
    boolean selects(Launch launch) {
        return (!mergeable || launch.isMergeable()) && (!exits || launch.hasExits())
                && (!heap || launch.usesHeap());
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
