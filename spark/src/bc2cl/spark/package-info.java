/** Runs kernels in Apache Spark's tasks: see {@link bc2cl.spark.Batches}. */
package bc2cl.spark;
