/**
 * Predicts the hosts that a failure cuts off, and what the others lose. Start at {@link
 * dev.weft.session.analysis.whatif.FailureStudy}.
 */
package dev.weft.session.analysis.whatif;
