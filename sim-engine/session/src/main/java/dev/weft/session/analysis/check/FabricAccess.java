package dev.weft.session.analysis.check;

import dev.weft.management.discovery.SmpClient;
import dev.weft.management.mad.sa.SaQueryBatch;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Sends MADs for what is read only if an {@link Inspection} calls for it. Each call waits for its
 * answers.
 */
public interface FabricAccess {
  /** Runs a job for each item, and waits for all the SMPs that they send. */
  <T> void forEach(List<T> items, BiConsumer<SmpClient, T> job);

  /** Runs a program that asks the SA, until it gives its result. */
  <T> T askSa(BiConsumer<SaQueryBatch, Consumer<T>> program);

  /** The key with which the SA shows the groups of partitions that the local port is not in. */
  long saKey();
}
