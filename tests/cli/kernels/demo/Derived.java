package demo;

import demo.shapes.Numbers;

/** Needs its superclass and a helper from another package. */
public class Derived extends Base {
    @Override
    int compute(int id) {
        return Numbers.scramble(id);
    }
}
