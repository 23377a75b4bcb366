/**
 * Predicts the hosts cut off and the busiest link after a failure. Start at {@link
 * dev.weft.session.analysis.whatif.FailureStudy}.
 */
package dev.weft.session.analysis.whatif;
