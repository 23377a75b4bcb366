package dev.weft.topology.file;

import static dev.weft.topology.file.Fabrics.read;
import static dev.weft.topology.file.Fabrics.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Captures;
import dev.weft.testing.PlainFiles;
import dev.weft.topology.NodeKind;
import dev.weft.topology.Topology;
import dev.weft.topology.generate.Generator;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlWriterTest {
  @Test
  void writesWhatAPersonWould() {
    assertThat(write(read(YamlReaderTest.STORAGE_LAB)))
        .isEqualTo(
            """
            version: 1
            name: storage-lab
            switches:
              leaf[1-2]: {ports: 40}
              spine1: {ports: 40}
            hosts:
              node[01-08]: {}
              io1: {ports: 2}
            links:
              - node[01-08] -- leaf[1-2]:[1-4]
              - io1:1 -- leaf1:9
              - leaf[1-2]:40 -- spine1:[1-2]
              - {ends: 'io1:2 -- leaf2:9', rate: 1xSDR}
            sm:
              - {host: node01, priority: 5, routing: auto}
            scenario:
              - {at: 1s, link_down: 'leaf1:9'}
              - at: 2s
                expect: {port: 'io1/mlx5_0:1', state: down}
            """);
  }

  @ParameterizedTest
  @EnumSource(Generator.class)
  void generatedFabricsReadBackEqual(Generator generator) {
    Topology topology = read("generate: {" + generator.key() + ": {}}").topology();

    assertThat(read(write(topology)).topology()).isEqualTo(topology);
  }

  @Test
  void aFatTreeTakesAtMostALineForEachSwitch() {
    Topology tree = read("generate: {fat_tree: {radix: 12, levels: 3}}").topology();

    assertThat(write(tree).lines()).hasSizeLessThan(tree.count(NodeKind.SWITCH));
  }

  @Property(seed = "1", tries = 1000)
  void anyTopologyReadsBackEqual(@ForAll long seed) {
    Topology topology = new OddFabric(new Random(seed)).build();

    assertThat(read(write(topology)).topology()).isEqualTo(topology);
  }

  @ParameterizedTest
  @ValueSource(strings = {"selene-compute", "ndr-superpod", "qdr-fdr10", "mixed-lab"})
  void realFabricsReadBackEqual(String name) {
    Topology topology = PlainFiles.read(Captures.file(name + ".topo"), Set.of()).topology();
    FabricFile again = read(write(topology));

    assertThat(again.topology()).isEqualTo(topology);
    assertThat(again.warnings()).isEmpty();
  }

  @Test
  void anHcaNamedByANumberIsNotWrittenAsACount() {
    FabricFile fabric = read("hosts: {g: {hcas: {2: {}}}}");
    assertThat(read(write(fabric)).topology().nodes()).isEqualTo(fabric.topology().nodes());
  }
}
