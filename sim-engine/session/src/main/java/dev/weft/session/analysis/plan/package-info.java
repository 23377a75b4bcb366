/**
 * Compares a discovered subnet with the file that says how it should be cabled. Start at {@link
 * dev.weft.session.analysis.plan.PlannedSite}.
 */
package dev.weft.session.analysis.plan;
