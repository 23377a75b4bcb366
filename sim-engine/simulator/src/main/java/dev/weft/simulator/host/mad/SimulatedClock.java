package dev.weft.simulator.host.mad;

import dev.weft.management.mad.Clock;
import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.model.Parameter;
import dev.weft.simulator.kernel.Engine;
import dev.weft.simulator.kernel.Picos;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The clock of software on a simulated device. */
public record SimulatedClock(Engine engine, Device device) implements Clock {
  @Override
  public long nowNs() {
    return device.scheduler().nowPs() / Picos.NANOSECOND;
  }

  @Override
  public void schedule(long delayNs, Runnable task) {
    device.scheduler().software(picos(delayNs), task);
  }

  @Override
  public <T> void compute(long simulatedNs, Supplier<T> work, Consumer<T> then) {
    engine.compute(
        device.scheduler(),
        Math.round(
            (double) picos(simulatedNs) * device.parameters().get(Parameter.ROUTING_SLOWDOWN)),
        work,
        then);
  }

  private static long picos(long nanos) {
    return Math.multiplyExact(nanos, Picos.NANOSECOND);
  }
}
