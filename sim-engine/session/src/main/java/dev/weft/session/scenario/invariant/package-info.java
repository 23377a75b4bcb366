/**
 * What must hold of a settled fabric. Start at {@link
 * dev.weft.session.scenario.invariant.Invariant}. These share no code with {@code check} or the
 * manager, so that one bug cannot fool both.
 */
package dev.weft.session.scenario.invariant;
