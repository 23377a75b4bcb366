/**
 * The steps that inject faults, with one class for each thing that they act on. The simplest is
 * {@link dev.weft.session.scenario.fault.PowerSteps}.
 */
package dev.weft.session.scenario.fault;
