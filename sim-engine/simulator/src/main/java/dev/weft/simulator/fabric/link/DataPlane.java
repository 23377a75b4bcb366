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
  /** The latency of a hop: 5 m of cable, and 100 ns of logic in the next device. */
  public static final long HOP_PS = 125 * Picos.NANOSECOND;

  public static final int DATA_VLS = 8;

  /** Far more than any route has. A packet in a forwarding loop would otherwise circle for ever. */
  public static final int MAX_HOPS = 512;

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
                    new TickStepper(this, post, engine.newScheduler(post.deviceGroup()), groups))
            .toList();
    deadlocks = new Deadlocks(engine.newSoftwareScheduler(), onDeadlock);
  }

  public void setTap(WirePacket.Tap newTap) {
    tap = newTap;
  }

  TickStepper stepperOf(int group) {
    return steppers.get(group);
  }
}
