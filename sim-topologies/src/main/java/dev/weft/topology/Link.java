package dev.weft.topology;

/**
 * A cable between two ports.
 *
 * @param rate the best that it trains to; the ports at its ends may be capable of more
 * @param mtu the largest that it carries, never above that of either node
 * @param isRateAssumed whether the rate only stands in for one that a capture did not give
 */
public record Link(PortRef a, PortRef b, Rate rate, Mtu mtu, boolean isRateAssumed) {
  public Link(PortRef a, PortRef b, Rate rate, Mtu mtu) {
    this(a, b, rate, mtu, false);
  }

  /** The rate as a report shows it. */
  public String rateLabel() {
    return rate + (isRateAssumed ? " (assumed)" : "");
  }

  /** The same cable, with its lesser end first. */
  Link ordered() {
    return a.compareTo(b) < 0 ? this : new Link(b, a, rate, mtu, isRateAssumed);
  }

  public PortRef otherEnd(PortRef end) {
    return end.equals(a) ? b : a;
  }
}
