package dev.weft.management.srp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.management.mad.sa.Gid;
import dev.weft.testing.PlainFiles;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The target ports share their ids, as those of Linux's ib_srpt do. */
class MappingTest {
  @Test
  void oneToOneGoesByNameAndNotByTheOrderOfDiscovery() {
    assertThat(wanted("one-to-one", local(1, 10, 2, 1), local(2, 10, 2, 1), local(3, 10, 2, 1)))
        .containsExactly("1>1", "2>2", "3>10");
  }

  @Test
  void aPortThatIsDownKeepsItsPlace() {
    SrpMapping.Plan outcome = mapping("one-to-one").apply(List.of(local(1), local(2, 1, 2)));

    assertThat(pairs(outcome)).containsExactly("2>2");
    assertThat(outcome.problems())
        .containsExactly("f:1: one-to-one leaves me/hca:1 without a target port");
  }

  @Test
  void aTargetPortThatIsNamedAndNotSeenKeepsItsPlace() {
    SrpMapping.Plan outcome =
        mapping("{paths: one-to-one, to: ['array:1', 'array:2', 'array:3']}")
            .apply(List.of(local(1, 2, 3), local(2, 2, 3), local(3, 2, 3)));

    assertThat(pairs(outcome)).containsExactly("2>2", "3>3");
    assertThat(outcome.problems())
        .anyMatch(problem -> problem.contains("no target port 'array:1'"));
  }

  @Property(tries = 300, seed = "1")
  void aMissingTargetPortIsToldOfAndMovesNoOther(@ForAll long seed) {
    Random random = new Random(seed);
    int[] seen = IntStream.rangeClosed(1, 4).filter(port -> random.nextInt(4) > 0).toArray();
    List<InitiatorPort> ports =
        IntStream.rangeClosed(1, 4).mapToObj(number -> local(number, seen)).toList();

    for (String rule :
        List.of(
            "one-to-one",
            "{paths: one-to-one, to: array}",
            "{paths: one-to-one, to: ['array:1', array]}")) {
      SrpMapping.Plan outcome = mapping(rule).apply(ports);

      assertThat(pairs(outcome)).isSubsetOf("1>1", "2>2", "3>3", "4>4");
      assertThat(outcome.problems().isEmpty()).isEqualTo(seen.length == 4);
    }
  }

  @Test
  void aPortMovesOverForOneThatHasNoOtherChoice() {
    assertThat(wanted("one-to-one", local(1, 1, 2), local(2, 1))).containsExactly("1>2", "2>1");
  }

  @Test
  void oneToOneLeavesConnectionsAsTheyAre() {
    InitiatorPort first =
        new InitiatorPort(
            local(1).port(), local(1, 1, 2).targets(), List.of(target(2, 0xffff).request()));

    assertThat(wanted("one-to-one", first, local(2, 1, 2))).containsExactly("2>1");
  }

  @Test
  void furtherPathsToOneControllerGetTheirOwnExtension() {
    assertThat(mapping("{paths: all, max_sect: 64}").apply(List.of(local(1, 1, 2, 3))).wanted())
        .extracting(
            path ->
                path.request().initiatorExt()
                    + " "
                    + path.request().get(TargetOption.MAX_SECT).orElse(0))
        .containsExactly("0 64", "2 64", "3 64");
  }

  @Test
  void anExtensionThatWasGivenIsNotReplaced() {
    SrpMapping.Plan outcome =
        mapping("{paths: all, initiator_ext: 7}").apply(List.of(local(1, 1, 2)));

    assertThat(outcome.wanted()).hasSize(1);
    assertThat(outcome.problems())
        .singleElement()
        .asString()
        .contains("needs another initiator_ext");
  }

  @Test
  void explicitRulesNamePortsInEveryWay() {
    String rules =
        "[{from: 'hca:1', to: 'array/a:2'}, {from: 'me/hca:2', to: ['array:3', 0x0000000000000001]}, {from: other/hca, to: array}]";

    assertThat(wanted(rules, local(1, 1, 2, 3), local(2, 1, 2, 3)))
        .containsExactly("1>2", "2>1", "2>3");
  }

