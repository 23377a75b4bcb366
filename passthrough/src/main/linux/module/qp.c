// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Queue pairs and address handles. The simulator runs the transport. */
#include <rdma/ib_cache.h>

#include "weft.h"

#define WEFT_QP_ATTRS	(IB_QP_STATE | IB_QP_CUR_STATE | IB_QP_ACCESS_FLAGS | \
			 IB_QP_PKEY_INDEX | IB_QP_PORT | IB_QP_QKEY | \
			 IB_QP_AV | IB_QP_PATH_MTU | IB_QP_TIMEOUT | \
			 IB_QP_RETRY_CNT | IB_QP_RNR_RETRY | IB_QP_RQ_PSN | \
			 IB_QP_MAX_QP_RD_ATOMIC | IB_QP_MIN_RNR_TIMER | \
			 IB_QP_SQ_PSN | IB_QP_MAX_DEST_RD_ATOMIC | \
			 IB_QP_DEST_QPN)

static DEFINE_XARRAY_ALLOC(qps);
static u32 next_qp_id;

/*
 * The result needs no reference. A QP goes only after the reply to its reset,
 * and no notice about it follows that.
 */
struct weft_qp *weft_find_qp(__le32 id)
{
	return xa_load(&qps, le32_to_cpu(id));
}

static void fill_av(struct weft_av *av, const struct rdma_ah_attr *attr)
{
	const struct ib_global_route *grh = rdma_ah_read_grh(attr);

	*av = (struct weft_av) {
		.dlid		= cpu_to_le16(rdma_ah_get_dlid(attr)),
		.sl		= rdma_ah_get_sl(attr),
		.path_bits	= rdma_ah_get_path_bits(attr),
	};
	if (rdma_ah_get_ah_flags(attr) & IB_AH_GRH) {
		av->has_grh = cpu_to_le32(1);
		memcpy(av->sgid, &grh->sgid_attr->gid, sizeof(av->sgid));
		memcpy(av->dgid, &grh->dgid, sizeof(av->dgid));
	}
}

int weft_create_ah(struct ib_ah *ibah, struct rdma_ah_init_attr *init,
		   struct ib_udata *udata)
{
	fill_av(&to_weft_ah(ibah)->av, init->ah_attr);
	return 0;
}

int weft_query_ah(struct ib_ah *ibah, struct rdma_ah_attr *attr)
{
	struct weft_av *av = &to_weft_ah(ibah)->av;

	*attr = (struct rdma_ah_attr) { .type = ibah->type };
	rdma_ah_set_dlid(attr, le16_to_cpu(av->dlid));
	rdma_ah_set_sl(attr, av->sl);
	rdma_ah_set_path_bits(attr, av->path_bits);
	if (av->has_grh) {
		rdma_ah_set_grh(attr, NULL, 0, ibah->sgid_attr->index, 0, 0);
		rdma_ah_set_dgid_raw(attr, av->dgid);
	}
	return 0;
}

int weft_destroy_ah(struct ib_ah *ibah, u32 flags)
{
	return 0;
}

static int init_wq(struct weft_wq *wq, u32 *max_wr, u32 max_sge)
{
	if (*max_wr > WEFT_MAX_WR || max_sge > WEFT_MAX_SGE)
		return -EINVAL;
	wq->size = roundup_pow_of_two(max(*max_wr, 1U));
	wq->max_sge = max_sge;
	wq->slots = kvcalloc(wq->size, sizeof(*wq->slots), GFP_KERNEL);
	*max_wr = wq->size;
	return wq->slots ? 0 : -ENOMEM;
}

static void free_wqs(struct weft_qp *qp)
{
	kvfree(qp->sq.slots);
	kvfree(qp->rq.slots);
}

int weft_create_qp(struct ib_qp *ibqp, struct ib_qp_init_attr *init,
		   struct ib_udata *udata)
{
	struct weft_qp *qp = to_weft_qp(ibqp);
	struct ib_qp_cap *cap = &init->cap;
	enum ib_qp_type type = init->qp_type;
	int err;

	if ((type != IB_QPT_SMI && type != IB_QPT_GSI && type != IB_QPT_UD &&
	     type != IB_QPT_RC) || init->create_flags || init->srq)
		return -EOPNOTSUPP;
	if (cap->max_inline_data || !init->send_cq || !init->recv_cq)
		return -EINVAL;

