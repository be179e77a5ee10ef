/** Converts between Aparapi's objects and the engine's. No part of the public API. */
package com.aparapi.internal.adapter;
