// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Completion queues. */
#include "weft.h"

int weft_create_cq(struct ib_cq *ibcq, const struct ib_cq_init_attr *attr,
		   struct weft_cq_udata *udata)
{
	if (attr->flags)
		return -EOPNOTSUPP;
	if (attr->cqe < 1 || attr->cqe > WEFT_MAX_CQE)
		return -EINVAL;
	INIT_LIST_HEAD(&to_weft_cq(ibcq)->completed);
	ibcq->cqe = attr->cqe;
	return 0;
}

int weft_destroy_cq(struct ib_cq *ibcq, struct ib_udata *udata)
{
	return 0;
}

int weft_poll_cq(struct ib_cq *ibcq, int num_entries, struct ib_wc *wc)
{
	struct weft_cq *cq = to_weft_cq(ibcq);
	unsigned long flags;
	int polled;

	spin_lock_irqsave(&weft_lock, flags);
	for (polled = 0; polled < num_entries && cq->count; polled++) {
		struct weft_wqe *wqe;

		wqe = list_first_entry(&cq->completed, struct weft_wqe, node);
		list_del(&wqe->node);
		cq->count--;
		wc[polled] = wqe->wc;
		wqe->wq->tail = wqe->index + 1;
	}
	spin_unlock_irqrestore(&weft_lock, flags);
	return polled;
}

/* Solicited events are not told apart, so any completion notifies. */
int weft_req_notify_cq(struct ib_cq *ibcq, enum ib_cq_notify_flags notify)
{
	struct weft_cq *cq = to_weft_cq(ibcq);
	unsigned long flags;
	bool has_missed;

	spin_lock_irqsave(&weft_lock, flags);
	cq->is_armed = true;
	has_missed = (notify & IB_CQ_REPORT_MISSED_EVENTS) && cq->count;
	spin_unlock_irqrestore(&weft_lock, flags);
	return has_missed;
}

static void describe_arrival(struct ib_wc *wc,
			     const struct weft_completion *done)
{
	wc->opcode		= le32_to_cpu(done->opcode);
	wc->byte_len		= le32_to_cpu(done->byte_len);
	wc->wc_flags		= le32_to_cpu(done->flags);
	wc->src_qp		= le32_to_cpu(done->src_qp);
	wc->slid		= le16_to_cpu(done->slid);
	wc->pkey_index		= le16_to_cpu(done->pkey_index);
	wc->sl			= done->sl;
	wc->dlid_path_bits	= done->path_bits;
	if (wc->wc_flags & IB_WC_WITH_IMM)
		wc->ex.imm_data = cpu_to_be32(le32_to_cpu(done->operand));
	else
		wc->ex.invalidate_rkey = le32_to_cpu(done->operand);
}

static void report_overrun(struct ib_cq *ibcq)
{
	struct ib_event event = {
		.device		= ibcq->device,
		.element.cq	= ibcq,
		.event		= IB_EVENT_CQ_ERR,
	};

	ibdev_err(ibcq->device, "a CQ of %d entries overran\n", ibcq->cqe);
	if (ibcq->event_handler)
		ibcq->event_handler(&event, ibcq->cq_context);
}

int weft_complete(const struct weft_completion *done)
{
	struct weft_qp *qp = weft_find_qp(done->qp);
	bool was_armed, overran;
	struct weft_wqe *wqe;
	struct weft_cq *cq;
	struct weft_wq *wq;

	if (!qp)
		return -EPROTO;
	wq = done->is_recv ? &qp->rq : &qp->sq;
	cq = to_weft_cq(done->is_recv ? qp->ibqp.recv_cq : qp->ibqp.send_cq);
	wqe = &wq->slots[le32_to_cpu(done->index) & (wq->size - 1)];

	/* Handlers expect an interrupt, on the way out of which softirqs run. */
	local_bh_disable();
	spin_lock_irq(&weft_lock);
	wqe->wc.status = le32_to_cpu(done->status);
	if (done->is_recv)
		describe_arrival(&wqe->wc, done);
	overran = cq->count == cq->ibcq.cqe;
	if (!overran) {
		list_add_tail(&wqe->node, &cq->completed);
		cq->count++;
	}
	was_armed = cq->is_armed;
	cq->is_armed = false;
	spin_unlock_irq(&weft_lock);

	if (overran)
		report_overrun(&cq->ibcq);
	if (was_armed && cq->ibcq.comp_handler)
		cq->ibcq.comp_handler(&cq->ibcq, cq->ibcq.cq_context);
	local_bh_enable();
	return 0;
}

/* Empties a work queue, with those of its completions that are not polled. */
void weft_purge_cq(struct ib_cq *ibcq, struct weft_wq *wq)
{
	struct weft_cq *cq = to_weft_cq(ibcq);
	struct weft_wqe *wqe, *next;

	lockdep_assert_held(&weft_lock);
	list_for_each_entry_safe(wqe, next, &cq->completed, node) {
		if (wqe->wq == wq) {
			list_del(&wqe->node);
			cq->count--;
		}
	}
	wq->tail = wq->head;
}
