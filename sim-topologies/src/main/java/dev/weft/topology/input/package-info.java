/**
 * Reports bad input: where it is, what may have been meant, and never a secret key. Start at {@link
 * dev.weft.topology.input.InputException} and {@link dev.weft.topology.input.Location}.
 */
package dev.weft.topology.input;
