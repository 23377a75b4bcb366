/**
 * The settings of congestion control, as a fabric file or an opensm.conf gives them.
 *
 * <p>Start at {@link dev.weft.management.congestion.CongestionControl}. The manager's {@code
 * CongestionSetup} writes them to the devices.
 */
package dev.weft.management.congestion;
