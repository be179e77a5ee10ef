package workloads;

import com.aparapi.Kernel;

/** One call to time, and a check of its result against plain Java. */
record Job(Kernel kernel, Runnable call, Runnable check) {
}
