package dev.weft.simulator.host.srp.iu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.simulator.host.scsi.Cdb;
import dev.weft.simulator.host.scsi.PortId;
import dev.weft.simulator.host.scsi.Sense;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** The literal bytes are laid out by hand from the structures of Linux's srp.h. */
class IuTest {
  private static final String TAG = "0000000000000007";

  @Test
  void aLoginAndItsAnswers() {
    LoginRequest request =
        new LoginRequest(
            7,
            260,
            Iu.DIRECT | Iu.INDIRECT,
            true,
            PortId.of(1, 2, 0x0100),
            PortId.of(3, 4, 0xFF00));
    check(
        request,
        LoginRequest::toBytes,
        LoginRequest::of,
        "00 00000000000000"
            + TAG
            + "00000104 00000000 0006 01 0000000000 0000000000000001 0000000000000002 0000000000000004 0000000000000003");
    check(
        new LoginResponse(7, 128, 260, 54, 6, LoginResponse.Others.CLOSED),
        LoginResponse::toBytes,
        LoginResponse::of,
        "c0 000000 00000080" + TAG + "00000104 00000036 0006 01" + "00".repeat(25));
    check(
        LoginReject.WRONG_TARGET,
        reason -> reason.toBytes(7, 6),
        unit -> LoginReject.of(unit).orElseThrow(),
        "c2 000000 00010003" + TAG + "0000000000000000 0006 000000000000");
  }

  @Test
  void taskManagementAndResponses() {
    check(
        new TaskIu(7, 5, TaskIu.ABORT_TASK, 6),
        TaskIu::toBytes,
        TaskIu::of,
        "01 00 000000000000"
            + TAG
            + "00000000 0005000000000000 0000 01 00 0000000000000006 0000000000000000");
    check(
        ResponseIu.ofTask(7, 2, TaskIu.NOT_SUPPORTED),
        ResponseIu::toBytes,
        ResponseIu::of,
        "c1 00 0000 00000002" + TAG + "0000 01 00 00000000 00000000 00000000 00000004 00000004");
    check(
        new ResponseIu(
            7,
            1,
            ResponseIu.CHECK_CONDITION,
            0,
            512,
            Optional.of(Sense.OUT_OF_RANGE),
            OptionalInt.empty()),
        ResponseIu::toBytes,
        ResponseIu::of,
        "c1 00 0000 00000001"
            + TAG
            + "0000 22 02 00000000 00000200 00000012 00000000 700005000000000a00000000210000000000");
  }

  @Test
  void commandsWithEitherKindOfDescriptor() {
    MemoryDescriptor data = new MemoryDescriptor(0x10, 0x20, 512);
    String header = TAG + "00000000 0005000000000000 00000000";
    assertThat(new CommandIu(7, 5, Cdb.read(0x1234, 1), false, DataBuffer.direct(data)).toBytes())
        .isEqualTo(
            hex(
                "02 00 000000 01 00 00"
                    + header
                    + "28000000123400000100000000000000 0000000000000010 00000020 00000200"));
    assertThat(
            new CommandIu(
                    7,
                    5,
                    Cdb.write(1L << 32, 2),
                    true,
                    new DataBuffer(
                        1024, List.of(data), Optional.of(new MemoryDescriptor(0, 0x21, 32))))
                .toBytes())
        .isEqualTo(
            hex(
                "02 00 000000 20 01 00"
                    + header
                    + "8a000000000100000000000000020000 0000000000000000 00000021 00000020 00000400 0000000000000010 00000020 00000200"));
  }

  @Property(tries = 200, seed = "1")
  void aCommandReadsBack(
      @ForAll long tag,
      @ForAll @IntRange(max = 255) int lun,
      @ForAll boolean isOut,
      @ForAll @IntRange(max = 255) int listed) {
    List<MemoryDescriptor> descriptors =
        IntStream.range(0, listed)
            .mapToObj(index -> new MemoryDescriptor(tag + index, -index, lun))
            .toList();
    CommandIu command =
        new CommandIu(
            tag,
            lun,
            Cdb.read(tag, lun),
            isOut,
            new DataBuffer(lun, descriptors, Optional.of(new MemoryDescriptor(1, 2, 3))));
    assertThat(CommandIu.of(command.toBytes()))
        .usingRecursiveComparison()
        .ignoringFields("cdb")
        .isEqualTo(command);
    assertThat(CommandIu.of(command.toBytes()).toBytes()).isEqualTo(command.toBytes());
  }

  private static <T> void check(
      T unit, Function<T, byte[]> write, Function<byte[], T> read, String bytes) {
    assertThat(write.apply(unit)).isEqualTo(hex(bytes));
    assertThat(read.apply(hex(bytes))).isEqualTo(unit);
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits.replace(" ", ""));
  }
}
