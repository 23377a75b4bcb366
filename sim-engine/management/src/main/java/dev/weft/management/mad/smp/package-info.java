/**
 * The wire layouts of subnet management packets (SMPs). {@link
 * dev.weft.management.mad.smp.Attribute} lists the attributes, and {@link
 * dev.weft.management.mad.smp.Smp} has the header.
 */
package dev.weft.management.mad.smp;
