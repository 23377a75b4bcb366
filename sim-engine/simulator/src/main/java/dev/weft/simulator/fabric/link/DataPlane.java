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
   * From a byte leaving one port to the next device acting on it: 5 m of cable and 100 ns of logic.
   */
  public static final long HOP_PS = 125 * Picos.NANOSECOND;

  public static final int DATA_VLS = 8;

  /** Far more than any route has. A packet in a forwarding loop would otherwise circle for ever. */
  public static final int MAX_HOPS = 512;

  final Pool<CrossShardBatch> parcels = new Pool<>(CrossShardBatch::new);
  final Deadlocks deadlocks;
  WirePacket.@Nullable Tap tap;
  private final List<Stepper> steppers;

  /**
   * It must be made before any device, so that its events come first. {@code onDeadlock} runs as
   * software, whenever a search finds lanes that block each other.
   */
  public DataPlane(Engine engine, Consumer<Deadlocks.Deadlock> onDeadlock) {
    int homes = engine.homes();
    List<Scheduler> posts = IntStream.range(0, homes).mapToObj(engine::newSource).toList();
    steppers =
        posts.stream()
            .map(post -> new Stepper(this, post, engine.newSource(post.home()), homes))
            .toList();
    deadlocks = new Deadlocks(engine.newSoftwareSource(), onDeadlock);
  }

  public void watchWith(WirePacket.Tap watcher) {
    tap = watcher;
  }

  Stepper stepperOf(int home) {
    return steppers.get(home);
  }
}
