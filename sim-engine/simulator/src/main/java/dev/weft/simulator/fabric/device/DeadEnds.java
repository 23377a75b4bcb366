package dev.weft.simulator.fabric.device;

import dev.weft.management.mad.smp.SwitchInfo;
import dev.weft.simulator.kernel.Picos;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The LIDs that a switch's neighbours can no longer deliver, so that it sends their packets another
 * way. A switch that has lost every port of a LID's group tells all its neighbours, by a signal on
 * each link. Groups only lead nearer to a LID, so the news spreads away from it and comes to an
 * end.
 */
final class DeadEnds {
  /** How long the firmware takes to look through its tables. */
  private static final long REVIEW_PS = Picos.MICROSECOND;

  private final Device device;
  private final IntFunction<byte[]> groupOfLid;

  /** The ports whose links have dropped, and are not Active again. */
  private final BitSet lost = new BitSet();

  /**
   * By port: what the neighbour there has said. These never change, as two threads may read one.
   */
  private final Int2ObjectMap<BitSet> heard = new Int2ObjectOpenHashMap<>(0);

  private BitSet told = new BitSet();
  private boolean hasNewNeighbour;
  private boolean isReviewDue;

  DeadEnds(Device device, IntFunction<byte[]> groupOfLid) {
    this.device = device;
    this.groupOfLid = groupOfLid;
  }

  boolean blocks(int port, int lid) {
    BitSet lids = heard.isEmpty() ? null : heard.get(port);
    return lids != null && lids.get(lid);
  }

  void hear(int port, BitSet lids) {
    if (lids.isEmpty()) {
      heard.remove(port);
    } else {
      heard.put(port, lids);
    }
    review();
  }

  void noteLoss(int port) {
    lost.set(port);
    heard.remove(port);
    review();
  }

  void noteActivation(int port) {
    lost.clear(port);
    hasNewNeighbour = true;
    review();
  }

  void clear() {
    lost.clear();
    heard.clear();
    told = new BitSet();
  }

  /** Soon tells the neighbours of any change. */
  void review() {
    if (!isReviewDue && !(lost.isEmpty() && heard.isEmpty() && told.isEmpty())) {
      isReviewDue = true;
      device.after(REVIEW_PS, this::tellNeighbours);
    }
  }

  private void tellNeighbours() {
    isReviewDue = false;
    BitSet lids = new BitSet();
    IntStream.rangeClosed(1, device.crossbar().info().get(SwitchInfo.LINEAR_TOP))
        .filter(this::isCutOff)
        .forEach(lids::set);
    if (!lids.equals(told) || (hasNewNeighbour && !lids.isEmpty())) {
      told = lids;
      IntStream.rangeClosed(1, device.node().portCount())
          .forEach(port -> device.port(port).signalDeadEnds(lids));
    }
    hasNewNeighbour = false;
  }

  private boolean isCutOff(int lid) {
    byte[] ports = groupOfLid.apply(lid);
    for (byte port : ports) {
      if (!lost.get(port & 0xFF) && !blocks(port & 0xFF, lid)) {
        return false;
      }
    }
    return ports.length > 0;
  }
}
