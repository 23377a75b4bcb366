package dev.weft.management.partition;

import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.opensm.CNumbers;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.regex.Pattern;

/** The numbers and addresses that both formats have. */
final class ConfLiterals {

  private static final Pattern MULTICAST_GID =
      Pattern.compile("(?i)ff\\p{XDigit}{2}:[\\p{XDigit}:.]{1,60}");

  private ConfLiterals() {}

  static long number(String text, String what, long min, long max, Location location) {
    long value = CNumbers.parse(text).orElse(-1);
    if (value < min || value > max) {
      String range = (max > 0xFF ? "%d to 0x%x" : "%d to %d").formatted(min, max);
      throw new InputException(
          location, what + " must be a number from " + range + ", not " + Quotes.of(text));
    }
    return value;
  }

  static Gid mgid(String text, Location location) {
    InputException fault =
        new InputException(
            location, Quotes.of(text) + " is not a multicast GID, such as ff12:401b::1");
    if (!MULTICAST_GID.matcher(text).matches()) {
      throw fault;
    }
    try {
      // In brackets it is parsed as an IPv6 address, and never looked up as a name.
      byte[] bytes = InetAddress.getByName("[" + text + "]").getAddress();
      return Gid.read(new Struct(bytes, 0, bytes.length));
    } catch (UnknownHostException malformed) {
      throw fault;
    }
  }
}
