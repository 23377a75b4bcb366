/**
 * The simulated adapters as a Linux guest's driver sees them. The driver is in {@code
 * src/main/linux/module}, and its {@code protocol.h} has the layouts.
 *
 * <p>Start at {@link dev.weft.passthrough.guest.GuestHost}, which takes the driver's commands. The
 * guest's kernel does all that a kernel does, such as transaction ids, RMPP and the CM. The
 * simulator does what an adapter does: it runs the transport, and moves data to and from the
 * guest's memory. All of this runs on the engine's thread.
 *
 * <h2>The parts</h2>
 *
 * <p>Only descriptors cross the serial port. The guest's memory is a file of QEMU's, which the
 * server opens through {@code /proc}, so a simulated adapter moves data as a real one does by DMA.
 * The guest's kernel does its own transaction ids, RMPP and CM. So its MADs pass by {@code
 * OpenPort}, and reach the port through a {@code LentPort}.
 *
 * <ul>
 *   <li>{@code passthrough.vm} ({@code exec}): Builds the initramfs, starts QEMU, and carries the
 *       command's streams
 *   <li>{@code src/main/linux/guest} (The guest): Mounts the root, relays the driver's bytes, and
 *       runs the command
 *   <li>{@code src/main/linux/module} (The guest's kernel): The verbs provider. {@code protocol.h}
 *       has its messages.
 *   <li>{@code passthrough.guest} (The server): Turns those messages into calls of the simulator
 * </ul>
 */
package dev.weft.passthrough.guest;
