/**
 * A site's own linear forwarding tables (LFTs), as {@link dev.weft.topology.tables.SiteTables}.
 * {@link dev.weft.topology.tables.TableDumps} reads the stock tools' dumps, and {@link
 * dev.weft.topology.tables.TablesSection} the form in a fabric file.
 */
package dev.weft.topology.tables;
