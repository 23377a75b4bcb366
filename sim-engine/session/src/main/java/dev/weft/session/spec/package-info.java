/**
 * A fabric file as typed data, and the files that were read for it. Start at {@link
 * dev.weft.session.spec.SpecReader}.
 */
package dev.weft.session.spec;
