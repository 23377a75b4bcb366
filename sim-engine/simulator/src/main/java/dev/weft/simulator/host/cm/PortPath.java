package dev.weft.simulator.host.cm;

import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.verbs.AddressVector;
import java.util.OptionalInt;

/** A path from one port to another, as the SA gave it. */
public record PortPath(Gid source, Gid destination, AddressVector route, int rateCode) {
  /**
   * What is wanted of a path.
   *
   * @param partition without one, the SA picks among those that the two ports share
   * @param serviceLevel without one, the SA picks
   */
  public record Query(Gid destination, OptionalInt partition, OptionalInt serviceLevel) {
    public static Query of(Gid destination, int partitionKey) {
      return new Query(destination, OptionalInt.of(partitionKey), OptionalInt.empty());
    }
  }

  /** The same path, used with packets no larger than this. */
  public PortPath withMtuUpTo(int bytes) {
    return new PortPath(
        source,
        destination,
        new AddressVector(
            route.sourceLid(),
            route.destinationLid(),
            route.serviceLevel(),
            route.partitionKey(),
            Math.min(bytes, route.mtuBytes())),
        rateCode);
  }
}
