/**
 * Reads captures, which are the stock tools' dumps of a fabric's topology, and writes
 * ibnetdiscover's format. Start at {@link dev.weft.topology.capture.CaptureFormat}. {@link
 * dev.weft.topology.capture.NodeNames} derives names from node descriptions.
 */
package dev.weft.topology.capture;
