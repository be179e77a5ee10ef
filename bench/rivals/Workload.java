package rivals;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * A program to time. {@code libraries.py} does the same work, at the same size, under its name.
 *
 * @param timer makes the data, times the program, checks its result and gives the milliseconds
 */
record Workload(String name, String group, ToDoubleFunction<Way> timer) {
    private static final String PRIMITIVES = "primitives";
    private static final String APPLICATIONS = "applications";
    private static final String CALLS = "calls";

    static final List<Workload> ALL = List.of(
            new Workload("saxpy", PRIMITIVES, Primitives::saxpy),
            new Workload("dot", PRIMITIVES, Primitives::dot),
            new Workload("prefixSum", PRIMITIVES, Primitives::prefixSum),
            new Workload("transpose", PRIMITIVES, Primitives::transpose),
            new Workload("matvec", PRIMITIVES, Primitives::matvec),
            new Workload("softmax", PRIMITIVES, Primitives::softmax),
            new Workload("matmul", PRIMITIVES, Primitives::matmul),
            new Workload("sparse", PRIMITIVES, Primitives::sparse),
            new Workload("stencil", PRIMITIVES, Primitives::stencil),
            new Workload("groupSum", PRIMITIVES, Primitives::groupSum),
            new Workload("chain", PRIMITIVES, Iterations::chain),
            new Workload("solver", PRIMITIVES, Iterations::solver),
            new Workload("layerNorm", APPLICATIONS, Learning::layerNorm),
            new Workload("dense", APPLICATIONS, Learning::dense),
            new Workload("clusters", APPLICATIONS, Learning::clusters),
            new Workload("convolution", APPLICATIONS, Imaging::convolution),
            new Workload("boxFilter", APPLICATIONS, Imaging::boxFilter),
            new Workload("pageRank", APPLICATIONS, Graphs::pageRank),
            new Workload("frontier", APPLICATIONS, Graphs::frontier),
            new Workload("blackScholes", APPLICATIONS, Finance::blackScholes),
            new Workload("movingAverage", APPLICATIONS, Finance::movingAverage),
            new Workload("covariance", APPLICATIONS, Finance::covariance),
            new Workload("argMax", CALLS, Calls::argMax),
            new Workload("filter", CALLS, Calls::filter),
            new Workload("sort", CALLS, Calls::sort),
            new Workload("argSort", CALLS, Calls::argSort),
            new Workload("argTop", CALLS, Calls::argTop),
            new Workload("sumByKey", CALLS, Calls::sumByKey));

    boolean answersTo(String word) {
        return word.equals(name) || word.equals(group);
    }
}
