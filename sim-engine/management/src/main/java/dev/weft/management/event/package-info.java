/**
 * What happened, as typed data. Start at {@link dev.weft.management.event.Event}. A sentence is
 * made only when it is shown, with the names that a {@link dev.weft.management.event.NodeNaming}
 * gives.
 */
package dev.weft.management.event;
