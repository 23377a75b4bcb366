package dev.weft.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import dev.weft.api.Fabric;
import dev.weft.api.FabricException;
import dev.weft.session.spec.FileFormat;
import dev.weft.testing.Project;
import dev.weft.topology.tree.Key;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

/** The JSON Schema of the fabric file, judged by a validator that is not ours. */
class SchemaTest {
  private static final Path FILE = Project.ROOT.resolve("docs/fabric.schema.json");

  @Test
  void itHasTheKeysThatTheReaderDeclares() throws IOException {
    ObjectNode declared = SchemaWriter.schemaOf(FileFormat.keys());
    if (System.getenv("WEFT_REWRITE_SCHEMA") != null) {
      Files.writeString(FILE, SchemaWriter.text(declared, "") + "\n");
    }

    assertThat(FILE)
        .as("run this test with WEFT_REWRITE_SCHEMA=1 to bring it up to date")
        .hasContent(SchemaWriter.text(declared, ""));
    assertThat(new ObjectMapper().readTree(FILE.toFile())).isEqualTo(declared);
  }

  /** The reader lists the keys that it takes when it meets another. */
  @Test
  void itsTopLevelIsTheReadersOwn() {
    String keys =
        catchThrowable(() -> Fabric.parse("nonsense: 1"))
            .getMessage()
            .replaceAll(".*which takes (.*?)\\).*", "$1");

    assertThat(keys.split(", "))
        .containsExactlyInAnyOrderElementsOf(
            FileFormat.keys().all().stream().map(Key::name).toList());
  }

  @ParameterizedTest
  @MethodSource("dev.weft.examples.ExamplesTest#examples")
  void everyExampleIsValid(String name) throws IOException {
    assertThat(complaints(Files.readString(Project.ROOT.resolve("examples").resolve(name))))
        .isEmpty();
  }

  @Test
  void soIsWhatWeftWrites() throws IOException {
    Path example = Project.ROOT.resolve("examples/partitions.yaml");
    String written = InProcess.weft("export", example, "--to", "yaml").outOrFail();

    assertThat(written).contains("partitions:");
    assertThat(complaints(written)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "swiches: {}",
        "switches: {s: {prots: 8}}",
        "switches: {s: {ports: 300}}",
        "defaults: {mtu: 1500}",
        "sm: [{priority: high}]",
        "scenario: [{link_dwn: s}]",
        "scenario: [{expect: {traffic: all, state: down}}]",
        "scenario: [{traffic: {pattern: zigzag}}]",
        "partitions: [{pkey: 0}]",
        "qos: {high_limit: -2}",
        "srp: {targets: [{prot: io1}]}",
        "ipoib: [{host: a}]"
      })
  void bothRefuseAMistake(String yaml) throws IOException {
    assertThat(complaints(yaml)).isNotEmpty();
    assertThatThrownBy(() -> Fabric.parse("hosts: {a: {}}\n" + yaml).start().close())
        .isInstanceOf(FabricException.class);
  }

  private static Set<ValidationMessage> complaints(String yaml) throws IOException {
    JsonSchema schema =
        JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7).getSchema(Files.readString(FILE));
    return schema.validate(new ObjectMapper().valueToTree(new Yaml().load(yaml)));
  }
}
