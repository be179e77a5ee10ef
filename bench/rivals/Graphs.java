package rivals;

import static common.Data.doubles;
import static common.Data.ints;
import static common.Data.sample;

import bc2cl.Scope;

/** Loops over graphs. */
final class Graphs {
    private static final double DAMPING = 0.85;

    /** The edges into vertex v come from {@code sources[starts[v]]} up to the next start. */
    private record Graph(int[] starts, int[] sources) {
        /** Degrees follow a power law, from 0 to 2,000 with a mean of about 15. */
        static Graph random(int vertices) {
            int[] starts = new int[vertices + 1];
            for (int vertex = 0; vertex < vertices; vertex++) {
                int rank = 1 + (int) (vertex * 7919L % 1009);
                starts[vertex + 1] = starts[vertex] + 2000 / rank + rank % 4 - 1;
            }
            return new Graph(starts, ints(starts[vertices], vertices));
        }

        double inflow(int vertex, double[] ranks, int[] outDegrees) {
            double sum = 0;
            for (int edge = starts[vertex]; edge < starts[vertex + 1]; edge++) {
                int source = sources[edge];
                sum += ranks[source] / outDegrees[source];
            }
            return sum;
        }

        boolean isReachedFrom(int vertex, int[] levels, int level) {
            for (int edge = starts[vertex]; edge < starts[vertex + 1]; edge++) {
                if (levels[sources[edge]] == level) {
                    return true;
                }
            }
            return false;
        }
    }

    private Graphs() {
    }

    /** One iteration, in which each vertex pulls from those that point to it. */
    static double pageRank(Way way) {
        int n = way.size(2_000_003, 200_003);
        Graph graph = Graph.random(n);
        int[] outDegrees = new int[n];
        for (int source : graph.sources) {
            outDegrees[source]++;
        }
        double[] ranks = doubles(n), next = new double[n];
        double base = (1 - DAMPING) / n;
        double millis = way.time(Scope.keep(graph.starts, graph.sources, outDegrees, ranks, next),
            () -> way.forEach(n,
                v -> next[v] = base + DAMPING * graph.inflow(v, ranks, outDegrees)));
        sample(n, 0, v -> base + DAMPING * graph.inflow(v, ranks, outDegrees), v -> next[v]);
        return millis;
    }

    /**
     * One step of a breadth-first search, from the bottom up. Of the vertices, 2% are on the
     * frontier, and 80% have a level beyond it, which stands for not yet visited.
     */
    static double frontier(Way way) {
        int n = way.size(2_000_003, 200_003), level = 9;
        Graph graph = Graph.random(n);
        int[] levels = ints(n, 50), next = new int[n];
        double millis = way.time(Scope.keep(graph.starts, graph.sources, levels, next),
            () -> way.forEach(n, v -> next[v] = nextLevel(graph, v, levels, level)));
        sample(n, 0, v -> nextLevel(graph, v, levels, level), v -> next[v]);
        return millis;
    }

    private static int nextLevel(Graph graph, int vertex, int[] levels, int level) {
        boolean isFound = levels[vertex] > level && graph.isReachedFrom(vertex, levels, level);
        return isFound ? level + 1 : levels[vertex];
    }
}
