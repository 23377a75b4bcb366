package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.session.spec.FabricSpec;
import dev.weft.session.spec.SpecReader;
import dev.weft.topology.input.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** However a key is mistyped or misplaced, no message shows five of its digits in a row. */
class MistypedKeysTest {
  private static final String CABLING =
      "switches: {s: {ports: 4}}\nhosts: {a: {}, b: {}}\nlinks: ['a,b -- s']\n";
  private static final int SHOWN = 5;
  private static final List<String> NAMES =
      List.of(
          "m_key",
          "m_key",
          "sm_key",
          "sa_key",
          "M_Key",
          "mkey",
          "m-key",
          "m_kye",
          "sm_ky",
          "key",
          "previous_m_keys");
  private static final List<String> COLONS =
      List.of(
          ": ",
          ": ",
          ":",
          " ",
          "=",
          " = ",
          ":: ",
          "; ",
          ":\t",
          ": *",
          ": !",
          ": &",
          ": [",
          ": '",
          ": - ",
          ":\n      - ",
          ": |",
          ": {",
          "");
  private static final List<String> PLACES =
      List.of(
          "sm:\n  - host: a\n    %s",
          "sm:\n  - host: a\n      %s",
          "sm:\n  - priority: 1\n     %s",
          "sm:\n  - host: a\n  %s",
          "sm:\n  %s",
          "sm: %s",
          "sm: [{host: a, %s}]",
          "sm: [{host: a %s}]",
          "sm: [{host: 'a:1 %s'}]",
          "%s",
          "routers:\n  %s",
          "qos:\n  sl2vl:\n    %s",
          "partitions:\n  - pkey: 1\n    full: a\n      %s",
          "partitions:\n  %s",
          "scenario:\n  - set_m_key: {port: a, %s}",
          "scenario:\n  - set_m_key:\n      port: a\n        %s",
          "scenario:\n  - set_m_key: {port: a}\n    %s",
          "scenario:\n  - expect: {attribute: PortInfo, port: a, %s}",
          "scenario:\n  - expect: {attribute: PortInfo, port: a, fields: {%s}}");
  private static final List<String> CONSOLE =
      List.of(
          "%s",
          "set_m_key: {port: a, %s}",
          "set_m_key: port: a, %s",
          "set_m_key a %s",
          "set_m_key: {port: a %s",
          "expect: {attribute: PortInfo, port: a, fields: {%s}}",
          "Error %s");

  private final Random random = new Random(1);
  private String digits = "";

  @TempDir Path folder;

  @Test
  void inAFile() {
    int refused = 0;
    for (int round = 0; round < 10_000; round++) {
      String yaml = CABLING + pick(PLACES).formatted(setting()) + "\n";
      try {
        FabricSpec spec =
            new SpecReader(warning -> assertHidden(warning, yaml)).parse(yaml, "f.yaml");
        spec.scenario().ifPresent(steps -> spec.newPlan().schedule(steps));
      } catch (InputException e) {
        assertHidden(e.getMessage(), yaml);
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(8000);
  }

  @Test
  void onTheConsole() throws IOException {
    try (ServedFabric fabric =
        new ServedFabric(Files.writeString(folder.resolve("f.yaml"), CABLING), folder)) {
      int refused = 0;
      for (int round = 0; round < 500; round++) {
        String line = pick(CONSOLE).formatted(setting().replace("\n", ""));
        String complaint = fabric.console(line);
        assertHidden(complaint + fabric.log(), line);
        refused += complaint.isEmpty() ? 0 : 1;
      }
      assertThat(refused).isGreaterThan(300);
    }
  }

  @Test
  void afterAFlag() {
    for (String flag :
        List.of("--m_key ", "--m-key=", "--sm_key ", "--smkey=", "-y ", "-y", "m_key=")) {
      String line = "run f.yaml " + flag + key();
      Weft result = Weft.run((Object[]) line.split(" "));
      assertThat(result.status()).isEqualTo(2);
      assertHidden(result.err(), line);
    }
  }

  @Test
  void onTheWrongLineOrInTheWrongFile() throws IOException {
    for (String setting : List.of("m_key_lease", "m_key_protection", "priority")) {
      String yaml = CABLING + "sm: {" + setting + ": 0xdeadbeefcafe1234}";
      assertThat(Weft.run("run", Files.writeString(folder.resolve("f.yaml"), yaml)).err())
          .contains("f.yaml:")
          .doesNotContain("beef");
    }
    Path conf = Files.writeString(folder.resolve("conf"), "m_key 0xdeadbeefcafe1234\n");
    assertThat(Weft.run("run", Weft.example("first-fabric.yaml"), "--node-name-map", conf).err())
        .contains("conf:1")
        .doesNotContain("beef");
  }

  @Test
  void otherValuesAreStillShown() throws IOException {
    String yaml =
        CABLING + "sm: [{m_key: 0xfeed5678, priority: 12345}]\npartitions: [{pkey: 0x12345}]";
    Path file = Files.writeString(folder.resolve("f.yaml"), yaml);
    assertThat(Weft.run("run", file).err()).contains("'0x12345'");
    Files.writeString(file, yaml.replace("0x12345", "1"));
    assertThat(Weft.run("run", file).err()).contains("'12345'");
    Files.writeString(file, "# The key of leaf1\nhosts: {sky01: {}}\nlinks: [sky01 -- leaf1]");
    assertThat(Weft.run("run", file).err()).contains("'leaf1'");
  }

  private String setting() {
    return pick(NAMES) + pick(COLONS) + key();
  }

  private String key() {
    boolean isDecimal = random.nextInt(3) == 0;
    digits = Long.toUnsignedString(random.nextLong() | Long.MIN_VALUE, isDecimal ? 10 : 16);
    digits = digits.substring(0, 12 + random.nextInt(5)).repeat(random.nextInt(8) == 0 ? 7 : 1);
    String slip = pick(List.of("", "", "g", "O", " ", ",", ".", "_", ":", "-", "]", "'"));
    String typed = new StringBuilder(digits).insert(1 + random.nextInt(11), slip).toString();
    return (isDecimal ? "" : pick(List.of("0x", "0x", "0X", "Ox", "x", "")))
        + (random.nextBoolean() ? typed : typed.toUpperCase(Locale.ROOT));
  }

  private void assertHidden(String output, String input) {
    String lowerCase = output.toLowerCase(Locale.ROOT);
    assertThat(
            IntStream.rangeClosed(0, digits.length() - SHOWN)
                .mapToObj(at -> digits.substring(at, at + SHOWN))
                .filter(lowerCase::contains))
        .as("%s gives %s", input, output)
        .isEmpty();
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
