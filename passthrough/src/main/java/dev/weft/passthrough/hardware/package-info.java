/**
 * The session on the real fabric, and the files in which its manager keeps state. Start at {@link
 * dev.weft.passthrough.hardware.HardwareSession}.
 *
 * <h2>Threads and timeouts</h2>
 *
 * <p>The command's thread runs the management logic. A second thread waits in {@code umad_recv};
 * its MADs, the timers and the routing workers' results all reach the first by one {@code Inbox}.
 * Timeouts are our own timers, since not every libibumad sends the kernel's notice. The kernel
 * discards an answer once its request has timed out, so each attempt is given the time of the whole
 * request.
 *
 * <p>A question from the console of {@code serve} runs on that thread too, on a share of the
 * manager's port.
 */
package dev.weft.passthrough.hardware;