  @Test
  void whatCannotBeFoundIsSaid() {
    assertThat(
            mapping("[{from: 'hca:3'}, {to: ['aray/a:1', ARRAY]}, {paths: all, pkey: 5}]")
                .apply(List.of(local(1, 1)))
                .problems())
        .containsExactly(
            "f:1: there is no local port 'me/hca:3'; did you mean 'me/hca:1'?",
            "f:1: no target port 'aray/a:1' can be seen from me/hca:1; did you mean 'array/a:1'?",
            "f:1: no target port 'ARRAY' can be seen from me/hca:1; did you mean 'array'?",
            "f:1: no target can be seen from me/hca:1 in partition 0x0005");
  }

  @Test
  void aServiceInTwoPartitionsIsConnectedOnce() {
    List<InitiatorPort> ports =
        List.of(
            new InitiatorPort(
                local(1).port(), List.of(target(1, 0xffff), target(1, 0x8005)), List.of()));

    assertThat(mapping("all").apply(ports).wanted())
        .extracting(path -> path.request().pkey())
        .containsExactly(0xffff);
    assertThat(mapping("{paths: all, pkey: 5}").apply(ports).wanted())
        .extracting(path -> path.request().pkey())
        .containsExactly(0x8005);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "one-to-on | did you mean 'one-to-one'",
        "{max_sect: 8} | needs 'paths', 'from' or 'to'",
        "{to: []} | names no port",
        "{paths: all, tl_retry_count: 9} | from 2 to 7"
      })
  void badRulesAreRefused(String text, String cause) {
    assertThatThrownBy(() -> mapping(text))
        .hasMessageStartingWith("f:1: ")
        .hasMessageContaining(cause);
  }

  @Property(tries = 300, seed = "1")
  void aMappingMakesNoDuplicateAndIsDoneAfterOneGo(@ForAll long seed, @ForAll boolean isOneToOne) {
    Random random = new Random(seed);
    List<InitiatorPort> ports =
        IntStream.rangeClosed(1, 4)
            .mapToObj(
                number ->
                    local(
                        number,
                        IntStream.rangeClosed(1, 4).filter(port -> random.nextBoolean()).toArray()))
            .toList();
    SrpMapping mapping = mapping(isOneToOne ? "one-to-one" : "all");

    List<SrpMapping.Path> wanted = mapping.apply(ports).wanted();
    SrpMapping.Plan again =
        mapping.apply(
            ports.stream()
                .map(
                    port ->
                        new InitiatorPort(
                            port.port(),
                            port.targets(),
                            wanted.stream()
                                .filter(path -> path.from().equals(port.port()))
                                .map(SrpMapping.Path::request)
                                .toList()))
                .toList());

    assertThat(wanted)
        .extracting(path -> path.from() + " " + path.request().initiatorExt())
        .doesNotHaveDuplicates();
    assertThat(again.wanted()).isEmpty();
    assertThat(again.existing()).isEqualTo(wanted);
    if (isOneToOne) {
      assertThat(wanted).extracting(SrpMapping.Path::from).doesNotHaveDuplicates();
      assertThat(wanted).extracting(SrpMapping.Path::to).doesNotHaveDuplicates();
    } else {
      assertThat(wanted).hasSize(ports.stream().mapToInt(port -> port.targets().size()).sum());
    }
  }

  private static List<String> wanted(String mapping, InitiatorPort... ports) {
    SrpMapping.Plan outcome = mapping(mapping).apply(List.of(ports));
    assertThat(outcome.problems()).isEmpty();
    return pairs(outcome);
  }

  private static List<String> pairs(SrpMapping.Plan outcome) {
    return outcome.wanted().stream()
        .map(path -> path.from().number() + ">" + path.to().port().number())
        .toList();
  }

  private static SrpMapping mapping(String yaml) {
    return SrpMapping.KEY
        .type()
        .read(
            PlainFiles.parse(
                    "mapping: " + yaml + "\nversion: 1\nhosts: {me: {}}", "f", Set.of("mapping"))
                .sections()
                .get("mapping"));
  }

  private static InitiatorPort local(int number, int... seen) {
    return new InitiatorPort(
        new PortName("me", "hca", number),
        IntStream.of(seen).mapToObj(port -> target(port, 0xffff)).toList(),
        List.of());
  }

  private static SrpTarget target(int port, int pkey) {
    return new SrpTarget(
        new PortName("array", "a", port),
        port,
        "",
        new AddTarget(9, 9, new Gid(0, port), pkey, 9, Map.of()));
  }
}
