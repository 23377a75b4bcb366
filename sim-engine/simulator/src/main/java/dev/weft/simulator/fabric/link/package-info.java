/**
 * The link layer of data packets: virtual lanes, credits, VL arbitration and credit deadlocks.
 *
 * <p>Start at {@link dev.weft.simulator.fabric.link.LinkLayer}, which is one port's transmitter.
 * {@code TickStepper} explains how the ports of a device group are run in batches.
 *
 * <h2>One data packet</h2>
 *
 * <ol>
 *   <li>{@code ConnectedQueuePair.post}: A flow or an SRP command posts a work request.
 *   <li>{@code Requester.feed}: The next packet is cut from it, once the one before has left the
 *       port. It is held for the {@code HostCosts}.
 *   <li>{@code LinkLayer.offer}: The packet joins the queue of its virtual lane.
 *   <li>{@code LinkLayer.serve}: Arbitration picks a lane that has credits, and the packet takes
 *       its time on the wire.
 *   <li>{@code TickStepper.carry}, {@code ReceiveSide.arrive}: It reaches the far end in a later
 *       tick.
 *   <li>{@code DataRouter.receive}: A switch looks up its LFT, or its {@code AdaptiveRouter}
 *       chooses from a port group. The SL-to-VL map gives the lane at that output.
 *   <li>{@code TickStepper.returnCredits}: When the packet leaves the switch, the sender gets its
 *       credits back.
 *   <li>{@code DataDelivery}, {@code Responder.receive}: The last port checks the P_Key. The queue
 *       pair checks the PSN, keeps an early packet in its {@code ReorderWindow}, places the payload
 *       and acknowledges.
 * </ol>
 *
 * <h2>Fast mode</h2>
 *
 * <ul>
 *   <li>{@code TrainPlanner}: It keeps one train length for the fabric: the most that each
 *       workload's {@code Need} and the {@code TrainLimits} allow.
 *   <li>{@code PostedRequest.load}: A {@code DataPacket} is cut to stand for that many packets.
 *   <li>{@code Lane.blocksOf}: A train takes at most a quarter of a buffer's credits, so buffers
 *       fill and drain in a few trains.
 *   <li>{@code Overtakers}: Acknowledgements and MADs pass the trains, after the time that they
 *       would have waited for packets.
 *   <li>{@code FastPlan}, {@code PipelineRun}: A ring or tree becomes a {@code Pipeline}, whose
 *       edges each send a {@code Burst} for many pieces.
 * </ul>
 *
 * <p>Max-min fair rates would be quicker to compute, but they have no victims and no deadlocks.
 */
package dev.weft.simulator.fabric.link;
