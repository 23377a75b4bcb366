// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Work requests. Each becomes one command, and takes one slot of its queue. */
#include "weft.h"

static bool is_full(const struct weft_wq *wq)
{
	return wq->head - wq->tail == wq->size;
}

/* Takes the next slot, and prepares the completion that it will hold. */
static __le32 take_slot(struct weft_qp *qp, struct weft_wq *wq, u64 wr_id,
			enum ib_wc_opcode opcode, u32 bytes)
{
	struct weft_wqe *wqe = &wq->slots[wq->head & (wq->size - 1)];

	wqe->wq = wq;
	wqe->index = wq->head++;
	wqe->wc = (struct ib_wc) {
		.wr_id		= wr_id,
		.opcode		= opcode,
		.byte_len	= bytes,
		.qp		= &qp->ibqp,
		.port_num	= qp->attr.port_num,
	};
	return cpu_to_le32(wqe->index);
}

/* Returns the bytes that they cover. */
static u32 put_sges(struct weft_sge *to, const struct ib_sge *from, int count)
{
	u32 bytes = 0;
	int i;

	for (i = 0; i < count; i++) {
		to[i].addr = cpu_to_le64(from[i].addr);
		to[i].length = cpu_to_le32(from[i].length);
		to[i].lkey = cpu_to_le32(from[i].lkey);
		bytes += from[i].length;
	}
	return bytes;
}

static void put_region(struct weft_send_reg *to, const struct ib_reg_wr *wr)
{
	struct weft_sge *sge = (struct weft_sge *)(to + 1);
	struct weft_mr *mr = to_weft_mr(wr->mr);
	u64 offset = wr->mr->iova & (wr->mr->page_size - 1);
	u64 left = wr->mr->length;
	u32 i;

	to->region = weft_region(wr->mr->pd, wr->key, wr->access);
	to->iova = cpu_to_le64(wr->mr->iova);
	for (i = 0; i < mr->npages; i++) {
		u64 bytes = min(left, wr->mr->page_size - offset);

		sge[i].addr = cpu_to_le64(mr->pages[i] + offset);
		sge[i].length = cpu_to_le32(bytes);
		sge[i].lkey = cpu_to_le32(WEFT_DMA_LKEY);
		left -= bytes;
		offset = 0;
	}
}

static void put_destination(struct weft_send_ud *to, const struct ib_ud_wr *wr)
{
	to->remote_qpn = cpu_to_le32(wr->remote_qpn);
	to->remote_qkey = cpu_to_le32(wr->remote_qkey);
	to->pkey_index = cpu_to_le32(wr->pkey_index);
	to->av = to_weft_ah(wr->ah)->av;
}

static void put_rdma(struct weft_send_rdma *to, const struct ib_rdma_wr *wr)
{
	to->remote_addr = cpu_to_le64(wr->remote_addr);
	to->rkey = cpu_to_le32(wr->rkey);
}

/* The opcode of a request's completion, if its QP takes such a request. */
static int wc_opcode(const struct weft_qp *qp, const struct ib_send_wr *wr)
{
	if (qp->ibqp.qp_type != IB_QPT_RC)
		return wr->opcode == IB_WR_SEND ? IB_WC_SEND : -EINVAL;

	switch (wr->opcode) {
	case IB_WR_SEND:
	case IB_WR_SEND_WITH_IMM:
	case IB_WR_SEND_WITH_INV:
		return IB_WC_SEND;
	case IB_WR_RDMA_WRITE:
	case IB_WR_RDMA_WRITE_WITH_IMM:
		return IB_WC_RDMA_WRITE;
	case IB_WR_RDMA_READ:
		return IB_WC_RDMA_READ;
	case IB_WR_REG_MR:
		return IB_WC_REG_MR;
	case IB_WR_LOCAL_INV:
		return IB_WC_LOCAL_INV;
	default:
		return -EINVAL;
	}
}

