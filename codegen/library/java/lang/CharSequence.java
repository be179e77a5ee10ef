package java.lang;

/** Text, whose characters a device cannot read. */
public interface CharSequence {}
