/**
 * Finds faults. An {@link dev.weft.session.analysis.check.Inspection} reads a subnet, and {@link
 * dev.weft.session.analysis.check.Diagnosis} runs each {@link
 * dev.weft.session.analysis.check.FindingRule} on that. {@link
 * dev.weft.session.analysis.check.Tracer} follows one route.
 */
package dev.weft.session.analysis.check;
