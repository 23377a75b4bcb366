/**
 * The wire layouts of device management, by which SRP targets are found. Start at {@link
 * dev.weft.management.mad.dm.Dm}.
 */
package dev.weft.management.mad.dm;
