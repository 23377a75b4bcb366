package dev.weft.management.discovery;

import dev.weft.management.event.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A subnet and its switches' tables, read without changing anything. */
public record Survey(Optional<Subnet> subnet, List<SwitchTables> tables, List<Problem> problems) {
  public static void take(SmpClient smp, Progress progress, Consumer<Survey> then) {
    List<Problem> problems = new ArrayList<>();
    Discovery.run(
        smp,
        progress,
        problems::add,
        found -> {
          Consumer<List<SwitchTables>> finish =
              tables -> then.accept(new Survey(found, tables, List.copyOf(problems)));
          found.ifPresentOrElse(
              subnet ->
                  SwitchTables.read(
                      smp, subnet, SwitchTables.Kinds.BOTH, progress, problems::add, finish),
              () -> finish.accept(List.of()));
        });
  }
}
