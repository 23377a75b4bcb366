/**
 * The wire layouts of performance management: a port's counters. Start at {@link
 * dev.weft.management.mad.perf.Perf}.
 */
package dev.weft.management.mad.perf;
