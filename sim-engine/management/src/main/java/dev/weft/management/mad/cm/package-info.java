/**
 * The wire layouts of communication management, which makes and ends connections. Start at {@link
 * dev.weft.management.mad.cm.CmMessage}.
 *
 * <p>The layouts follow Linux's {@code ibta_vol1_c12.h}.
 */
package dev.weft.management.mad.cm;
