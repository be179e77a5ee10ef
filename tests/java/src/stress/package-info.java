/**
 * Programs that the tests of {@code reliability} run in JVMs of their own. They are Java 8 and need
 * no JUnit, so that any JDK can run them. Each ends with status 0 only if all was well.
 */
package stress;
