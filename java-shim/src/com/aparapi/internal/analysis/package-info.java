/**
 * Reads a kernel's bytecode, to learn what its work-items need if they run in Java: barriers, local
 * and private arrays, and which fields are each one's own. No part of the public API.
 */
package com.aparapi.internal.analysis;
