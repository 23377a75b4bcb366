/**
 * The subnet manager. {@link dev.weft.management.sm.SubnetManager} has its state, {@link
 * dev.weft.management.sm.SweepScheduler} decides when to sweep, and {@link
 * dev.weft.management.sm.HeavySweep} lists the stages of a heavy sweep and of a dry run. {@link
 * dev.weft.management.sm.SmEvent} has its timeline lines.
 *
 * <h2>One SMP</h2>
 *
 * <p>The manager writes one block of a switch's forwarding table.
 *
 * <ol>
 *   <li>{@code LftWriter}: A stage of {@code HeavySweep} finds that the block differs, and gives it
 *       to {@code SweepContext.setBlock}. In a dry run it ends in {@code DryRun} here.
 *   <li>{@code SmpClient}, {@code Transactions}: The block becomes a MAD. It waits for room in the
 *       window, and gets a transaction id and a timer.
 *   <li>{@code MadPort.send}: Management ends here. On hardware, {@code UmadPort} hands the MAD to
 *       libibumad.
 *   <li>{@code MadAgent}, {@code Device.send}: The simulated host's MAD layer hands it to its
 *       adapter.
 *   <li>{@code SmpRouter}, {@code Port.launch}: The router takes the next port from the directed
 *       route. The port schedules the arrival at the far end.
 *   <li>{@code Port.arrive}, {@code Device.receive}: Each switch on the way does the same. A fault
 *       may lose or delay the MAD.
 *   <li>{@code MadDelivery}, {@code Sma.answer}: The last switch checks the M_Key. {@code
 *       LftHandler} stores the block, and the MAD becomes its own response.
 *   <li>{@code SmpRouter.stepBack}: The response follows the return path to the host. {@code
 *       Transactions} matches its id and calls {@code LftWriter} back.
 * </ol>
 *
 * <h2>Adding a sweep stage</h2>
 *
 * <ol>
 *   <li>Write a method that takes a {@code SweepContext} and a {@code Runnable}, like {@code
 *       PortActivation.arm}. Run the {@code Runnable} when the stage is done.
 *   <li>Write only through the context's {@code setFields} and {@code setBlock}. The dry run then
 *       lists those Sets. A new kind of table also needs a case in {@code DryRun.setBlock} and in
 *       {@code DryRun.entry}.
 *   <li>Add it to {@code HeavySweep.stages} with {@code same}. If a dry run must do something else,
 *       add a {@code Stage} with both.
 *   <li>Test it with {@code Lab.sweep}, as {@code BringUpTest} does.
 * </ol>
 */
package dev.weft.management.sm;
