/**
 * The simulated adapters as a Linux guest's driver sees them. The driver is in {@code
 * src/main/linux/module}, and its {@code protocol.h} has the layouts.
 *
 * <p>Start at {@link dev.weft.passthrough.guest.GuestHost}, which takes the driver's commands. The
 * guest's kernel does all that a kernel does, such as transaction ids, RMPP and the CM. The
 * simulator does what an adapter does: it runs the transport, and moves data to and from the
 * guest's memory. All of this runs on the engine's thread.
 */
package dev.weft.passthrough.guest;
