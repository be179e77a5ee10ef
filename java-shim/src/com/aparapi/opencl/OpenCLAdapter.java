package com.aparapi.opencl;

import com.aparapi.ProfileInfo;
import java.util.ArrayList;
import java.util.List;

/**
 * A base for implementing a bindable interface in Java, where no array needs copying.
 *
 * @param <T> the interface, which the subclass implements
 */
public class OpenCLAdapter<T> implements OpenCL<T> {
    public OpenCLAdapter() {
    }

    @Override
    public T put(float[] array) {
        return self();
    }

    @Override
    public T put(int[] array) {
        return self();
    }

    @Override
    public T put(short[] array) {
        return self();
    }

    @Override
    public T put(byte[] array) {
        return self();
    }

    @Override
    public T put(char[] array) {
        return self();
    }

    @Override
    public T put(boolean[] array) {
        return self();
    }

    @Override
    public T put(double[] array) {
        return self();
    }

    @Override
    public T get(float[] array) {
        return self();
    }

    @Override
    public T get(int[] array) {
        return self();
    }

    @Override
    public T get(short[] array) {
        return self();
    }

    @Override
    public T get(byte[] array) {
        return self();
    }

    @Override
    public T get(char[] array) {
        return self();
    }

    @Override
    public T get(boolean[] array) {
        return self();
    }

    @Override
    public T get(double[] array) {
        return self();
    }

    @Override
    public T begin() {
        return self();
    }

    @Override
    public T end() {
        return self();
    }

    @Override
    public T dispose() {
        return self();
    }

    @Override
    public List<ProfileInfo> getProfileInfo() {
        return new ArrayList<>();
    }

    @SuppressWarnings("unchecked")
    private T self() {
        return (T) this;
    }
}
