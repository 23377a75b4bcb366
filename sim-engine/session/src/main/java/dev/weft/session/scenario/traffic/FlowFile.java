package dev.weft.session.scenario.traffic;

import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.StepValues;
import dev.weft.session.scenario.traffic.FlowColumns.Field;
import dev.weft.simulator.workload.traffic.Transfer;
import dev.weft.topology.PortRef;
import dev.weft.topology.file.TextFile;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.text.Words;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A list of flows, one to a row: from, to, size and perhaps a start. */
final class FlowFile {
  private static final int MAX_FLOWS = 1_000_000;

  /** What is no start, but may be the rest of a size. */
  private static final Pattern CUT_OFF = Pattern.compile("(?i)(?!0$)[\\d.]+ ?([kmgt]?i?b)?");

  private FlowFile() {}

  static List<Transfer> read(Located<String> name, ScenarioPlan plan) {
    Path path = TextFile.namedIn(name);
    // Stray bytes do no harm in a title or a note, and elsewhere they cause an error.
    List<String> warnings = new ArrayList<>();
    FlowRows rows = new FlowRows(path.toString(), TextFile.read(path, warnings::add));
    List<Transfer> transfers = new ArrayList<>();
    rows.forEach(
        row -> {
          if (transfers.size() == MAX_FLOWS) {
            throw new InputException(
                row.at(), "the file has more than the limit of 1,000,000 flows");
          }
          try {
            transfers.add(transfer(row, plan));
          } catch (InputException e) {
            if (warnings.isEmpty()) {
              throw e;
            }
            throw new InputException(
                row.at(), e.fault() + " (" + String.join("; ", warnings) + ")");
          }
        });
    if (transfers.isEmpty()) {
      throw new InputException(Location.of(path.toString()), "the file lists no flow");
    }
    return transfers;
  }

  private static Transfer transfer(FlowRows.Row row, ScenarioPlan plan) {
    checkShape(row);
    Location at = row.at();
    PortRef from = port(cell(Field.FROM, row), at, plan);
    PortRef to = port(cell(Field.TO, row), at, plan);
    if (from.equals(to)) {
      throw new InputException(at, plan.names().of(from) + " would send to itself");
    }
    long bytes = TrafficPatternKeys.BYTES.read(amount(Field.SIZE, row));
    Tree.Scalar start = amount(Field.START, row);
    boolean isAtOnce = start.text().isEmpty() || start.text().equals("0");
    return new Transfer(from, to, bytes, isAtOnce ? 0 : StepValues.TIME.read(start).toNanos());
  }

  private static void checkShape(FlowRows.Row row) {
    FlowColumns columns = row.columns();
    List<String> cells = row.cells();
    boolean isPlain = columns.equals(FlowColumns.PLAIN);
    boolean isTooLong = cells.stream().skip(columns.count()).anyMatch(cell -> !cell.isEmpty());
    boolean hasOddStart = isPlain && cells.size() == 4 && CUT_OFF.matcher(cells.get(3)).matches();
    if (isTooLong || hasOddStart) {
      refuseCutNumber(row);
    }
    if (isPlain && (isTooLong || cells.size() < 3)) {
      throw new InputException(
          row.at(),
          "expected FROM TO SIZE and perhaps a start, such as 'node1 node2 16MB 5ms', but found "
              + Words.count(cells.size(), "field")
              + "; other columns and a title need a heading such as from,to,size,note");
    }
    if (isTooLong) {
      throw new InputException(
          row.at(),
          "the row has %d fields, and the heading only %d"
              .formatted(cells.size(), columns.count()));
    }
    for (Field field : List.of(Field.FROM, Field.TO, Field.SIZE)) {
      if (cell(field, row).isEmpty()) {
        throw new InputException(row.at(), "the row has nothing under '" + field + "'");
      }
    }
    Optional<String> unnamed = columns.unnamedStart(cells);
    if (unnamed.isPresent()) {
      throw new InputException(
          row.at(),
          "the column %s seems to give a time; head it 'start', or remove it"
              .formatted(Quotes.of(unnamed.get())));
    }
    Optional<String> unread = columns.unreadNumber(cells);
    if (unread.isPresent()) {
      throw new InputException(
          row.at(),
          "the numbers under %s would have no effect; a flow has only from, to, size and start"
              .formatted(Quotes.of(unread.get())));
    }
  }

  private static void refuseCutNumber(FlowRows.Row row) {
    List<String> cells = row.cells();
    for (int i = 1; i < cells.size(); i++) {
      if (cells.get(i - 1).matches("\\d{1,3}")
          && cells.get(i).matches("\\d.*")
          && row.columns().reads(i - 1)) {
        throw new InputException(
            row.at(),
            "%s and %s may be one number, cut at a comma or a space; write it as in 64000 or 1.5MB, and give a start its unit"
                .formatted(Quotes.of(cells.get(i - 1)), Quotes.of(cells.get(i))));
      }
    }
  }

  private static String cell(Field field, FlowRows.Row row) {
    return row.columns().cell(field, row.cells());
  }

  private static Tree.Scalar amount(Field field, FlowRows.Row row) {
    return new Tree.Scalar(
        SheetNumbers.plain(
            cell(field, row), row.columns().unit(field), row.mayGroupByPoints(), row.at()),
        row.at());
  }

  private static PortRef port(String name, Location at, ScenarioPlan plan) {
    List<PortRef> ports = TrafficPatternKeys.hostPorts(new Located<>(name, at), plan);
    if (ports.size() > 1) {
      throw new InputException(
          at,
          Quotes.of(name)
              + " is "
              + ports.size()
              + " ports; name one, as in "
              + plan.names().of(ports.get(0)));
    }
    return ports.get(0);
  }
}
