/**
 * Finds faults. An {@link dev.weft.session.analysis.check.Inspection} reads a subnet, and {@link
 * dev.weft.session.analysis.check.Diagnosis} runs each {@link
 * dev.weft.session.analysis.check.FindingRule} on that. {@link
 * dev.weft.session.analysis.check.Tracer} follows one route.
 *
 * <h2>Adding a finding</h2>
 *
 * <ol>
 *   <li>Add a constant with its remedy to {@code FindingKind}. Its name in lower case is the
 *       finding's id.
 *   <li>Write a {@code FindingRule} like {@code LoopbackCable}. It sends nothing, and judges what
 *       {@code Inspection} has read.
 *   <li>Add the rule to {@code Diagnosis.RULES}, after those whose findings could be its cause.
 *   <li>Add a row to {@code CheckTest}, and one to the table in the manual's page on checking.
 * </ol>
 */
package dev.weft.session.analysis.check;
