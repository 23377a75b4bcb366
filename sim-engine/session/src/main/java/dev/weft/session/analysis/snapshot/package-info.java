/**
 * Saves a live subnet as a fabric file. {@link dev.weft.session.analysis.snapshot.SiteReading}
 * reads it, and {@link dev.weft.session.analysis.snapshot.SiteSnapshot} makes the file.
 */
package dev.weft.session.analysis.snapshot;
