package dev.weft.session.scenario.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.script.Rig;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Located;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlowFileTest {
  private static final ScenarioPlan PLAN =
      Rig.spec("{switches: {s: {ports: 4}}, hosts: {a: {}, b: {}}, links: ['a,b -- s']}").newPlan();

  /** Each flow as its sender's host, its bytes and its delay in nanoseconds. */
  private static List<String> read(byte[] content) throws IOException {
    Path file = Files.write(Files.createTempFile("flows", ".csv"), content);
    try {
      return FlowFile.read(new Located<>(file.toString(), Location.of("test")), PLAN).stream()
          .map(
              flow ->
                  PLAN.names().topology().node(flow.from()).host()
                      + " "
                      + flow.bytes()
                      + " "
                      + flow.delayNs())
          .toList();
    } finally {
      Files.delete(file);
    }
  }

  private static List<String> read(String text) throws IOException {
    return read(text.getBytes(StandardCharsets.UTF_8));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a b 1.5MB\nb a 64000 2.5ms",
        "a,b,1.500MB\nb,a,64000,2.500ms",
        "# from to size\na, b; 1.5 MB # it's \"big\nb\ta  64kB 2500 us",
        "\uFEFFFrom,To,Size\r\n# first\r\n\"a\",\"b\",1.5 MB,\r\n\r\nb a 64000 2.5ms # late\r\n",
        "from;to;size;start\na;b;1,5MB;0\n;;;\nb;a;64000,00;2,5 ms",
        "a;b;1,5E+06\nb;a;6.4e4;2,5ms",
        "sep=;\nfrom;to;size;start\na;b;1.500.000;\nb;a;64 000;2500µs",
        "\"sep=,\"\na,b,\"1,500,000\"\nb,a,64000,2.5ms",
        "Flows from rack 1 to rack 2,,,\n,,,\nstart,size,to,from\n,1.5MB,b,a\n2.5ms,64kB,a,b",
        "id,src,dst,Size (kB),start_ms,note\n1,a,b,1500,,\"one, \"\"two\"\"\nthree\"\n2,b,a,64,2.5,#2",
        "to\tfrom\tbytes\tstart\nb\ta\t1500000\na\tb\t64000\t2.5ms",
        ",from,to,size,start\n,a,b,1.5MB,\n,b,a,64000,2.5ms",
        "from, to size\na b,1.5MB\nb,,a,64000,2.5ms",
        "to from size start\nb a 1.5MB\na b 64000 2.5ms",
        "from,to,size\na,b,1.5MB\nfrom,to,size\nb,a,64000,2.5ms",
        "from|to|size|start\na|b|1.5MB|\n# none\nb|a|64000|2.5ms"
      })
  void everyFormGivesTheSameFlows(String text) throws IOException {
    assertThat(read(text)).containsExactly("a 1500000 0", "b 64000 2500000");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      a;b;64.000 | 1: '64.000' is ambiguous
      a b 1.500 | '1.500' is ambiguous
      a;b;64,000 | '64,000' is ambiguous
      a,b,"64,000" | '64,000' is ambiguous
      a;b;1.500MB | write 1500MB or 1.5000MB
      a;b;1MB;1,500ms | '1,500ms' is ambiguous
      a,b,1.5 | not a whole number of bytes
      a,b,64,000 | '64' and '000' may be one number
      a,b,1,5MB | '1' and '5MB' may be one number
      from,to,size,note~a,b,64,000,x | 2: '64' and '000' may be one number
      from,to,size,note~a,b,1MB,x,y | the row has 5 fields, and the heading only 4
      from,to,size,note~a,b,1MB,"x~y"~a,b,,z | 4: the row has nothing under 'size'
      from,to,size,note~a,b,1MB,"x~b,a,1MB,y | 2: a quote is not closed
      from,to,size,strat~a,b,1MB,5ms | 'strat' seems to give a time
      from,to,size,When (ms)~a,b,1MB,500 | the numbers under 'When (ms)' would have no effect
      from,to,size,repeat~a,b,1MB,3 | the numbers under 'repeat'
      from,to,size (Mb)~a,b,8 | 'Mb' may mean bits
      Sending Host,Receiving Host,Bytes~a,b,8 | no column is headed 'from'
      from,to,size,sl~a,b,1MB,3 | a flow has no 'sl'
      from,to,size,bytes~a,b,1MB,3 | two columns give 'size'
      from,to,size (pages)~a,b,12 | no column is headed 'size'
      from to size (MB)~a b 12 | a heading between spaces
      from,to,size,start~a,b,,5 | the row has nothing under 'size'
      a,b,1MB,#DIV/0! | '#DIV/0!' is not a time
      a,b,1MB~#N/A,b,1MB | 2: '#N' cannot contain
      From;To~a;b | no column is headed 'size'
      id,from,to,size~#7,a,b,1MB | may be a comment or a flow
      a,b,1MB~to,from,size~a,b,1MB | 2: there is no switch or host 'to'
      a,b,1MB,5 | '5' is not a time
      Week 12~a,b,1MB | a title need a heading
      """)
  void whatCannotBeReadGetsItsCause(String text, String cause) {
    assertThatThrownBy(() -> read(text.replace('~', '\n')))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void strayBytesMatterOnlyWhereTheyAreRead() throws IOException {
    assertThat(read("from,to,size,note\na,b,7,café".getBytes(StandardCharsets.ISO_8859_1)))
        .containsExactly("a 7 0");
    assertThatThrownBy(() -> read("a,b,7,5µs".getBytes(StandardCharsets.ISO_8859_1)))
        .hasMessageContaining("not UTF-8");
  }

  @Property(seed = "1", tries = 200)
  void columnsMayComeInAnyOrder(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    long bytes = 1 + random.nextInt(1 << random.nextInt(31));
    int delayNs = random.nextInt(1_000_000);
    List<List<String>> columns =
        new ArrayList<>(
            List.of(
                List.of("from", "b"),
                List.of("To", "a"),
                List.of("SIZE", Long.toString(bytes)),
                List.of("start", delayNs + " ns"),
                List.of("owner", "\"x;y,\tz\"")));
    Collections.shuffle(columns, random);
    String delimiter = List.of(",", ";", "\t").get(random.nextInt(3));
    String quote = random.nextBoolean() ? "\"" : "";
    StringBuilder text = new StringBuilder();
    for (int row : List.of(0, 1)) {
      text.append(
              columns.stream()
                  .map(column -> column.get(row))
                  .map(cell -> cell.startsWith("\"") ? cell : quote + cell + quote)
                  .collect(Collectors.joining(delimiter)))
          .append("\r\n");
    }

    assertThat(read(text.toString()))
        .as(text.toString())
        .containsExactly("b " + bytes + " " + delayNs);
  }
}
