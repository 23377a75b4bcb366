package dev.weft.session.scenario.console;

import dev.weft.management.mad.perf.Counter;
import dev.weft.session.scenario.StepKind;
import dev.weft.topology.PortRef;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.input.Spelling;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * ibsim's {@code PerformanceSetCommand}: gives a counter a value, or its largest if that is less.
 */
final class PerformanceSetCommand {
  private static final Pattern FIELD = Pattern.compile("\\s*(\\w+)\\.(\\w+)\\s*=");
  private static final String NARROW = "PortCounters";
  private static final String WIDE = "PortCountersExtended";

  private PerformanceSetCommand() {}

  static void perform(IbsimArguments arguments, ConsoleContext console) {
    PortRef port = arguments.port();
    MatchResult field = arguments.next(FIELD);
    long asked = arguments.number();
    arguments.end();
    boolean isWide = field.group(1).equalsIgnoreCase(WIDE);
    if (!isWide && !field.group(1).equalsIgnoreCase(NARROW)) {
      throw arguments.error(
          "ports have %s and %s, but no %s".formatted(NARROW, WIDE, Quotes.of(field.group(1))));
    }
    List<Counter> counters =
        Stream.of(Counter.values()).filter(known -> isWide || known.narrow().isPresent()).toList();
    String name = field.group(2);
    Counter counter =
        counters.stream()
            .filter(known -> known.toString().equalsIgnoreCase(name))
            .findFirst()
            .orElseThrow(
                () ->
                    arguments.error(
                        field.group(1)
                            + " has no field "
                            + Quotes.of(name)
                            + Spelling.hint(
                                name, counters.stream().map(Counter::toString).toList())));
    long largest = isWide ? -1L : counter.narrow().orElseThrow().field().max();
    long value = Long.compareUnsigned(asked, largest) < 0 ? asked : largest;
    console.emit(
        StepKind.SET_COUNTER.of(counter, console.name(port), Long.toUnsignedString(value)));
    console.testbed().port(port).counters().set(counter, value);
  }
}
