/**
 * Figures that all workloads share: {@link dev.weft.simulator.figures.Distribution} for
 * percentiles, and {@link dev.weft.simulator.figures.StepRegister} to find a step's figures by its
 * name.
 */
package dev.weft.simulator.figures;
