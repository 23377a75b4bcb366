/**
 * The wire layouts of communication management, which makes and ends connections. Start at {@link
 * dev.weft.management.mad.cm.CmMessage}.
 */
package dev.weft.management.mad.cm;
