/**
 * Reads the sections of a fabric file that put something on hosts: {@code srp}, {@code ipoib} and
 * {@code counters}. Each becomes a {@link dev.weft.simulator.HostSoftware}. Start at {@link
 * dev.weft.session.section.SrpSection}.
 */
package dev.weft.session.section;
