package dev.weft.simulator.host.ipoib.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.sa.Gid;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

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
                data(random, random.nextInt(4065))),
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

  @Property(tries = 100, seed = "2")
  void fragmentsInAnyOrderMakeTheEchoWhoseReplyHasItsData(@ForAll long seed) {
    Random random = new Random(seed);
    IpoibMessage.Echo request = request(data(random, random.nextInt(2017, 65508)));
    List<IpoibMessage.Fragment> fragments = fragmentsOf(request);
    Collections.shuffle(fragments, random);
    fragments.add(1, fragments.get(0));
    Reassembly reassembly = new Reassembly();
    List<IpoibMessage> whole =
        fragments.stream().flatMap(part -> reassembly.add(part, 0).stream()).toList();
    assertThat(whole).containsExactly(request);
    assertThat(((IpoibMessage.Echo) whole.get(0)).reply().data()).isEqualTo(request.data());
  }

  @Test
  void anOverlapOrThirtySecondsDiscardAPacket() {
    List<IpoibMessage.Fragment> parts = fragmentsOf(request(Encapsulation.pattern(3000)));
    IpoibMessage.Fragment first = parts.get(0);
    Reassembly overlapped = new Reassembly();
    overlapped.add(first, 0);
    overlapped.add(
        new IpoibMessage.Fragment(
            first.source(),
            first.destination(),
            first.identification(),
            first.protocol(),
            8,
            false,
            Encapsulation.pattern(8)),
        0);
    assertThat(overlapped.add(parts.get(1), 0)).isEmpty();
    Reassembly late = new Reassembly();
    late.add(first, 0);
    assertThat(late.add(parts.get(1), 30_000_000_000L)).isEmpty();
    assertThat(late.add(first, 30_000_000_000L)).isPresent();
  }

  @Test
  void optionsAreSkippedAndUdpNeedsNoChecksum() {
    assertThat(
            decode(
                "08000000 46000022 00010000 400163d7 0a000001 0a000002 01010100 08004c29 00070002 abcd"))
        .contains(request(ByteBuffer.wrap(HexFormat.of().parseHex("abcd"))));
    assertThat(
            decode("08000000 4500001c 00010000 401166ce 0a000001 0a000002 c0010009 00080000")
                .orElseThrow())
        .isInstanceOf(IpoibMessage.Udp.class);
  }

  @Test
  void ipv6AndIgmpAreIgnored() {
    assertThat(
            decode(
                "86dd0000 60000000 00083aff"
                    + "00".repeat(16)
                    + "ff02"
                    + "00".repeat(13)
                    + "02 85007bb8 00000000"))
        .isEmpty();
    assertThat(
            decode(
                "08000000 46c00020 00004000 0102eb15 0a000001 ef000001 94040000 1600fafd ef000001"))
        .isEmpty();
  }

  @Property(tries = 300, seed = "3")
  void noBytesMakeItThrow(@ForAll long seed) {
    Random random = new Random(seed);
    byte[] bytes = new byte[random.nextInt(4, 80)];
    random.nextBytes(bytes);
    bytes[0] = 8;
    bytes[1] = (byte) (random.nextBoolean() ? 0 : 6);
    assertThat(Encapsulation.decode(bytes)).isEmpty();
  }

  private static Optional<IpoibMessage> decode(String hex) {
    return Encapsulation.decode(HexFormat.of().parseHex(hex.replace(" ", "")));
  }

  private static IpoibMessage.Echo request(ByteBuffer data) {
    return new IpoibMessage.Echo(
        false, new IpAddress(0x0a000001), new IpAddress(0x0a000002), 7, 2, data);
  }

  private static List<IpoibMessage.Fragment> fragmentsOf(IpoibMessage.Echo echo) {
    List<IpoibMessage.Fragment> fragments = new ArrayList<>();
    for (IpoibMessage part : Encapsulation.fragment(echo, 77, 2044)) {
      byte[] bytes = Encapsulation.encode(part);
      assertThat(bytes.length).isLessThanOrEqualTo(2048);
      fragments.add((IpoibMessage.Fragment) Encapsulation.decode(bytes).orElseThrow());
    }
    return fragments;
  }

  private static ByteBuffer data(Random random, int size) {
    byte[] bytes = new byte[size];
    random.nextBytes(bytes);
    return ByteBuffer.wrap(bytes);
  }
}
