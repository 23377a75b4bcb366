package dev.weft.examples;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Shape;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns the keys that the reader declares into a JSON Schema. */
final class SchemaWriter {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final ObjectNode definitions = JSON.createObjectNode();
  private final Map<Keys, String> names = new IdentityHashMap<>();

  private SchemaWriter() {}

  static ObjectNode schemaOf(Keys file) {
    SchemaWriter writer = new SchemaWriter();
    ObjectNode schema =
        JSON.createObjectNode()
            .put("$schema", "http://json-schema.org/draft-07/schema#")
            .put("title", "A weft fabric file");
    schema.setAll(writer.fields(file));
    return schema.set("definitions", writer.definitions);
  }

  /** One key to a line, so that a change to the format is a short diff. */
  static String text(JsonNode node, String indent) {
    if (!node.isObject() || node.path("description").isTextual()) {
      return node.toString();
    }
    return node.properties().stream()
        .map(
            field ->
                indent + "  \"" + field.getKey() + "\": " + text(field.getValue(), indent + "  "))
        .collect(Collectors.joining(",\n", "{\n", "\n" + indent + "}"));
  }

  private ObjectNode fields(Keys keys) {
    ObjectNode mapping = typed("object", "null").put("additionalProperties", false);
    ObjectNode properties = mapping.putObject("properties");
    for (Key<?> key : keys.all()) {
      // In this draft a reference must stand alone.
      ObjectNode value = of(key.type().shape());
      properties
          .putObject(key.name())
          .put("description", key.help())
          .setAll(value.has("$ref") ? anyOf(List.of(value)) : value);
    }
    return mapping;
  }

  /** The reader takes every scalar as text, but an editor's YAML parser makes numbers of some. */
  private ObjectNode of(Shape shape) {
    if (shape instanceof Shape.Text || shape instanceof Shape.FileName) {
      return typed("string", "number", "boolean");
    } else if (shape instanceof Shape.Whole whole) {
      return typed("integer", "string")
          .put("minimum", whole.min())
          .put("maximum", whole.max())
          .put("pattern", "^(0[xX][0-9a-fA-F]+|\\d+)$");
    } else if (shape instanceof Shape.Flag) {
      return words(List.of(true, false, "yes", "no", "on", "off"));
    } else if (shape instanceof Shape.Choice choice) {
      return words(
          choice.words().stream()
              .flatMap(
                  word ->
                      word.matches("\\d+")
                          ? Stream.of(Integer.valueOf(word), word)
                          : Stream.of(word.toLowerCase(Locale.ROOT), word))
              .distinct()
              .toList());
    } else if (shape instanceof Shape.ListOf list) {
      return anyOf(List.of(typed("array", "null").set("items", of(list.item())), of(list.item())));
    } else if (shape instanceof Shape.MapOf map) {
      return typed("object", "null").set("additionalProperties", of(map.value()));
    } else if (shape instanceof Shape.Fields fields) {
      return JSON.createObjectNode().put("$ref", "#/definitions/" + define(fields.keys()));
    }
    return ofChoices(shape);
  }

  private ObjectNode ofChoices(Shape shape) {
    if (shape instanceof Shape.Either either) {
      Shape scalar =
          either.shortForm() instanceof Shape.Anything ? new Shape.Text("") : either.shortForm();
      return anyOf(List.of(of(scalar), of(either.longForm())));
    }
    return shape instanceof Shape.AnyOf any
        ? anyOf(any.forms().stream().map(this::of).toList())
        : JSON.createObjectNode();
  }

  private String define(Keys keys) {
    if (!names.containsKey(keys)) {
      String name = keys.what().replaceFirst("^(an?|the) ", "").replaceAll("\\W+", "-");
      while (names.containsValue(name)) {
        name += "-again";
      }
      names.put(keys, name);
      definitions.set(name, fields(keys));
    }
    return names.get(keys);
  }

  private static ObjectNode typed(String... types) {
    return JSON.createObjectNode().set("type", JSON.valueToTree(types));
  }

  private static ObjectNode words(List<?> words) {
    return JSON.createObjectNode().set("enum", JSON.valueToTree(words));
  }

  private static ObjectNode anyOf(List<ObjectNode> forms) {
    return JSON.createObjectNode().set("anyOf", JSON.valueToTree(forms));
  }
}
