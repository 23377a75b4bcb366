/**
 * Multicast groups and their trees. {@link dev.weft.management.multicast.MulticastGroups} keeps the
 * members. {@link dev.weft.management.multicast.MulticastRouter} computes a tree for each MLID, and
 * writes the switches' MFTs.
 */
package dev.weft.management.multicast;
