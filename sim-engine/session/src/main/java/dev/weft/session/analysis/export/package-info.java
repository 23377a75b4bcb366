/**
 * Writes a whole fabric file in another format, with its paths moved and its names hidden if that
 * is asked. Start at {@link dev.weft.session.analysis.export.Export}.
 */
package dev.weft.session.analysis.export;
