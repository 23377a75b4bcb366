/**
 * The subnet administrator (SA), which answers hosts' queries from the last sweep. The constructor
 * of {@link dev.weft.management.sa.SubnetAdministrator} lists each record type and its handler.
 */
package dev.weft.management.sa;
