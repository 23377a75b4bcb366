/**
 * Management datagrams (MADs), and the two things that management logic needs: a {@link
 * dev.weft.management.mad.MadPort} and a {@link dev.weft.management.mad.Clock}. {@link
 * dev.weft.management.mad.Transactions} adds retries and a window. A wire layout is a class of
 * {@link dev.weft.management.mad.Field}s, read through a {@link dev.weft.management.mad.Struct}.
 */
package dev.weft.management.mad;
