package dev.weft.simulator.host.ipoib.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.sa.Gid;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class EncapsulationTest {
  @Property(tries = 300, seed = "1")
  void everyMessageComesBackAndAFlippedBitIsNoticed(@ForAll long seed) {
    Random random = new Random(seed);
    IpAddress from = new IpAddress(random.nextInt());
    IpAddress to = new IpAddress(random.nextInt());
    Supplier<LinkAddress> link =
        () ->
            new LinkAddress(random.nextInt(1 << 24), new Gid(random.nextLong(), random.nextLong()));
    IpoibMessage arp = new IpoibMessage.Arp(random.nextBoolean(), link.get(), from, link.get(), to);

    assertThat(IpAddress.parse(from.toString())).contains(from);
    assertThat(Encapsulation.decode(Encapsulation.encode(arp))).contains(arp);
    for (IpoibMessage message :
        List.of(
            new IpoibMessage.Echo(
                random.nextBoolean(),
                from,
                to,
                random.nextInt(1 << 16),
                random.nextInt(1 << 16),
                random.nextInt(4065)),
            new IpoibMessage.Udp(
                from, to, random.nextInt(1 << 16), random.nextInt(1 << 16), random.nextInt(40)))) {
      byte[] bytes = Encapsulation.encode(message);
      assertThat(Encapsulation.decode(bytes)).contains(message);
      assertThat(Encapsulation.decode(Arrays.copyOf(bytes, random.nextInt(bytes.length))))
          .isEmpty();
      bytes[random.nextInt(Encapsulation.HEADER_BYTES, bytes.length)] ^=
          (byte) (1 << random.nextInt(Byte.SIZE));
      assertThat(Encapsulation.decode(bytes)).isEmpty();
    }
  }
}
