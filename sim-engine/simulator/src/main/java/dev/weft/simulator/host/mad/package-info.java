/**
 * A host's MAD layer, like Linux's ib_mad: transaction ids, listeners and RMPP. Start at {@link
 * dev.weft.simulator.host.mad.MadStack}. A program holds a {@link
 * dev.weft.simulator.host.mad.HostProcess}.
 */
package dev.weft.simulator.host.mad;
