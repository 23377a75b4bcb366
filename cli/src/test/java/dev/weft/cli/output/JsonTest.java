package dev.weft.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class JsonTest {
  record Inner<T>(T p99) {}

  record Outer(
      String portName,
      @Nullable Integer leftOut,
      Optional<Inner<BigDecimal>> someRate,
      Optional<String> noRate,
      List<Inner<Long>> timesNs) {
    public boolean isNoKey() {
      return true;
    }
  }

  @Test
  void aRecordsComponentsAreItsKeys() throws IOException {
    StringWriter out = new StringWriter();
    Json.line(
        new Outer(
            "a\u001b\u009b",
            null,
            Optional.of(new Inner<>(new BigDecimal("1.500"))),
            Optional.empty(),
            List.of(new Inner<>(2L))),
        out);
    assertThat(out.toString())
        .isEqualTo(
            """
      {"port_name":"a\\u001B\\u009B","some_rate":{"p99":1.500},"no_rate":null,"times_ns":[{"p99":2}]}
      """);
  }
}
