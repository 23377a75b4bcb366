package dev.weft.session.question;

import dev.weft.management.discovery.SmpClient;
import dev.weft.management.mad.sa.SaQueryBatch;
import dev.weft.session.Session;
import dev.weft.session.analysis.check.FabricAccess;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Sends a check's further MADs from a session's port. */
record SessionAccess(Session session) implements FabricAccess {
  @Override
  public <T> void forEach(List<T> items, BiConsumer<SmpClient, T> job) {
    if (!items.isEmpty()) {
      session.<Boolean>runWithSmps(
          (smp, progress, done) ->
              smp.forEach(items, item -> job.accept(smp, item), () -> done.accept(true)));
    }
  }

  @Override
  public <T> T askSa(BiConsumer<SaQueryBatch, Consumer<T>> program) {
    return session.run(
        (port, clock, observer, done) -> program.accept(new SaQueryBatch(port, clock), done));
  }

  @Override
  public long saKey() {
    return session.settings().keys().smKey();
  }
}
