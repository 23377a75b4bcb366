/**
 * The subnet manager. {@link dev.weft.management.sm.SubnetManager} has its state, {@link
 * dev.weft.management.sm.SweepScheduler} decides when to sweep, and {@link
 * dev.weft.management.sm.HeavySweep} lists the stages of a heavy sweep and of a dry run. {@link
 * dev.weft.management.sm.SmEvent} has its timeline lines.
 */
package dev.weft.management.sm;
