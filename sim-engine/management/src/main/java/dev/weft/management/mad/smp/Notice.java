package dev.weft.management.mad.smp;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Layout;
import dev.weft.management.mad.Struct;
import java.util.Optional;
import java.util.stream.Stream;

/** What a trap or a report carries. */
public final class Notice {
  public static final Layout LAYOUT = new Layout();
  public static final Field IS_GENERIC = LAYOUT.field("NoticeIsGeneric", 0, 1);
  public static final Field TYPE = LAYOUT.field("NoticeType", 1, 7);

  /** A node type, or 4 for a class manager. */
  public static final Field PRODUCER = LAYOUT.field("NoticeProducerType", 8, 24);

  public static final Field TRAP_NUMBER = LAYOUT.field("NoticeTrapNumber", 32, 16);
  public static final Field ISSUER_LID = LAYOUT.field("NoticeIssuerLID", 48, 16);
  public static final Field SWITCH_LID = LAYOUT.field("NoticeDataLID", 80, 16);
  public static final Field CHANGED_LID = LAYOUT.field("NoticeDataTrap144LID", 96, 16);
  public static final Field NEW_CAPABILITIES = LAYOUT.field("NoticeDataTrap144CapMask", 128, 32);

  /** The details of traps 129 to 131 and 145. */
  public static final Layout DETAILS = new Layout();

  public static final Field FAULTY_PORT = DETAILS.field("port_num", 112, 8);
  public static final Field NEW_SYSTEM_IMAGE = DETAILS.field("new_sys_guid", 128, 64);

  /** The producer of the notices that the SA itself issues. */
  public static final int CLASS_MANAGER = 4;

  /** An SMP has room for all of a notice but the issuer's GID, which a Report adds. */
  public static final int REPORT_BYTES = 80;

  private static final int GID_BYTES = 16;
  private static final int SUBJECT_OFFSET = 16;
  private static final int URGENT = 1;
  private static final int SECURITY = 2;
  private static final int SUBNET_MANAGEMENT = 3;
  private static final int INFORMATIONAL = 4;

  /** The generic traps that we know. */
  public enum Trap {
    PORT_APPEARED(64, SUBNET_MANAGEMENT, "a port has appeared"),
    PORT_GONE(65, SUBNET_MANAGEMENT, "a port has gone"),
    GROUP_CREATED(66, SUBNET_MANAGEMENT, "a group was created"),
    GROUP_DELETED(67, SUBNET_MANAGEMENT, "a group was deleted"),

    /** A link of the issuing switch came up or dropped. The trap does not say which. */
    LINK_STATE_CHANGED(128, URGENT, "a link has changed"),
    LINK_INTEGRITY(129, URGENT, "a link has too many errors"),
    BUFFER_OVERRUN(130, URGENT, "a receive buffer has overrun too often"),
    FLOW_CONTROL_TIMEOUT(131, URGENT, "flow control updates have stopped"),
    /** An end port's capabilities have changed, as they do when a manager starts or stops. */
    LOCAL_CHANGE(144, INFORMATIONAL, "its capabilities or its manager have changed"),
    SYSTEM_IMAGE_CHANGED(145, INFORMATIONAL, "its system image GUID has changed"),
    BAD_M_KEY(256, SECURITY, "it was sent a wrong M_Key"),
    BAD_P_KEY(257, SECURITY, "it was sent a wrong P_Key"),
    BAD_Q_KEY(258, SECURITY, "it was sent a wrong Q_Key"),
    BAD_P_KEY_AT_SWITCH(259, SECURITY, "it stopped a wrong P_Key");

    private final int number;
    private final int type;
    private final String meaning;

    Trap(int number, int type, String meaning) {
      this.meaning = meaning;
      this.number = number;
      this.type = type;
    }

    public static Optional<Trap> in(Struct notice) {
      return Stream.of(values())
          .filter(trap -> notice.has(IS_GENERIC, 1) && notice.get(TRAP_NUMBER) == trap.number)
          .findFirst();
    }

    public String meaning() {
      return meaning;
    }

    public int number() {
      return number;
    }

    public int type() {
      return type;
    }

    /** Fills in all of a notice but its details. */
    public Struct write(Struct notice, int producer, int issuerLid) {
      return notice
          .set(IS_GENERIC, 1)
          .set(TYPE, type)
          .set(PRODUCER, producer)
          .set(TRAP_NUMBER, number)
          .set(ISSUER_LID, issuerLid);
    }
  }

  private Notice() {}

  /** The port or group that one of traps 64 to 67 is about; not a copy. */
  public static Struct subjectGid(Struct notice) {
    return notice.slice(SUBJECT_OFFSET, GID_BYTES);
  }

  public static Struct issuerGid(Struct notice) {
    return notice.slice(REPORT_BYTES - GID_BYTES, GID_BYTES);
  }
}
