/* SPDX-License-Identifier: GPL-2.0 OR MIT */
#ifndef WEFT_H
#define WEFT_H

#include <linux/version.h>
#include <rdma/ib_verbs.h>

#include "protocol.h"

#define WEFT_MAX_WR		32768
#define WEFT_MAX_SGE		30
#define WEFT_MAX_CQE		(1 << 22)
#define WEFT_MAX_MR_PAGES	512

struct weft_adapter {
	struct ib_device ibdev;
	struct weft_adapter_info info;
	u32 index;
	struct weft_port_info *ports;	/* under weft_lock */
};

struct weft_pd {
	struct ib_pd ibpd;
	u32 number;
};

struct weft_ah {
	struct ib_ah ibah;
	struct weft_av av;
};

struct weft_mr {
	struct ib_mr ibmr;
	u32 max_pages;
	u32 npages;
	u64 pages[];
};

struct weft_cq {
	struct ib_cq ibcq;
	struct list_head completed;	/* of struct weft_wqe */
	u32 count;
	bool is_armed;
};

/* A posted request. Its slot holds its completion until that is polled. */
struct weft_wqe {
	struct ib_wc wc;
	struct list_head node;
	struct weft_wq *wq;
	u32 index;
};

/* head and tail count the requests posted and polled, and wrap freely. */
struct weft_wq {
	struct weft_wqe *slots;
	u32 size;			/* a power of two */
	u32 max_sge;
	u32 head;
	u32 tail;
};

struct weft_qp {
	struct ib_qp ibqp;
	u32 id;				/* its number, but for QP0 and QP1 */
	struct weft_wq sq;
	struct weft_wq rq;
	bool signals_all;
	struct mutex modify_lock;	/* for attr and av */
	struct ib_qp_attr attr;
	struct weft_av av;
	enum ib_qp_state state;		/* under weft_lock */
};

/* A command on its way to the simulator. */
struct weft_message {
	struct list_head node;
	size_t sent;
	u32 reserved;			/* aligns the body */
	struct weft_header header;
	u8 body[];
};

#define to_weft_adapter(p)	container_of(p, struct weft_adapter, ibdev)
#define to_weft_pd(p)		container_of(p, struct weft_pd, ibpd)
#define to_weft_ah(p)		container_of(p, struct weft_ah, ibah)
#define to_weft_mr(p)		container_of(p, struct weft_mr, ibmr)
#define to_weft_cq(p)		container_of(p, struct weft_cq, ibcq)
#define to_weft_qp(p)		container_of(p, struct weft_qp, ibqp)

#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 11, 0)
#define weft_cq_udata	ib_udata
#else
#define weft_cq_udata	uverbs_attr_bundle
#endif

/* Guards every queue. The link is the bottleneck, so one lock is enough. */
extern spinlock_t weft_lock;

/* link.c */
struct weft_message *weft_message(enum weft_command type, size_t size,
				  gfp_t gfp);
void weft_queue(struct weft_message *message);
int weft_call(enum weft_command type, const void *body, size_t size,
	      void *reply_mad);

/* device.c */
int weft_probe(u64 cookie);
int weft_add_adapter(const struct weft_adapter_info *info);
int weft_update_port(const struct weft_port_info *info);

/* cq.c */
int weft_create_cq(struct ib_cq *ibcq, const struct ib_cq_init_attr *attr,
		   struct weft_cq_udata *udata);
int weft_destroy_cq(struct ib_cq *ibcq, struct ib_udata *udata);
int weft_poll_cq(struct ib_cq *ibcq, int num_entries, struct ib_wc *wc);
int weft_req_notify_cq(struct ib_cq *ibcq, enum ib_cq_notify_flags flags);
int weft_complete(const struct weft_completion *done);
void weft_purge_cq(struct ib_cq *ibcq, struct weft_wq *wq);

/* qp.c */
struct weft_qp *weft_find_qp(__le32 id);
int weft_create_ah(struct ib_ah *ibah, struct rdma_ah_init_attr *init,
		   struct ib_udata *udata);
int weft_query_ah(struct ib_ah *ibah, struct rdma_ah_attr *attr);
int weft_destroy_ah(struct ib_ah *ibah, u32 flags);
int weft_create_qp(struct ib_qp *ibqp, struct ib_qp_init_attr *init,
		   struct ib_udata *udata);
int weft_modify_qp(struct ib_qp *ibqp, struct ib_qp_attr *attr, int mask,
		   struct ib_udata *udata);
int weft_query_qp(struct ib_qp *ibqp, struct ib_qp_attr *attr, int mask,
		  struct ib_qp_init_attr *init);
int weft_destroy_qp(struct ib_qp *ibqp, struct ib_udata *udata);
int weft_attach_mcast(struct ib_qp *ibqp, union ib_gid *gid, u16 lid);
int weft_detach_mcast(struct ib_qp *ibqp, union ib_gid *gid, u16 lid);
int weft_raise_qp_event(const struct weft_qp_event *notice);

/* wr.c */
int weft_post_send(struct ib_qp *ibqp, const struct ib_send_wr *wr,
		   const struct ib_send_wr **bad_wr);
int weft_post_recv(struct ib_qp *ibqp, const struct ib_recv_wr *wr,
		   const struct ib_recv_wr **bad_wr);

/* mr.c */
struct weft_region weft_region(struct ib_pd *pd, u32 key, int access);
int weft_alloc_pd(struct ib_pd *ibpd, struct ib_udata *udata);
int weft_dealloc_pd(struct ib_pd *ibpd, struct ib_udata *udata);
struct ib_mr *weft_get_dma_mr(struct ib_pd *pd, int access);
struct ib_mr *weft_alloc_mr(struct ib_pd *pd, enum ib_mr_type type,
			    u32 max_pages);
struct ib_mr *weft_reg_user_mr(struct ib_pd *pd, u64 start, u64 length,
			       u64 iova, int access, struct ib_udata *udata);
int weft_map_mr_sg(struct ib_mr *ibmr, struct scatterlist *sg, int sg_nents,
		   unsigned int *sg_offset);
int weft_dereg_mr(struct ib_mr *ibmr, struct ib_udata *udata);

#endif
