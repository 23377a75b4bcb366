package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest {
  @TempDir private Path folder;

  /** In each file, a bar stands for a new line. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '`',
      textBlock =
          """
          switches: {s: {ports: 4}}|hosts: {a: , b: }|links:|- a -- s:1|- b -- s:1 ~ :5: ~ cabled twice
          switches: {s: {ports: 4}}|hosts: {a: }|links:|- a -- s:5                 ~ :4: ~ ports 1 to 4
          hosts:|  a: {guid: 0x10}|  b: {guid: 0x10}                               ~ :3: ~ GUID 0x0000000000000010
          hosts:|  a: {guid: 0x10}|  b: {guid: 0x11}                               ~ :3: ~ GUID plus its number
          hosts: {a: , b: }|links:|- a -- b: 1                                     ~ :3: ~ no space after the colon
          hosts: {a: }|swiches: {}                                                 ~ :2: ~ 'switches'?
          hosts: {a: }|defaults: {rate: 4xHRD}                                     ~ :2: ~ 4xHRD
          hosts:|  n[1-49152]: {}                                                  ~ :2: ~ 49,151
          hosts: {a: }|sm:|- {hots: a}                                             ~ :3: ~ 'host'?
          hosts: {node1: }|sm:|- {host: nod1}                                      ~ :3: ~ 'node1'?
          hosts: {a: }|sm:|- {routing: updown}                                     ~ :3: ~ 'updn'?
          hosts: {a: }|sm:|- {host: a}|- {priority: 3}                             ~ :4: ~ already has
          generate: {fat_tree: {radix: 16, levels: 3}}|sm: {lmc: 7}                ~ :2: ~ 49,151
          ``                                                                       ~ :   ~ empty
          """)
  void aFaultInAFileIsPlacedAndExplained(String lines, String line, String cause)
      throws IOException {
    Path file = Files.writeString(folder.resolve("fabric.yaml"), lines.replace('|', '\n'));
    assertRefused(Weft.run("run", file), "weft: " + file + line, cause);
    assertRefused(Weft.run("export", file, "--to", "yaml"), "weft: " + file + line, cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                    ~ subcommand
          rum FABRIC                            ~ weft run
          run                                   ~ FABRIC
          run missing.yaml                      ~ missing.yaml
          run FABRIC --routing ftre             ~ 'ftree'?
          run FABRIC --threads 0                ~ --threads
          run FABRIC --on node99                ~ no switch or host 'node99'
          run FABRIC --dump FABRIC              ~ not a folder
          export FABRIC --to xml                ~ yaml, ibnetdiscover
          export FABRIC --to yaml -o /no/such/f ~ no folder /no/such
          run FABRIC --apply                    ~ --apply needs --hardware
          export FABRIC --to yaml -C mlx5_0     ~ -C needs --hardware
          run --hardware -C none --no-sm        ~ --no-sm is for simulation
          diff - -                              ~ only one file can be '-'
          check - --tables -                    ~ only one file can be '-'
          run - --node-name-map -               ~ only one file can be '-'
          serve                                 ~ Name a FABRIC
          serve FABRIC --name ../up             ~ --name
          serve --hardware -C none --name a     ~ --name is for simulation
          exec FABRIC                           ~ COMMAND after --
          exec FABRIC ibstat                    ~ ibstat
          exec FABRIC --on node99 -- true       ~ no switch or host 'node99'
          exec --no-sm -- true                  ~ --no-sm needs a FABRIC
          serve --hardware -C none              ~ needs --apply
          gen torus -o folder/                  ~ name of a file
          gen torus --rate HDR100               ~ '2xHDR'?
          gen                                   ~ fat-tree
          gen fat-tree --radix 1                ~ radix
          gen fat-tree --radix 64 --levels 3    ~ 49,151
          gen torus --rate 4xQRD                ~ --rate
          """)
  void aFaultInTheCommandIsExplained(String command, String cause) {
    Object[] words =
        Stream.of(command.split(" "))
            .filter(word -> !word.isEmpty())
            .map(word -> word.equals("FABRIC") ? Weft.example("first-fabric.yaml") : word)
            .toArray();
    assertRefused(Weft.run(words), "weft: ", cause);
  }

  @Test
  void aScenarioIsRefusedByNameBeforeAnyHardwareIsTouched() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("f.yaml"), "hosts: {a: }\nscenario:\n- {at: 1s, link_down: a}");
    assertRefused(
        Weft.run("run", file, "--hardware", "-C", "none"),
        "weft: " + file + ":3:",
        "'link_down' is for simulation");
    assertRefused(Weft.run("run", file), "weft: " + file + ":3:", "has no cable");
  }

  @Test
  void onlyDebugShowsAStackTrace() {
    assertThat(Weft.run("run", "missing.yaml", "--debug").err()).contains("\tat dev.weft");
  }

  private static void assertRefused(Weft result, String start, String cause) {
    assertThat(result.err()).startsWith(start).contains(cause).doesNotContain("\tat ");
    assertThat(result.out()).isEmpty();
    assertThat(result.status()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "osm_ucast_mgr_dump_ucast_routes: Switch 0x0002c90300a1b2c0\nLID    : Port : Hops : Optimal\n",
        "ibwarn: a complaint\r\nUnicast lids [0x0-0x9] of switch Lid 2 guid 0x0002c90300a1b2c0 (a #1):\r\n"
      })
  void tablesInThePlaceOfAFabricAreKnownForWhatTheyAre(String dump) throws IOException {
    Path file = Files.writeString(folder.resolve("routes"), dump);
    assertRefused(Weft.run("check", file), "weft: " + file, "give these as --tables");
    assertRefused(
        Weft.run("check", file, "--hardware", "-C", "none"),
        "weft: " + file,
        "give these as --tables");
  }

  @Test
  void aDumpNeverReplacesTheDumpThatWasRead(@TempDir Path site) throws IOException {
    Weft.ok("run", Weft.example("first-fabric.yaml"), "--dump", site);
    Path cabling = site.resolve("opensm-subnet.lst");
    Path copy = Files.copy(cabling, site.resolve("copy.lst"));

    assertThat(Weft.run("run", cabling, "--dump", site).err()).contains("is also given as FABRIC");
    for (Path tables : List.of(site, site.resolve("opensm.fdbs"))) {
      Weft run = Weft.run("run", copy, "--tables", tables, "--dump", site);
      assertThat(run.status()).isEqualTo(2);
      assertThat(run.err()).contains("is also given as --tables");
    }
    Weft.ok("run", copy, "--dump", site);
  }
}
