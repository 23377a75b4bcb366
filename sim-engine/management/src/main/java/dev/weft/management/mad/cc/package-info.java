/**
 * The MADs of congestion control: class 0x21, from Annex A10 of the InfiniBand specification.
 *
 * <p>Start at {@link dev.weft.management.mad.cc.CcAttribute}. Each attribute's fields are in the
 * class of its name.
 */
package dev.weft.management.mad.cc;
