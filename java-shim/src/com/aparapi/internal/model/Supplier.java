package com.aparapi.internal.model;

/**
 * A source of values.
 *
 * @param <V> their type
 */
public interface Supplier<V> {
    V get();
}
