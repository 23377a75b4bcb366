package dev.weft.passthrough.guest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What a server tells {@code exec} of the host that it keeps for a guest.
 *
 * @param ticket by which the guest's driver claims the host
 * @param nodeGuid that of the first adapter
 */
public record GuestSettings(int ticket, String host, long nodeGuid, List<Address> addresses) {
  /** An IPoIB address. {@code port} counts the host's ports from 0, as Linux's names do. */
  public record Address(int port, int partitionKey, String withPrefix) {}

  public static GuestSettings decode(String text) {
    String[] words = text.split(" ", -1);
    List<Address> addresses = new ArrayList<>();
    for (int i = 3; i < words.length; i += 3) {
      addresses.add(
          new Address(Integer.parseInt(words[i]), Integer.parseInt(words[i + 1]), words[i + 2]));
    }
    return new GuestSettings(
        Integer.parseInt(words[0]),
        URLDecoder.decode(words[1], UTF_8),
        Long.parseLong(words[2]),
        addresses);
  }

  public String encode() {
    return ticket
        + " "
        + URLEncoder.encode(host, UTF_8)
        + " "
        + nodeGuid
        + addresses.stream()
            .map(each -> " " + each.port + " " + each.partitionKey + " " + each.withPrefix)
            .collect(Collectors.joining());
  }

  /** What the driver's probe says: the ticket, and the process id of the guest's QEMU. */
  public long cookie(long pid) {
    return ((long) ticket << Integer.SIZE) | pid;
  }
}