	err = init_wq(&qp->sq, &cap->max_send_wr, cap->max_send_sge) ?:
	      init_wq(&qp->rq, &cap->max_recv_wr, cap->max_recv_sge);
	if (!err)
		err = xa_alloc_cyclic(&qps, &qp->id, qp,
				      XA_LIMIT(WEFT_FIRST_QPN, IB_MULTICAST_QPN - 1),
				      &next_qp_id, GFP_KERNEL);
	if (err < 0) {
		free_wqs(qp);
		return err;
	}

	mutex_init(&qp->modify_lock);
	qp->signals_all = init->sq_sig_type == IB_SIGNAL_ALL_WR;
	qp->attr.cap = *cap;
	qp->attr.port_num = init->port_num;
	ibqp->qp_num = type == IB_QPT_SMI ? 0 : type == IB_QPT_GSI ? 1 : qp->id;
	return 0;
}

static bool are_valid(struct ib_qp *ibqp, const struct ib_qp_attr *attr,
		      int mask)
{
	return !(mask & IB_QP_PORT &&
		 !rdma_is_port_valid(ibqp->device, attr->port_num)) &&
	       !(mask & IB_QP_PKEY_INDEX && attr->pkey_index >= WEFT_PKEYS) &&
	       !(mask & IB_QP_PATH_MTU && ib_mtu_enum_to_int(attr->path_mtu) < 0) &&
	       !(mask & IB_QP_MAX_QP_RD_ATOMIC &&
		 attr->max_rd_atomic > WEFT_MAX_READS) &&
	       !(mask & IB_QP_MAX_DEST_RD_ATOMIC &&
		 attr->max_dest_rd_atomic > WEFT_MAX_READS);
}

static void merge_attrs(struct ib_qp_attr *to, const struct ib_qp_attr *from,
			int mask)
{
#define MERGE(bit, field) (to->field = mask & (bit) ? from->field : to->field)
	MERGE(IB_QP_ACCESS_FLAGS, qp_access_flags);
	MERGE(IB_QP_PKEY_INDEX, pkey_index);
	MERGE(IB_QP_PORT, port_num);
	MERGE(IB_QP_QKEY, qkey);
	MERGE(IB_QP_AV, ah_attr);
	MERGE(IB_QP_PATH_MTU, path_mtu);
	MERGE(IB_QP_TIMEOUT, timeout);
	MERGE(IB_QP_RETRY_CNT, retry_cnt);
	MERGE(IB_QP_RNR_RETRY, rnr_retry);
	MERGE(IB_QP_RQ_PSN, rq_psn);
	MERGE(IB_QP_MAX_QP_RD_ATOMIC, max_rd_atomic);
	MERGE(IB_QP_MIN_RNR_TIMER, min_rnr_timer);
	MERGE(IB_QP_SQ_PSN, sq_psn);
	MERGE(IB_QP_MAX_DEST_RD_ATOMIC, max_dest_rd_atomic);
	MERGE(IB_QP_DEST_QPN, dest_qp_num);
#undef MERGE
}

static int enter_state(struct weft_qp *qp, enum ib_qp_state state)
{
	const struct ib_qp_attr *attr = &qp->attr;
	struct ib_qp *ibqp = &qp->ibqp;
	struct weft_modify_qp command = {
		.qp		= cpu_to_le32(qp->id),
		.adapter	= cpu_to_le32(to_weft_adapter(ibqp->device)->index),
		.type		= cpu_to_le32(ibqp->qp_type),
		.pd		= cpu_to_le32(to_weft_pd(ibqp->pd)->number),
		.state		= cpu_to_le32(state),
		.port		= cpu_to_le32(attr->port_num),
		.pkey_index	= cpu_to_le32(attr->pkey_index),
		.qkey		= cpu_to_le32(attr->qkey),
		.access		= cpu_to_le32(attr->qp_access_flags),
		.mtu_bytes	= cpu_to_le32(ib_mtu_enum_to_int(attr->path_mtu)),
		.dest_qpn	= cpu_to_le32(attr->dest_qp_num),
		.rq_psn		= cpu_to_le32(attr->rq_psn),
		.sq_psn		= cpu_to_le32(attr->sq_psn),
		.timeout	= attr->timeout,
		.retry_cnt	= attr->retry_cnt,
		.rnr_retry	= attr->rnr_retry,
		.min_rnr_timer	= attr->min_rnr_timer,
		.max_rd_atomic	= cpu_to_le16(attr->max_rd_atomic),
		.max_dest_rd_atomic = cpu_to_le16(attr->max_dest_rd_atomic),
		.av		= qp->av,
	};
	int err;

	/* Nothing may be posted to a QP that the simulator has forgotten. */
	spin_lock_irq(&weft_lock);
	if (state == IB_QPS_RESET)
		qp->state = state;
	spin_unlock_irq(&weft_lock);

	err = weft_call(WEFT_MODIFY_QP, &command, sizeof(command), NULL);

	spin_lock_irq(&weft_lock);
	if (state == IB_QPS_RESET) {
		weft_purge_cq(ibqp->send_cq, &qp->sq);
		weft_purge_cq(ibqp->recv_cq, &qp->rq);
	} else if (!err && qp->state != IB_QPS_ERR) {
		qp->state = state;
	}
	spin_unlock_irq(&weft_lock);
	return err;
}

