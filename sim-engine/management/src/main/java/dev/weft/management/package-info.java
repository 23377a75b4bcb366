/**
 * Logic that sees a fabric only through a {@link dev.weft.management.mad.MadPort} and a {@link
 * dev.weft.management.mad.Clock}. It runs unchanged in the simulator and on hardware. Start at
 * {@link dev.weft.management.sm.SubnetManager}.
 */
package dev.weft.management;
