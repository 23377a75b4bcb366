package dev.weft.passthrough.umad;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.passthrough.Errno;
import dev.weft.passthrough.UmadHeader;
import dev.weft.testing.Command;
import dev.weft.testing.Peers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Our sizes, offsets and constants, by the C compiler's account of libibumad's headers. */
class NativeLayoutTest {
  private static final Map<String, Integer> OURS =
      Map.ofEntries(
          Map.entry("sizeof(ib_user_mad_t)", UmadHeader.BYTES),
          Map.entry("offsetof(ib_user_mad_t, data)", UmadHeader.BYTES),
          Map.entry("offsetof(ib_user_mad_t, agent_id)", UmadHeader.AGENT),
          Map.entry("offsetof(ib_user_mad_t, status)", UmadHeader.STATUS),
          Map.entry("offsetof(ib_user_mad_t, timeout_ms)", UmadHeader.TIMEOUT),
          Map.entry("offsetof(ib_user_mad_t, retries)", UmadHeader.RETRIES),
          Map.entry("offsetof(ib_user_mad_t, length)", UmadHeader.LENGTH),
          Map.entry("offsetof(ib_user_mad_t, addr.qpn)", UmadHeader.QUEUE_PAIR),
          Map.entry("offsetof(ib_user_mad_t, addr.qkey)", UmadHeader.Q_KEY),
          Map.entry("offsetof(ib_user_mad_t, addr.lid)", UmadHeader.LID),
          Map.entry("offsetof(ib_user_mad_t, addr.sl)", UmadHeader.SERVICE_LEVEL),
          Map.entry("offsetof(ib_user_mad_t, addr.pkey_index)", UmadHeader.PARTITION_INDEX),
          Map.entry("offsetof(ib_user_mad_t, addr.grh_present)", UmadHeader.HAS_GRH),
          Map.entry("offsetof(ib_user_mad_t, addr.gid_index)", UmadHeader.GID_INDEX),
          Map.entry("offsetof(ib_user_mad_t, addr.hop_limit)", UmadHeader.HOP_LIMIT),
          Map.entry("offsetof(ib_user_mad_t, addr.traffic_class)", UmadHeader.TRAFFIC_CLASS),
          Map.entry("offsetof(ib_user_mad_t, addr.gid)", UmadHeader.GID),
          Map.entry("offsetof(ib_user_mad_t, addr.flow_label)", UmadHeader.FLOW_LABEL),
          Map.entry("offsetof(umad_port_t, gid_prefix)", LocalPort.SUBNET_PREFIX),
          Map.entry("sizeof(umad_port_t)", LocalPort.BYTES),
          Map.entry("UMAD_CA_NAME_LEN", LocalPort.NAME_BYTES),
          Map.entry("offsetof(umad_port_t, ca_name)", 0),
          Map.entry("offsetof(umad_port_t, portnum)", LocalPort.NUMBER),
          Map.entry("offsetof(umad_port_t, base_lid)", LocalPort.LID),
          Map.entry("offsetof(umad_port_t, sm_lid)", LocalPort.SM_LID),
          Map.entry("offsetof(umad_port_t, sm_sl)", LocalPort.SM_SL),
          Map.entry("offsetof(umad_port_t, pkeys_size)", LocalPort.P_KEY_COUNT),
          Map.entry("offsetof(umad_port_t, pkeys)", LocalPort.P_KEYS),
          Map.entry("offsetof(umad_port_t, state)", LocalPort.STATE),
          Map.entry("offsetof(umad_port_t, port_guid)", LocalPort.GUID),
          Map.entry("offsetof(umad_port_t, link_layer)", LocalPort.LINK_LAYER),
          Map.entry("UMAD_CLASS_SUBN_ADM", MadClass.SUBNET_ADMINISTRATION),
          Map.entry("UMAD_METHOD_TRAP", Mad.TRAP),
          Map.entry("UMAD_METHOD_TRAP_REPRESS", Mad.TRAP_REPRESS),
          Map.entry("O_RDWR", Libc.O_RDWR),
          Map.entry("O_NONBLOCK", Libc.O_NONBLOCK),
          Map.entry("O_CLOEXEC", Libc.O_CLOEXEC),
          Map.entry("EPERM", Errno.EPERM),
          Map.entry("EAGAIN", Errno.EAGAIN),
          Map.entry("ENOMEM", Errno.ENOMEM),
          Map.entry("EACCES", Errno.EACCES),
          Map.entry("EINVAL", Errno.EINVAL),
          Map.entry("ENOSPC", Errno.ENOSPC),
          Map.entry("ETIMEDOUT", Errno.ETIMEDOUT));

  @Test
  void eachIsWhatTheHeadersSay(@TempDir Path folder) throws IOException {
    StringBuilder source = new StringBuilder();
    Stream.of("errno", "fcntl", "stddef", "stdio", "infiniband/umad", "infiniband/umad_types")
        .forEach(header -> source.append("#include <" + header + ".h>\n"));
    source.append("int main(void) {\n");
    OURS.keySet().forEach(c -> source.append("printf(\"" + c + " = %d\\n\", (int) " + c + ");\n"));
    Files.writeString(folder.resolve("layout.c"), source.append("}\n"));
    Path include = Peers.header("infiniband/umad.h").getParent().getParent();

    Command.of(Peers.tool("cc"), "-I", include, "-o", "layout", "layout.c")
        .in(folder)
        .run()
        .outOrFail();

    assertThat(Command.of(folder.resolve("layout")).run().outOrFail().lines())
        .containsExactlyElementsOf(
            OURS.keySet().stream().map(c -> c + " = " + OURS.get(c)).toList());
  }
}
