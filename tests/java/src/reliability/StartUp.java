package reliability;

import stress.Tally;

/**
 * Runs one kernel in a new process whose driver is odd, and prints where it ran.
 *
 * <p>Arguments: a {@link Layer.Failure} and the call at which it strikes; or the key of a query and
 * the number or text that answers it.
 */
final class StartUp {
    private StartUp() {
    }

    public static void main(String[] arguments) {
        if (!arguments[0].matches("\\d+")) {
            Layer.Failure.valueOf(arguments[0]).strikeAt(Integer.parseInt(arguments[1]));
        } else if (arguments[1].matches("\\d+")) {
            Layer.pretend(Integer.parseInt(arguments[0]), Long.parseLong(arguments[1]));
        } else {
            Layer.pretend(Integer.parseInt(arguments[0]), arguments[1]);
        }
        Tally kernel = new Tally(64).advance(1);
        System.out.println("on device " + kernel.isRunningCL() + ", failed " + Layer.disarm());
    }
}
