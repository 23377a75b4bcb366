/**
 * The subnet administrator (SA), which answers hosts' queries from the last sweep. {@link
 * dev.weft.management.sa.SubnetAdministrator#listen} lists each record type and its handler.
 */
package dev.weft.management.sa;
