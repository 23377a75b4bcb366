/**
 * The wire layouts of subnet administration, each declared as a {@link
 * dev.weft.management.mad.sa.RecordType}. {@link dev.weft.management.mad.sa.SaTransactions} is the
 * client that asks an SA.
 */
package dev.weft.management.mad.sa;
