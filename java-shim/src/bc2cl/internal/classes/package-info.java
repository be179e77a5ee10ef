/** The classes that the JVM has loaded: their code as it is running, and their initialisers. */
package bc2cl.internal.classes;
