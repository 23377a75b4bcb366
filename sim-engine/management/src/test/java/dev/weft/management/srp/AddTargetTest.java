package dev.weft.management.srp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.management.mad.sa.Gid;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddTargetTest {
  private static final String PLAIN =
      "id_ext=200400a0b81146a1,ioc_guid=0002c90200402bd4,dgid=fe800000000000000002c90200402bd5,pkey=ffff,service_id=200400a0b81146a1";

  @Test
  void readsEachKey() {
    AddTarget target =
        parse(
            PLAIN
                + ",max_sect=4096,max_cmd_per_lun=0x20,queue_size=010,io_class=FF00,initiator_ext=0xffffffffffffffff\n");

    assertThat(target)
        .isEqualTo(
            new AddTarget(
                0x200400a0b81146a1L,
                0x0002c90200402bd4L,
                new Gid(0xfe80L << 48, 0x0002c90200402bd5L),
                0xffff,
                0x200400a0b81146a1L,
                Map.of(
                    TargetOption.MAX_SECT,
                    4096L,
                    TargetOption.MAX_CMD_PER_LUN,
                    32L,
                    TargetOption.QUEUE_SIZE,
                    8L,
                    TargetOption.IO_CLASS,
                    0xff00L,
                    TargetOption.INITIATOR_EXT,
                    -1L)));
    assertThat(target)
        .hasToString(
            PLAIN
                + ",io_class=ff00,initiator_ext=ffffffffffffffff,max_sect=4096,max_cmd_per_lun=32,queue_size=8");
  }

  @Test
  void theLastOfARepeatedKeyCounts() {
    assertThat(parse(PLAIN + ",pkey=8001").pkey()).isEqualTo(0x8001);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "max_sectors=8 | unknown key 'max_sectors' in an add_target string; did you mean 'max_sect'?",
        "PKEY=ffff | did you mean 'pkey'?",
        "max_sect | max_sect has no value",
        "max_sect=-1 | max_sect must be a number from 1",
        "queue_size=09 | queue_size must be a number from 1",
        "tl_retry_count=1 | from 2 to 7, not '1'",
        "cmd_sg_entries=256 | from 1 to 255",
        "io_class=200 | io_class must be 0100 or ff00",
        "pkey=1ffff | pkey must be up to 4 hexadecimal digits",
        "id_ext=10000000000000000 | id_ext must be up to 16 hexadecimal digits",
        "dgid=fe80::2:c902:40:2bd5 | dgid must be 32 hexadecimal digits",
        "dest=192.0.2.1:5555 | login by IP address"
      })
  void refusesInWords(String extra, String cause) {
    assertThatThrownBy(() -> parse(PLAIN + "," + extra))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void namesEveryMissingKey() {
    assertThatThrownBy(() -> parse("id_ext=1,pkey=ffff"))
        .hasMessageEndingWith("lacks ioc_guid, dgid, service_id");
  }

  @Test
  void aDuplicateIsOneWhateverItsDgid() {
    List<AddTarget> connected = List.of(parse(PLAIN));
    String otherPort = PLAIN.replace("2bd5", "2bd6");

    assertThat(parse(PLAIN + ",max_sect=8").refusalBeside(connected))
        .get()
        .asString()
        .startsWith("already connected");
    assertThat(parse(otherPort).refusalBeside(connected))
        .get()
        .asString()
        .endsWith("needs another initiator_ext");
    assertThat(parse(otherPort + ",initiator_ext=1").refusalBeside(connected)).isEmpty();
    assertThat(parse(PLAIN + ",id_ext=1").refusalBeside(connected)).isEmpty();
  }

  @Property(tries = 300, seed = "1")
  void whatIsPrintedReadsBackInAnyOrderAndSpacing(
      @ForAll("targets") AddTarget target, @ForAll long seed) {
    List<String> items = new ArrayList<>(List.of(target.toString().split(",")));
    Collections.shuffle(items, new Random(seed));

    assertThat(parse(target.toString())).isEqualTo(target);
    assertThat(parse(String.join(" ,\r\n", items))).isEqualTo(target);
  }

  @Property(tries = 1000, seed = "1")
  void damageIsRefusedOrReadAsSomethingThatPrints(
      @ForAll("targets") AddTarget target, @ForAll int place, @ForAll("noise") String noise) {
    StringBuilder text = new StringBuilder(target.toString());
    int at = Math.floorMod(place, text.length());
    text.replace(at, at + 1, noise);
    try {
      AddTarget read = parse(text.toString());
      assertThat(parse(read.toString())).isEqualTo(read);
    } catch (InputException refusal) {
      assertThat(refusal).hasMessageStartingWith("test: ").message().doesNotContain("\n");
    }
  }

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.strings().withChars("019afxX,=-+ \n\0é").ofMaxLength(4);
  }

  @Provide
  Arbitrary<AddTarget> targets() {
    Arbitrary<Long> any = Arbitraries.longs();
    Arbitrary<Map<TargetOption, Long>> options =
        Arbitraries.maps(
                Arbitraries.of(TargetOption.class)
                    .filter(option -> option != TargetOption.IO_CLASS),
                Arbitraries.longs().between(2, 7))
            .ofMaxSize(6);
    return Combinators.combine(
            any,
            any,
            Combinators.combine(any, any).as(Gid::new),
            Arbitraries.integers().between(0, 0xFFFF),
            any,
            options)
        .as(AddTarget::new);
  }

  private static AddTarget parse(String text) {
    return AddTarget.parse(text, Location.of("test"));
  }
}
