package dev.weft.simulator.workload.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.simulator.host.scsi.Medium;
import dev.weft.simulator.host.scsi.Payloads;
import dev.weft.simulator.host.scsi.SparseMedium;
import dev.weft.simulator.verbs.MemoryRegion;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LedgerTest {
  private final Medium medium = new SparseMedium(new SparseMedium.Room(1 << 20));
  private final WriteLedger ledger = new WriteLedger("v", medium);

  @Test
  void writesThatOverlapInTimeMayLandInEitherOrder() {
    WriteLedger.Entry first = ledger.begin(0, 512, true);
    WriteLedger.Entry second = written();
    ledger.acknowledge(first);
    assertThat(judge(first.data())).isEmpty();
    assertThat(judge(second.data())).isEmpty();
  }

  @Test
  void anEarlierWriteIsStaleExceptToAReadThatHadBegun() {
    MemoryRegion first = written().data();
    Function<MemoryRegion, Optional<String>> underWay =
        ledger.judgeOf(0, 512).andThen(WriteLedger.Judgement::fault);
    MemoryRegion second = written().data();
    IntStream.range(0, 100).forEach(more -> written());
    assertThat(underWay.apply(first)).isEmpty();
    assertThat(underWay.apply(second)).isEmpty();
    assertThat(judge(first))
        .contains("sector 0 has lost an acknowledged write, and holds an earlier one");
  }

  @Test
  void zerosAreRightOnlyAfterAWriteWithoutVerification() {
    written();
    assertThat(judge(MemoryRegion.blank(512))).isPresent();
    ledger.acknowledge(ledger.begin(0, 512, false));
    assertThat(judge(MemoryRegion.blank(512))).isEmpty();
    written();
    assertThat(judge(MemoryRegion.blank(512))).isPresent();
  }

  @Test
  void aFlippedBitAndAMisplacedSectorAreFound() {
    byte[] flipped = Payloads.content(written().data());
    flipped[511] ^= 1;
    for (MemoryRegion wrong :
        List.of(
            MemoryRegion.of(flipped),
            ledger.begin(512, 512, true).data(),
            new WriteLedger("w", medium).begin(0, 512, true).data())) {
      assertThat(judge(wrong)).contains("sector 0 holds what nobody wrote there");
    }
  }

  @Test
  void zerosWrittenElsewhereExcuseNoLoss() {
    written();
    ledger.acknowledge(ledger.begin(512, 512, false));
    ledger.begin(1024, 512, false);

    assertThat(judge(MemoryRegion.blank(512))).isPresent();
  }

  @Test
  void aStampIsStaleAfterAcknowledgedZeros() {
    MemoryRegion stamp = written().data();
    ledger.acknowledge(ledger.begin(0, 512, false));

    assertThat(judge(stamp)).isPresent();
  }

  @Test
  void aReadIsVerifiedOnlyIfAllOfItIsKnown() {
    MemoryRegion half = Payloads.join(List.of(written().data(), MemoryRegion.blank(512)));

    assertThat(ledger.judgeOf(0, 1024).apply(half))
        .isEqualTo(new WriteLedger.Judgement(false, Optional.empty()));
  }

  @Test
  void stampsKeepTheLayoutThatImagesHave() throws NoSuchAlgorithmException {
    assertThat(MessageDigest.getInstance("SHA-256").digest(new SectorStamps("db").of(1, 1).array()))
        .asHexString()
        .isEqualToIgnoringCase("1ab2e59b87c83961bcac04ee840f4d320a528e1e58978b68cb1853825d785595");
  }

  @Test
  void theStampOfAnEarlierRunDoesNotHideALostWrite() throws IOException {
    medium.write(0, new WriteLedger("v", medium).begin(0, 512, true).data());
    assertThat(ledger.judgeOf(0, 512).apply(medium.read(0, 512)))
        .isEqualTo(new WriteLedger.Judgement(true, Optional.empty()));

    written();

    assertThat(ledger.audit())
        .contains("sector 0 has lost an acknowledged write, and holds an earlier one");
  }

  /** The medium takes every write but, in half of the trials, the last. */
  @Test
  void anAuditFindsJustTheWritesThatWereLost() throws IOException {
    for (int seed = 0; seed < 100; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      Medium disk = new SparseMedium(new SparseMedium.Room(1 << 20));
      WriteLedger books = new WriteLedger("v", disk);
      boolean losesLast = seed % 2 == 0;
      for (int left = 80; left >= 0; left--) {
        long offset = 512L * random.nextInt(16);
        WriteLedger.Entry entry =
            books.begin(offset, 512 * random.nextInt(1, 4), left == 0 || random.nextInt(4) > 0);
        if (left > 0 || !losesLast) {
          disk.write(offset, entry.data());
        }
        books.acknowledge(entry);
      }

      assertThat(books.audit().isPresent()).as("seed %d", seed).isEqualTo(losesLast);
    }
  }

  private WriteLedger.Entry written() {
    WriteLedger.Entry entry = ledger.begin(0, 512, true);
    ledger.acknowledge(entry);
    return entry;
  }

  private Optional<String> judge(MemoryRegion data) {
    return ledger.judgeOf(0, 512).apply(data).fault();
  }
}
