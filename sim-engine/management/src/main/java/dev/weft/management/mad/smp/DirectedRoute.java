package dev.weft.management.mad.smp;

import java.util.Arrays;
import java.util.StringJoiner;

/**
 * The ports by which an SMP leaves each node on its way from the local port, and perhaps the M_Key
 * of the port at the end.
 */
public final class DirectedRoute {
  public static final DirectedRoute LOCAL = new DirectedRoute(new byte[0], 0);

  private final byte[] ports;

  private final long key;

  private DirectedRoute(byte[] ports, long key) {
    this.ports = ports;
    this.key = key;
  }

  /** This route, and then out by the given port. */
  public DirectedRoute then(int port) {
    if (!canExtend()) {
      throw new IllegalStateException("a directed route has at most " + Smp.MAX_HOPS + " hops");
    }
    byte[] longer = Arrays.copyOf(ports, ports.length + 1);
    longer[ports.length] = (byte) port;
    return new DirectedRoute(longer, 0);
  }

  public DirectedRoute withKey(long mKey) {
    return mKey == key ? this : new DirectedRoute(ports, mKey);
  }

  /** 0 if no key is known for this route in particular. */
  public long key() {
    return key;
  }

  public boolean canExtend() {
    return ports.length < Smp.MAX_HOPS;
  }

  public int hops() {
    return ports.length;
  }

  void copyTo(byte[] target, int offset) {
    System.arraycopy(ports, 0, target, offset, ports.length);
  }

  /** The route as {@code smpquery -D} takes it, such as {@code 0,1,17}. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(",").add("0");
    for (byte port : ports) {
      text.add(Integer.toString(port & 0xFF));
    }
    return text.toString();
  }
}