int weft_modify_qp(struct ib_qp *ibqp, struct ib_qp_attr *attr, int mask,
		   struct ib_udata *udata)
{
	struct weft_qp *qp = to_weft_qp(ibqp);
	enum ib_qp_state from, to;
	int err = -EINVAL;

	if (mask & ~WEFT_QP_ATTRS ||
	    (mask & IB_QP_STATE && attr->qp_state == IB_QPS_SQD))
		return -EOPNOTSUPP;

	mutex_lock(&qp->modify_lock);
	from = READ_ONCE(qp->state);
	to = mask & IB_QP_STATE ? attr->qp_state : from;
	if (ib_modify_qp_is_ok(from, to, ibqp->qp_type, mask) &&
	    are_valid(ibqp, attr, mask)) {
		merge_attrs(&qp->attr, attr, mask);
		if (mask & IB_QP_AV)
			fill_av(&qp->av, &attr->ah_attr);
		err = enter_state(qp, to);
	}
	mutex_unlock(&qp->modify_lock);
	return err;
}

int weft_query_qp(struct ib_qp *ibqp, struct ib_qp_attr *attr, int mask,
		  struct ib_qp_init_attr *init)
{
	struct weft_qp *qp = to_weft_qp(ibqp);

	mutex_lock(&qp->modify_lock);
	*attr = qp->attr;
	mutex_unlock(&qp->modify_lock);
	attr->ah_attr.grh.sgid_attr = NULL;
	attr->qp_state = READ_ONCE(qp->state);
	attr->cur_qp_state = attr->qp_state;
	init->cap = attr->cap;
	init->qp_type = ibqp->qp_type;
	init->sq_sig_type = qp->signals_all ? IB_SIGNAL_ALL_WR : IB_SIGNAL_REQ_WR;
	return 0;
}

int weft_destroy_qp(struct ib_qp *ibqp, struct ib_udata *udata)
{
	struct weft_qp *qp = to_weft_qp(ibqp);

	enter_state(qp, IB_QPS_RESET);
	xa_erase(&qps, qp->id);
	free_wqs(qp);
	return 0;
}

static int set_mcast(struct ib_qp *ibqp, union ib_gid *gid, bool attach)
{
	struct weft_multicast command = {
		.qp	= cpu_to_le32(to_weft_qp(ibqp)->id),
		.attach	= cpu_to_le32(attach),
	};

	memcpy(command.mgid, gid, sizeof(command.mgid));
	return weft_call(WEFT_MULTICAST, &command, sizeof(command), NULL);
}

int weft_attach_mcast(struct ib_qp *ibqp, union ib_gid *gid, u16 lid)
{
	return set_mcast(ibqp, gid, true);
}

int weft_detach_mcast(struct ib_qp *ibqp, union ib_gid *gid, u16 lid)
{
	return set_mcast(ibqp, gid, false);
}

int weft_raise_qp_event(const struct weft_qp_event *notice)
{
	struct weft_qp *qp = weft_find_qp(notice->qp);
	int type = (s32)le32_to_cpu(notice->event);
	struct ib_event event = { .event = type };

	if (!qp)
		return -EPROTO;

	spin_lock_irq(&weft_lock);
	if (type != IB_EVENT_COMM_EST && qp->state != IB_QPS_RESET)
		qp->state = IB_QPS_ERR;
	spin_unlock_irq(&weft_lock);

	event.device = qp->ibqp.device;
	event.element.qp = &qp->ibqp;
	if (type >= 0 && qp->ibqp.event_handler)
		qp->ibqp.event_handler(&event, qp->ibqp.qp_context);
	return 0;
}
