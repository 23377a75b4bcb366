/**
 * Cabling plans: spreadsheets with a row for each cable, which UFM calls NDT files. {@link
 * dev.weft.topology.plan.PlanReader} reads the rows, {@link dev.weft.topology.plan.PlannedFabric}
 * finds their ports in a fabric, and {@link dev.weft.topology.plan.PlanWriter} writes a plan.
 */
package dev.weft.topology.plan;
