package com.aparapi.annotation;

/** Marks what may still change. */
public @interface Experimental {
}
