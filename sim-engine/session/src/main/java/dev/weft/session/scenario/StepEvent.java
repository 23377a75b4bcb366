package dev.weft.session.scenario;

import dev.weft.management.event.Event;
import dev.weft.management.event.NodeNaming;
import java.util.List;
import java.util.Locale;

/** A step that has been carried out. {@code values} fill its sentence, and never change. */
public record StepEvent(StepKind step, List<Object> values) implements Event {
  @Override
  public String kind() {
    return step.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String describe(NodeNaming names) {
    return step.sentence.formatted(values.toArray());
  }
}
