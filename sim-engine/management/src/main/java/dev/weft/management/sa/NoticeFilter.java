package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.InformInfo;
import dev.weft.management.mad.smp.Notice;
import dev.weft.topology.Lids;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Which notices a subscription is for. The issuer is given by GID or else by a range of LIDs. */
record NoticeFilter(
    Gid gid, int firstLid, int lastLid, boolean isGeneric, int type, int trapNumber, int producer) {
  private static final int ANY = 0xFFFF;
  private static final int ANY_PRODUCER = 0xFF_FFFF;
  private static final int FIRST_SECURITY_TRAP = 256;
  private static final int LAST_SECURITY_TRAP = 259;

  static NoticeFilter of(Struct info) {
    Gid gid = Gid.read(InformInfo.GID.in(info));
    int first = gid.equals(Gid.ZERO) ? InformInfo.FIRST_LID.get(info) : ANY;
    int last = InformInfo.LAST_LID.get(info);
    return new NoticeFilter(
        gid,
        first,
        first == ANY || last == 0 ? first : last,
        InformInfo.IS_GENERIC.get(info) != 0,
        InformInfo.NOTICE_TYPE.get(info),
        InformInfo.TRAP_NUMBER.get(info),
        InformInfo.PRODUCER.get(info));
  }

  /** Such a notice tells of a bad key, and gives that key away. */
  static boolean isSecret(Struct notice) {
    return notice.has(Notice.IS_GENERIC, 1) && isSecurityTrap(notice.get(Notice.TRAP_NUMBER));
  }

  boolean asksForSecrets() {
    return isGeneric && isSecurityTrap(trapNumber);
  }

  /** Whether the subscriber may know of every issuer that is named. A LID need not be in use. */
  boolean isOpenTo(SubnetPort subscriber, SubnetView view) {
    Predicate<SubnetPort> isVisible = issuer -> view.canTalk(subscriber, issuer);
    if (!gid.equals(Gid.ZERO)) {
      return view.portWithGuid(gid.guid()).filter(isVisible).isPresent();
    }
    return firstLid == ANY
        || (firstLid <= Lids.MAX_UNICAST
            && IntStream.rangeClosed(firstLid, lastLid)
                .mapToObj(view::portWithLid)
                .flatMap(Optional::stream)
                .allMatch(isVisible));
  }

  boolean admits(Struct notice) {
    int lid = notice.get(Notice.ISSUER_LID);
    return isGeneric == notice.has(Notice.IS_GENERIC, 1)
        && (trapNumber == ANY || trapNumber == notice.get(Notice.TRAP_NUMBER))
        && (type == ANY || type == notice.get(Notice.TYPE))
        && (producer == ANY_PRODUCER || producer == notice.get(Notice.PRODUCER))
        && (firstLid == ANY || (lid >= firstLid && lid <= lastLid))
        && (gid.equals(Gid.ZERO) || gid.equals(Gid.read(Notice.issuerGid(notice))));
  }

  private static boolean isSecurityTrap(int number) {
    return number >= FIRST_SECURITY_TRAP && number <= LAST_SECURITY_TRAP;
  }
}
