/**
 * The transport layer of a simulated adapter: RC and UD queue pairs, work requests (WRs) and memory
 * regions (MRs).
 *
 * <p>Start at {@link dev.weft.simulator.verbs.Adapter}. A {@link
 * dev.weft.simulator.verbs.ConnectedQueuePair} sends through its {@code Requester}, and receives
 * through its {@code Responder}.
 */
package dev.weft.simulator.verbs;
