package dev.weft.passthrough.guest;

import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.verbs.RemoteAccess;
import dev.weft.simulator.verbs.WorkRequest;
import java.nio.ByteBuffer;

/** The kinds of message in {@code protocol.h}, and the numbers of Linux's that they carry. */
public final class GuestProtocol {
  /** The last byte is the protocol's version. */
  public static final int MAGIC = 0x77654701;

  /** In the order of {@code enum weft_command}. */
  public enum Command {
    PROBE,
    START,
    MODIFY_PORT,
    LOCAL_MAD,
    MODIFY_QP,
    MULTICAST,
    OPEN_MEMORY,
    DROP_KEY,
    POST_SEND,
    POST_RECV
  }

  /** In the order of {@code enum weft_notice}. */
  enum Notification {
    REPLY,
    ADAPTER,
    PORT,
    COMPLETION,
    QP_EVENT
  }

  static final int DMA_LKEY = 0x100;

  static final int QPT_SMI = 0;
  static final int QPT_GSI = 1;
  static final int QPT_RC = 2;

  static final int QPS_RESET = 0;
  static final int QPS_RTR = 2;
  static final int QPS_RTS = 3;
  static final int QPS_ERR = 6;

  static final int ACCESS_LOCAL_WRITE = 1;
  static final int ACCESS_REMOTE_WRITE = 2;
  static final int ACCESS_REMOTE_READ = 4;

  static final int WR_RDMA_WRITE = 0;
  static final int WR_RDMA_WRITE_WITH_IMM = 1;
  static final int WR_SEND_WITH_IMM = 3;
  static final int WR_RDMA_READ = 4;
  static final int WR_LOCAL_INV = 7;
  static final int WR_SEND_WITH_INV = 9;
  static final int WR_REG_MR = 0x20;

  static final int WC_SUCCESS = 0;
  static final int WC_LOC_LEN_ERR = 1;
  static final int WC_LOC_PROT_ERR = 4;
  static final int WC_WR_FLUSH_ERR = 5;
  static final int WC_MW_BIND_ERR = 6;
  static final int WC_BAD_RESP_ERR = 7;
  static final int WC_REM_INV_REQ_ERR = 9;
  static final int WC_REM_ACCESS_ERR = 10;
  static final int WC_RETRY_EXC_ERR = 12;
  static final int WC_RNR_RETRY_EXC_ERR = 13;

  static final int WC_RECV = 0x80;
  static final int WC_RECV_RDMA_WITH_IMM = 0x81;

  static final int WC_GRH = 1;
  static final int WC_WITH_IMM = 2;
  static final int WC_WITH_INVALIDATE = 4;

  static final int NO_EVENT = -1;
  static final int EVENT_QP_FATAL = 1;
  static final int EVENT_QP_REQ_ERR = 2;
  static final int EVENT_QP_ACCESS_ERR = 3;
  static final int EVENT_COMM_EST = 4;
  static final int EVENT_PORT_ACTIVE = 9;
  static final int EVENT_PORT_ERR = 10;
  static final int EVENT_LID_CHANGE = 11;
  static final int EVENT_PKEY_CHANGE = 12;
  static final int EVENT_SM_CHANGE = 13;
  static final int EVENT_CLIENT_REREGISTER = 17;
  static final int EVENT_GID_CHANGE = 18;

  static final int MAD_RESULT_SUCCESS = 1;
  static final int MAD_RESULT_REPLY = 2;
  static final int MAD_RESULT_CONSUMED = 4;

  private GuestProtocol() {}

  static int statusOf(WorkRequest.Status status) {
    return switch (status) {
      case SUCCESS -> WC_SUCCESS;
      case RETRIES_EXCEEDED -> WC_RETRY_EXC_ERR;
      case RECEIVER_NOT_READY -> WC_RNR_RETRY_EXC_ERR;
      case REMOTE_ACCESS_ERROR -> WC_REM_ACCESS_ERR;
      case REMOTE_INVALID_REQUEST -> WC_REM_INV_REQ_ERR;
      case BAD_RESPONSE -> WC_BAD_RESP_ERR;
      case LENGTH_ERROR -> WC_LOC_LEN_ERR;
      case ACCESS_VIOLATED, INVALID_REQUEST, FLUSHED, POWER_LOST -> WC_WR_FLUSH_ERR;
    };
  }

  static RemoteAccess remoteAccess(int protectionDomain, int flags) {
    return new RemoteAccess(
        protectionDomain, (flags & ACCESS_REMOTE_READ) != 0, (flags & ACCESS_REMOTE_WRITE) != 0);
  }

  static Gid readGid(ByteBuffer body) {
    return new Gid(Long.reverseBytes(body.getLong()), Long.reverseBytes(body.getLong()));
  }
}