static int post_one_send(struct weft_qp *qp, const struct ib_send_wr *wr)
{
	int opcode = wc_opcode(qp, wr);
	bool is_ud = qp->ibqp.qp_type != IB_QPT_RC;
	bool is_reg = opcode == IB_WC_REG_MR;
	bool is_rdma = opcode == IB_WC_RDMA_WRITE || opcode == IB_WC_RDMA_READ;
	bool has_imm = wr->opcode == IB_WR_SEND_WITH_IMM ||
		       wr->opcode == IB_WR_RDMA_WRITE_WITH_IMM;
	size_t extra = is_ud ? sizeof(struct weft_send_ud) :
		       is_reg ? sizeof(struct weft_send_reg) :
		       is_rdma ? sizeof(struct weft_send_rdma) : 0;
	u32 num_sge = is_reg ? to_weft_mr(reg_wr(wr)->mr)->npages :
		      opcode == IB_WC_LOCAL_INV ? 0 : wr->num_sge;
	struct weft_message *message;
	struct weft_send *send;
	u32 bytes = 0;
	void *next;

	if (opcode < 0 || (qp->state != IB_QPS_RTS && qp->state != IB_QPS_ERR) ||
	    (!is_reg && num_sge > qp->sq.max_sge) ||
	    wr->send_flags & IB_SEND_INLINE)
		return -EINVAL;
	if (is_full(&qp->sq))
		return -ENOMEM;
	message = weft_message(WEFT_POST_SEND, sizeof(*send) + extra +
			       num_sge * sizeof(struct weft_sge), GFP_ATOMIC);
	if (!message)
		return -ENOMEM;

	send = (struct weft_send *)message->body;
	next = send + 1;
	if (is_ud)
		put_destination(next, ud_wr(wr));
	else if (is_rdma)
		put_rdma(next, rdma_wr(wr));
	if (is_reg)
		put_region(next, reg_wr(wr));
	else
		bytes = put_sges(next + extra, wr->sg_list, num_sge);

	*send = (struct weft_send) {
		.qp		= cpu_to_le32(qp->id),
		.index		= take_slot(qp, &qp->sq, wr->wr_id, opcode, bytes),
		.opcode		= cpu_to_le32(wr->opcode),
		.signaled	= cpu_to_le32(qp->signals_all ||
					      wr->send_flags & IB_SEND_SIGNALED),
		.operand	= cpu_to_le32(has_imm ? be32_to_cpu(wr->ex.imm_data) :
							wr->ex.invalidate_rkey),
		.num_sge	= cpu_to_le32(num_sge),
	};
	weft_queue(message);
	return 0;
}

int weft_post_send(struct ib_qp *ibqp, const struct ib_send_wr *wr,
		   const struct ib_send_wr **bad_wr)
{
	unsigned long flags;
	int err = 0;

	spin_lock_irqsave(&weft_lock, flags);
	for (; wr && !err; wr = wr->next) {
		err = post_one_send(to_weft_qp(ibqp), wr);
		if (err)
			*bad_wr = wr;
	}
	spin_unlock_irqrestore(&weft_lock, flags);
	return err;
}

static int post_one_recv(struct weft_qp *qp, const struct ib_recv_wr *wr)
{
	struct weft_message *message;
	struct weft_recv *recv;

	if (qp->state == IB_QPS_RESET || (u32)wr->num_sge > qp->rq.max_sge)
		return -EINVAL;
	if (is_full(&qp->rq))
		return -ENOMEM;
	message = weft_message(WEFT_POST_RECV,
			       struct_size(recv, sge, wr->num_sge), GFP_ATOMIC);
	if (!message)
		return -ENOMEM;

	recv = (struct weft_recv *)message->body;
	recv->qp = cpu_to_le32(qp->id);
	recv->index = take_slot(qp, &qp->rq, wr->wr_id, IB_WC_RECV, 0);
	recv->num_sge = cpu_to_le32(wr->num_sge);
	put_sges(recv->sge, wr->sg_list, wr->num_sge);
	weft_queue(message);
	return 0;
}

int weft_post_recv(struct ib_qp *ibqp, const struct ib_recv_wr *wr,
		   const struct ib_recv_wr **bad_wr)
{
	unsigned long flags;
	int err = 0;

	spin_lock_irqsave(&weft_lock, flags);
	for (; wr && !err; wr = wr->next) {
		err = post_one_recv(to_weft_qp(ibqp), wr);
		if (err)
			*bad_wr = wr;
	}
	spin_unlock_irqrestore(&weft_lock, flags);
	return err;
}
