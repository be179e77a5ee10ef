package bc2cl;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets a device trade the JVM's exact floating-point results for speed in this kernel class, or in
 * the lambdas of this class. The property {@code bc2cl.fastMath} does the same for all kernels.
 * The thread pool stays exact.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface FastMath {
}
