package dev.weft.simulator.fabric.link;

import dev.weft.simulator.kernel.Engine;
import dev.weft.simulator.kernel.Picos;
import dev.weft.simulator.kernel.Pool;
import dev.weft.simulator.kernel.Scheduler;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the data lanes of one fabric share. */
public final class DataPlane {
  /**
   * The longest tick. What is this far ahead is in a later window, so a device may call software
   * then.
   */
  public static final long WINDOW_PS = 125 * Picos.NANOSECOND;

  public static final int DATA_VLS = 8;

  /** Far more than any route has. A packet in a forwarding loop would otherwise circle for ever. */
  public static final int MAX_HOPS = 512;

  /** The most packets in a train. */
  public static final int LONGEST_TRAIN = 1 << 13;

  final LostTrains lostTrains = new LostTrains();
  int trainLength = 1;
  final Pool<CrossShardBatch> batches = new Pool<>(CrossShardBatch::new);
  final Deadlocks deadlocks;
  WirePacket.@Nullable Tap tap;
  private final List<TickStepper> steppers;

  /**
   * It must be made before any device, so that its calendar entries come first. {@code onDeadlock}
   * runs as software, whenever a search finds lanes that block each other.
   */
  public DataPlane(Engine engine, Consumer<Deadlocks.Deadlock> onDeadlock) {
    int groups = engine.deviceGroups();
    List<Scheduler> posts = IntStream.range(0, groups).mapToObj(engine::newScheduler).toList();
    steppers =
        posts.stream()
            .map(
                post ->
                    new TickStepper(this, post, engine.newScheduler(post.deviceGroup()), engine))
            .toList();
    deadlocks = new Deadlocks(engine.newSoftwareScheduler(), onDeadlock);
  }

  /**
   * The longest window that is no longer than a hop: {@link #WINDOW_PS}, or a half, a quarter or an
   * eighth of it.
   */
  public static long windowFor(long shortestHopPs) {
    assert shortestHopPs >= TickStepper.SHORTEST_TICK_PS : "a hop is shorter than any tick";
    return Math.min(
        WINDOW_PS,
        TickStepper.SHORTEST_TICK_PS
            * Long.highestOneBit(shortestHopPs / TickStepper.SHORTEST_TICK_PS));
  }

  public void setTap(WirePacket.Tap newTap) {
    tap = newTap;
  }

  public boolean isTapped() {
    return tap != null;
  }

  /** From now on, senders put so many packets in a train. For software alone. */
  public void setTrainLength(int packets) {
    trainLength = packets;
  }

  /** For when no train is under way. */
  public void forgetLostTrains() {
    lostTrains.clear();
  }

  TickStepper stepperOf(int group) {
    return steppers.get(group);
  }
}
