package dev.weft.passthrough.sysfs;

import static java.util.Objects.requireNonNull;

import dev.weft.simulator.LiveFabric;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one sysfs tree for each host that programs run on. The engine's thread only copies
 * registers. A thread of the mirror's own writes the files, so that no MAD waits for a disk.
 */
public final class SysfsMirror implements AutoCloseable {
  /** How often the owner is to call {@link #refresh}. */
  public static final long REFRESH_MS = 500;

  private static final class Host {
    final List<SysfsAdapter> adapters;
    final Path root;
    final FileTree files;
    final AtomicReference<@Nullable List<AdapterFiles>> unwritten = new AtomicReference<>();
    final CompletableFuture<Path> created = new CompletableFuture<>();
    int holders;

    Host(List<SysfsAdapter> adapters, Path root) {
      this.adapters = adapters;
      this.root = root;
      files = new FileTree(root);
    }
  }

  private final Path folder;
  private final Map<Integer, Host> hosts = new HashMap<>();
  private final ExecutorService writer =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          SysfsMirror::daemon,
          new ThreadPoolExecutor.DiscardPolicy());

  /** The mirror makes the folder when it first needs it, and removes it when it is closed. */
  public SysfsMirror(Path folder) {
    this.folder = folder;
  }

  /** Removes what a mirror that was killed has left in the folder. */
  public void clear() {
    FileTree.delete(folder);
  }

  /** Keeps a host's tree until {@link #release}. Gives its root once it is complete. */
  public CompletableFuture<Path> hold(List<SysfsAdapter> adapters, LiveFabric fabric) {
    Host host = hosts.get(key(adapters));
    if (host == null) {
      Host added = new Host(adapters, folder.resolve(Integer.toString(key(adapters))));
      List<AdapterFiles> now = read(adapters, fabric);
      writer.execute(() -> create(added, now));
      hosts.put(key(adapters), added);
      host = added;
    }
    host.holders++;
    return host.created;
  }

  public void release(List<SysfsAdapter> adapters) {
    Host host = requireNonNull(hosts.get(key(adapters)));
    if (--host.holders == 0) {
      hosts.remove(key(adapters));
      writer.execute(() -> FileTree.delete(host.root));
    }
  }

  /** Brings every tree up to date. A writer that has fallen behind skips to the latest state. */
  public void refresh(LiveFabric fabric) {
    for (Host host : hosts.values()) {
      if (host.unwritten.getAndSet(read(host.adapters, fabric)) == null) {
        writer.execute(() -> update(host));
      }
    }
  }

  /** Any thread may call this. */
  @Override
  public void close() {
    writer.shutdownNow();
    try {
      writer.awaitTermination(1, TimeUnit.MINUTES);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    clear();
  }

  private static int key(List<SysfsAdapter> adapters) {
    return adapters.get(0).index();
  }

  private static List<AdapterFiles> read(List<SysfsAdapter> adapters, LiveFabric fabric) {
    return adapters.stream().map(adapter -> AdapterFiles.read(adapter, fabric)).toList();
  }

  private static void create(Host host, List<AdapterFiles> adapters) {
    try {
      Map<String, String> files = new HashMap<>();
      adapters.forEach(adapter -> adapter.forEach(files::put));
      host.files.create(files);
      host.created.complete(host.root);
    } catch (IOException | RuntimeException e) {
      host.created.completeExceptionally(e);
    }
  }

  private static void update(Host host) {
    requireNonNull(host.unwritten.getAndSet(null))
        .forEach(adapter -> adapter.forEach(host.files::update));
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "weft-sysfs");
    thread.setDaemon(true);
    return thread;
  }
}
