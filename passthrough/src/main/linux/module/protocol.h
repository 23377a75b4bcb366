/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * What the driver and the simulated adapter say to each other. GuestProtocol
 * is the other half.
 *
 * Only descriptors cross the link. The simulator has the guest's memory open,
 * and reads and writes the buffers there as a real adapter does by DMA.
 *
 * Numbers are little-endian. States, opcodes, statuses, flags and events have
 * the values of <rdma/ib_verbs.h>.
 */
#ifndef WEFT_PROTOCOL_H
#define WEFT_PROTOCOL_H

#include <linux/types.h>

/* The last byte is the protocol's version. */
#define WEFT_MAGIC		0x77654701

#define WEFT_MAD_SIZE		256
#define WEFT_PKEYS		128
#define WEFT_GIDS		8
#define WEFT_MAX_READS		16

/* Lower numbers are for the simulator's own software. */
#define WEFT_FIRST_QPN		0x800000
#define WEFT_FIRST_KEY_INDEX	0x800000

/* The local key under which an address is a DMA address. */
#define WEFT_DMA_LKEY		0x100

struct weft_header {
	__le32 magic;
	__le32 type;
	__le32 size;		/* of what follows */
};

/* All but the two posts are answered by WEFT_REPLY, one at a time. */
enum weft_command {
	WEFT_PROBE,		/* struct weft_probe */
	WEFT_START,		/* struct weft_start */
	WEFT_MODIFY_PORT,	/* struct weft_modify_port */
	WEFT_LOCAL_MAD,		/* struct weft_local_mad */
	WEFT_MODIFY_QP,		/* struct weft_modify_qp */
	WEFT_MULTICAST,		/* struct weft_multicast */
	WEFT_OPEN_MEMORY,	/* struct weft_region, for all of memory */
	WEFT_DROP_KEY,		/* struct weft_region, of which key counts */
	WEFT_POST_SEND,		/* struct weft_send */
	WEFT_POST_RECV,		/* struct weft_recv */
};

enum weft_notice {
	WEFT_REPLY,		/* struct weft_reply */
	WEFT_ADAPTER,		/* struct weft_adapter_info */
	WEFT_PORT,		/* struct weft_port_info */
	WEFT_COMPLETION,	/* struct weft_completion */
	WEFT_QP_EVENT,		/* struct weft_qp_event */
};

/* WEFT_ADAPTER and WEFT_PORT notices come before the reply. */
struct weft_probe {
	__le64 cookie;		/* tells the simulator which guest this is */
};

/* The adapter is registered, and takes its ports' events from now on. */
struct weft_start {
	__le32 adapter;
};

struct weft_modify_port {
	__le32 adapter;
	__le32 port;
	__le32 set_caps;
	__le32 clear_caps;
};

/* The reply's result is that of process_mad(). */
struct weft_local_mad {
	__le32 adapter;
	__le32 port;
	u8 mad[WEFT_MAD_SIZE];
};

struct weft_av {
	__le16 dlid;
	u8 sl;
	u8 path_bits;
	__le32 has_grh;
	u8 sgid[16];
	u8 dgid[16];
};

/* Every attribute, changed or not. The simulator forgets a QP in RESET. */
struct weft_modify_qp {
	__le32 qp;
	__le32 adapter;
	__le32 type;
	__le32 pd;
	__le32 state;
	__le32 port;
	__le32 pkey_index;
	__le32 qkey;
	__le32 access;
	__le32 mtu_bytes;
	__le32 dest_qpn;
	__le32 rq_psn;
	__le32 sq_psn;
	u8 timeout;
	u8 retry_cnt;
	u8 rnr_retry;
	u8 min_rnr_timer;
	__le16 max_rd_atomic;
	__le16 max_dest_rd_atomic;
	struct weft_av av;
};

struct weft_multicast {
	__le32 qp;
	__le32 attach;
	u8 mgid[16];
};

struct weft_region {
	__le32 adapter;
	__le32 key;
	__le32 pd;
	__le32 access;
};

struct weft_sge {
	__le64 addr;
	__le32 length;
	__le32 lkey;
};

/* One of the next three follows it, as the opcode says, and then the SGEs. */
struct weft_send {
	__le32 qp;
	__le32 index;
	__le32 opcode;
	__le32 signaled;
	__le32 operand;		/* immediate data, or a key to invalidate */
	__le32 num_sge;
};

struct weft_send_rdma {
	__le64 remote_addr;
	__le32 rkey;
	__le32 reserved;
};

struct weft_send_ud {
	__le32 remote_qpn;
	__le32 remote_qkey;
	__le32 pkey_index;
	__le32 reserved;
	struct weft_av av;
};

/* Its SGEs are the pages, and no more of them than the region covers. */
struct weft_send_reg {
	struct weft_region region;
	__le64 iova;
};

struct weft_recv {
	__le32 qp;
	__le32 index;
	__le32 num_sge;
	__le32 reserved;
	struct weft_sge sge[];
};

struct weft_reply {
	__le32 result;		/* negative for an errno */
	u8 data[];
};

struct weft_adapter_info {
	__be64 node_guid;
	__be64 sys_image_guid;
	__le32 ports;
	__le32 vendor_id;
	__le32 device_id;
	__le32 reserved;
	char name[64];
	char description[64];
};

struct weft_port_info {
	__le32 adapter;
	__le32 port;
	__le32 events;		/* a bit for each enum ib_event_type */
	__le32 caps;
	__le16 lid;
	__le16 sm_lid;
	__le16 speed;
	u8 width;
	u8 state;
	u8 phys_state;
	u8 lmc;
	u8 sm_sl;
	u8 subnet_timeout;
	u8 max_mtu;
	u8 active_mtu;
	u8 vl_cap;
	u8 reserved;
	__be64 prefix;
	__be64 guids[WEFT_GIDS];
	__le16 pkeys[WEFT_PKEYS];
};

/* A send's completion also ends the unsignaled requests before it. */
struct weft_completion {
	__le32 qp;
	__le32 index;
	__le32 status;
	__le32 is_recv;
	/* The rest is for receives. */
	__le32 opcode;
	__le32 byte_len;
	__le32 flags;
	__le32 operand;
	__le32 src_qp;
	__le16 slid;
	__le16 pkey_index;
	u8 sl;
	u8 path_bits;
	__le16 reserved;
};

/* Any but IB_EVENT_COMM_EST leaves the QP in the error state. */
struct weft_qp_event {
	__le32 qp;
	__le32 event;		/* -1 if a completion tells of it */
};

#endif
