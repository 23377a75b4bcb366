package dev.weft.passthrough.attach;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.topology.input.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RendezvousTest {
  @TempDir private Path parent;

  @Test
  void eachNameHasOneServerInAPrivateFolderThatGoesWithIt() throws IOException {
    Rendezvous first = new Rendezvous(parent, "a");
    try (AttachServer a = new AttachServer(first);
        AttachServer b = new AttachServer(new Rendezvous(parent, "b"))) {
      assertThat(Files.getPosixFilePermissions(first.socket().getParent()))
          .isEqualTo(PosixFilePermissions.fromString("rwx------"));
      assertThatThrownBy(() -> new AttachServer(new Rendezvous(parent, "a")))
          .hasMessageContaining("'a' is running already");
      assertThat(first.socket()).exists();
    }
    assertThat(parent).isEmptyDirectory();
  }

  @Test
  void theSocketOfAKilledServerIsNoServerAndIsReplaced() throws IOException {
    new Rendezvous(parent, "a").listen().close();
    Rendezvous next = new Rendezvous(parent, "a");
    Files.createDirectories(next.socket().resolveSibling("sysfs/0/class"));
    assertThat(next.socket()).exists();
    assertThatThrownBy(() -> next.join("", Location.of("test")))
        .hasMessageContaining("no server named 'a'");
    new AttachServer(next).close();
    assertThat(parent).isEmptyDirectory();
  }

  @Test
  void aFolderThatOthersCouldEnterOrALinkIsRefusedByBothSides() throws IOException {
    Rendezvous open = new Rendezvous(parent, "open");
    Files.setPosixFilePermissions(
        Files.createDirectory(open.socket().getParent()),
        PosixFilePermissions.fromString("rwxrwxrwx"));
    Rendezvous linked = new Rendezvous(parent, "linked");
    Files.createSymbolicLink(linked.socket().getParent(), parent);
    for (Rendezvous unsafe : List.of(open, linked)) {
      assertThatThrownBy(() -> new AttachServer(unsafe))
          .hasMessageContaining("not a folder private");
      assertThatThrownBy(() -> unsafe.join("", Location.of("test")))
          .hasMessageContaining("not a folder private");
    }
  }

  @Test
  void aPathTooLongForASocketIsExplained() throws IOException {
    Path deep = Files.createDirectory(parent.resolve("x".repeat(120)));
    assertThatThrownBy(() -> new AttachServer(new Rendezvous(deep, "a")))
        .hasMessageContaining("short path");
    assertThat(deep).isEmptyDirectory();
  }
}
