package bc2cl;

import bc2cl.internal.classes.Lambdas;
import bc2cl.internal.engine.Body;
import bc2cl.internal.loops.FunctionBody;
import bc2cl.internal.marshal.Claim;
import bc2cl.internal.pool.PoolBody;
import bc2cl.internal.range.NdRange;
import bc2cl.internal.support.ProgramFrame;

/** One call of a program's function, as the engine sees it. */
final class LambdaBody implements Body {
    private final FunctionBody code;

    LambdaBody(FunctionBody code) {
        this.code = code;
    }

    @Override
    public Object instance() {
        return code;
    }

    @Override
    public String entry() {
        return "run";
    }

    @Override
    public Class<?> subject() {
        return code.subject();
    }

    @Override
    public boolean isFastMath() {
        return Lambdas.hostOf(code.root().getClass()).isAnnotationPresent(FastMath.class);
    }

    @Override
    public boolean isTemporary() {
        return true;
    }

    @Override
    public String name() {
        return code.name();
    }

    @Override
    public String describeItem(NdRange range, int[] globalId, int pass) {
        return code.describeItem(globalId);
    }

    @Override
    public String introduce(String explanation) {
        int end = explanation.indexOf('\n');
        return name() + ", in " + explanation.substring(0, end) + ProgramFrame.describe()
                + explanation.substring(end);
    }

    @Override
    public Claim claimOn(Object array) {
        return code.claimOn(array);
    }

    @Override
    public PoolBody inJava(NdRange range) {
        return code;
    }
}
