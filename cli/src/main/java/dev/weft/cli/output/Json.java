package dev.weft.cli.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.jr.ob.JSON;
import com.fasterxml.jackson.jr.ob.JacksonJrExtension;
import com.fasterxml.jackson.jr.ob.api.ExtensionContext;
import com.fasterxml.jackson.jr.ob.api.ReaderWriterModifier;
import com.fasterxml.jackson.jr.ob.api.ReaderWriterProvider;
import com.fasterxml.jackson.jr.ob.api.ValueWriter;
import com.fasterxml.jackson.jr.ob.impl.JSONWriter;
import com.fasterxml.jackson.jr.ob.impl.POJODefinition;
import dev.weft.api.result.TrafficResult;
import dev.weft.topology.text.Words;
import java.io.IOException;
import java.io.Writer;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a record as JSON, in ASCII so that no name in it can command a terminal. Each component is
 * a key, in snake case and in order. One that is null is left out, and an empty {@link Optional} is
 * written as null. Jackson jr does this, since Jackson's databind would add a tenth of a second to
 * each start.
 */
public final class Json {
  private static final JSON WRITER =
      JSON.builder(
              JsonFactory.builder()
                  .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                  .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                  .build())
          .register(
              new JacksonJrExtension() {
                @Override
                protected void register(ExtensionContext context) {
                  context
                      .insertModifier(new SnakeCaseKeys())
                      .insertProvider(new Optionals())
                      .insertProvider(new LinkLoads());
                }
              })
          .build();

  private Json() {}

  public static void indented(Record value, Writer out) throws IOException {
    WRITER.with(JSON.Feature.PRETTY_PRINT_OUTPUT).write(value, out);
    out.write('\n');
  }

  public static void line(Record value, Writer out) throws IOException {
    WRITER.write(value, out);
    out.write('\n');
  }

  private static final class SnakeCaseKeys extends ReaderWriterModifier {
    @Override
    public POJODefinition pojoDefinitionForSerialization(JSONWriter writer, Class<?> type) {
      POJODefinition.Prop[] keys =
          Stream.of(type.getRecordComponents())
              .map(
                  component ->
                      new POJODefinition.Prop(
                          Words.snakeCase(component.getName()),
                          component.getName(),
                          null,
                          null,
                          component.getAccessor(),
                          null,
                          null))
              .toArray(POJODefinition.Prop[]::new);
      return new POJODefinition(type, keys, null);
    }
  }

  /**
   * The result has exact shares, so that neither this nor the summary rounds what is rounded
   * already.
   */
  private static final class LinkLoads extends ReaderWriterProvider implements ValueWriter {
    private static final int DECIMALS = 4;

    @Override
    public @Nullable ValueWriter findValueWriter(JSONWriter writer, Class<?> type) {
      return type == valueType() ? this : null;
    }

    @Override
    public void writeValue(JSONWriter writer, JsonGenerator json, Object value) throws IOException {
      TrafficResult.LinkLoad link = (TrafficResult.LinkLoad) value;
      json.writeStartObject();
      json.writeStringField("from", link.from());
      json.writeStringField("to", link.to());
      json.writeNumberField("busy", link.busy().setScale(DECIMALS, RoundingMode.HALF_EVEN));
      json.writeNumberField("stalled", link.stalled().setScale(DECIMALS, RoundingMode.HALF_EVEN));
      json.writeEndObject();
    }

    @Override
    public Class<?> valueType() {
      return TrafficResult.LinkLoad.class;
    }
  }

  private static final class Optionals extends ReaderWriterProvider implements ValueWriter {
    @Override
    public @Nullable ValueWriter findValueWriter(JSONWriter writer, Class<?> type) {
      return type == Optional.class ? this : null;
    }

    @Override
    public void writeValue(JSONWriter writer, JsonGenerator json, Object value) throws IOException {
      if (((Optional<?>) value).isPresent()) {
        writer.writeValue(((Optional<?>) value).get());
      } else {
        json.writeNull();
      }
    }

    @Override
    public Class<?> valueType() {
      return Optional.class;
    }
  }
}
