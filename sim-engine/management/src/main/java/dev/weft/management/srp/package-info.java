/**
 * Finds SRP targets by MADs, and connects a host to them, on hardware and in a simulation alike.
 * Start at {@link dev.weft.management.srp.SrpConnector}.
 */
package dev.weft.management.srp;
