// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Adapters and their ports. */
#include <linux/dma-mapping.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <rdma/ib_mad.h>

#include "weft.h"

/* As 4.096 us * 2^n. The CM adds it to a connection's ACK timeout. */
#define WEFT_ACK_DELAY	15

static DEFINE_XARRAY_ALLOC(adapters);

static int weft_query_device(struct ib_device *ibdev,
			     struct ib_device_attr *attr,
			     struct ib_udata *udata)
{
	const struct weft_adapter_info *info = &to_weft_adapter(ibdev)->info;

	*attr = (struct ib_device_attr) {
		.sys_image_guid		= info->sys_image_guid,
		.vendor_id		= le32_to_cpu(info->vendor_id),
		.vendor_part_id		= le32_to_cpu(info->device_id),
		.device_cap_flags	= IB_DEVICE_MEM_MGT_EXTENSIONS |
					  IB_DEVICE_PORT_ACTIVE_EVENT |
					  IB_DEVICE_RC_RNR_NAK_GEN |
					  IB_DEVICE_SYS_IMAGE_GUID,
		.kernel_cap_flags	= IBK_LOCAL_DMA_LKEY,
		.max_mr_size		= U64_MAX,
		.page_size_cap		= PAGE_MASK,
		.max_qp			= INT_MAX,
		.max_qp_wr		= WEFT_MAX_WR,
		.max_send_sge		= WEFT_MAX_SGE,
		.max_recv_sge		= WEFT_MAX_SGE,
		.max_sge_rd		= WEFT_MAX_SGE,
		.max_cq			= INT_MAX,
		.max_cqe		= WEFT_MAX_CQE,
		.max_mr			= INT_MAX,
		.max_pd			= INT_MAX,
		.max_ah			= INT_MAX,
		.max_qp_rd_atom		= WEFT_MAX_READS,
		.max_qp_init_rd_atom	= WEFT_MAX_READS,
		.max_fast_reg_page_list_len = WEFT_MAX_MR_PAGES,
		.max_pkeys		= WEFT_PKEYS,
		.local_ca_ack_delay	= WEFT_ACK_DELAY,
	};
	return 0;
}

static struct weft_port_info *port_info(struct ib_device *ibdev, u32 port)
{
	return &to_weft_adapter(ibdev)->ports[port - 1];
}

static int weft_query_port(struct ib_device *ibdev, u32 port,
			   struct ib_port_attr *attr)
{
	const struct weft_port_info *info = port_info(ibdev, port);

	spin_lock_irq(&weft_lock);
	attr->state		= info->state;
	attr->phys_state	= info->phys_state;
	attr->lid		= le16_to_cpu(info->lid);
	attr->lmc		= info->lmc;
	attr->sm_lid		= le16_to_cpu(info->sm_lid);
	attr->sm_sl		= info->sm_sl;
	attr->subnet_prefix	= be64_to_cpu(info->prefix);
	attr->subnet_timeout	= info->subnet_timeout;
	attr->port_cap_flags	= le32_to_cpu(info->caps);
	attr->max_mtu		= info->max_mtu;
	attr->active_mtu	= info->active_mtu;
	attr->active_width	= info->width;
	attr->active_speed	= le16_to_cpu(info->speed);
	attr->max_vl_num	= info->vl_cap;
	spin_unlock_irq(&weft_lock);
	attr->max_msg_sz	= SZ_2G;
	attr->gid_tbl_len	= WEFT_GIDS;
	attr->pkey_tbl_len	= WEFT_PKEYS;
	return 0;
}

static int weft_query_gid(struct ib_device *ibdev, u32 port, int index,
			  union ib_gid *gid)
{
	if (index < 0 || index >= WEFT_GIDS)
		return -EINVAL;
	spin_lock_irq(&weft_lock);
	gid->global.subnet_prefix = port_info(ibdev, port)->prefix;
	gid->global.interface_id = port_info(ibdev, port)->guids[index];
	spin_unlock_irq(&weft_lock);
	return 0;
}

static int weft_query_pkey(struct ib_device *ibdev, u32 port, u16 index,
			   u16 *pkey)
{
	if (index >= WEFT_PKEYS)
		return -EINVAL;
	*pkey = le16_to_cpu(READ_ONCE(port_info(ibdev, port)->pkeys[index]));
	return 0;
}

static int weft_get_port_immutable(struct ib_device *ibdev, u32 port,
				   struct ib_port_immutable *immutable)
{
	immutable->core_cap_flags = RDMA_CORE_PORT_IBA_IB;
	immutable->max_mad_size = IB_MGMT_MAD_SIZE;
	immutable->pkey_tbl_len = WEFT_PKEYS;
	immutable->gid_tbl_len = WEFT_GIDS;
	return 0;
}

static int weft_modify_port(struct ib_device *ibdev, u32 port, int mask,
			    struct ib_port_modify *props)
{
	struct weft_modify_port command = {
		.adapter	= cpu_to_le32(to_weft_adapter(ibdev)->index),
		.port		= cpu_to_le32(port),
		.set_caps	= cpu_to_le32(props->set_port_cap_mask),
		.clear_caps	= cpu_to_le32(props->clr_port_cap_mask),
	};

	if (mask)
		return -EOPNOTSUPP;
	return weft_call(WEFT_MODIFY_PORT, &command, sizeof(command), NULL);
}

/* For SMPs with a directed route of no hops, and the counters in sysfs. */
static int weft_process_mad(struct ib_device *ibdev, int flags, u32 port,
			    const struct ib_wc *in_wc,
			    const struct ib_grh *in_grh,
			    const struct ib_mad *in, struct ib_mad *out,
			    size_t *out_size, u16 *out_pkey_index)
{
	struct weft_local_mad command = {
		.adapter	= cpu_to_le32(to_weft_adapter(ibdev)->index),
		.port		= cpu_to_le32(port),
	};

	/* The adapter's agents have already let pass what arrived on a QP. */
	if (in_grh || ib_response_mad(&in->mad_hdr))
		return IB_MAD_RESULT_SUCCESS;

	memcpy(command.mad, in, sizeof(command.mad));
	return weft_call(WEFT_LOCAL_MAD, &command, sizeof(command), out);
}

static void weft_get_dev_fw_str(struct ib_device *ibdev, char *str)
{
	strscpy(str, "0.0.0000", IB_FW_VERSION_NAME_MAX);
}

static ssize_t hca_type_show(struct device *dev, struct device_attribute *attr,
			     char *buf)
{
	return sysfs_emit(buf, "MT%u\n",
			  rdma_device_to_ibdev(dev)->attrs.vendor_part_id);
}
static DEVICE_ATTR_RO(hca_type);

static ssize_t hw_rev_show(struct device *dev, struct device_attribute *attr,
			   char *buf)
{
	return sysfs_emit(buf, "%x\n", rdma_device_to_ibdev(dev)->attrs.hw_ver);
}
static DEVICE_ATTR_RO(hw_rev);

static ssize_t board_id_show(struct device *dev, struct device_attribute *attr,
			     char *buf)
{
	return sysfs_emit(buf, "simulated\n");
}
static DEVICE_ATTR_RO(board_id);

static struct attribute *weft_attrs[] = {
	&dev_attr_hca_type.attr,
	&dev_attr_hw_rev.attr,
	&dev_attr_board_id.attr,
	NULL
};

static const struct attribute_group weft_group = {
	.attrs = weft_attrs,
};

static const struct ib_device_ops weft_ops = {
	.owner			= THIS_MODULE,
	.driver_id		= RDMA_DRIVER_UNKNOWN,
	.device_group		= &weft_group,

	.alloc_mr		= weft_alloc_mr,
	.alloc_pd		= weft_alloc_pd,
	.attach_mcast		= weft_attach_mcast,
	.create_ah		= weft_create_ah,
	.create_cq		= weft_create_cq,
	.create_qp		= weft_create_qp,
	.dealloc_pd		= weft_dealloc_pd,
	.dereg_mr		= weft_dereg_mr,
	.destroy_ah		= weft_destroy_ah,
	.destroy_cq		= weft_destroy_cq,
	.destroy_qp		= weft_destroy_qp,
	.detach_mcast		= weft_detach_mcast,
	.get_dev_fw_str		= weft_get_dev_fw_str,
	.get_dma_mr		= weft_get_dma_mr,
	.get_port_immutable	= weft_get_port_immutable,
	.map_mr_sg		= weft_map_mr_sg,
	.modify_port		= weft_modify_port,
	.modify_qp		= weft_modify_qp,
	.poll_cq		= weft_poll_cq,
	.post_recv		= weft_post_recv,
	.post_send		= weft_post_send,
	.process_mad		= weft_process_mad,
	.query_ah		= weft_query_ah,
	.query_device		= weft_query_device,
	.query_gid		= weft_query_gid,
	.query_pkey		= weft_query_pkey,
	.query_port		= weft_query_port,
	.query_qp		= weft_query_qp,
	.reg_user_mr		= weft_reg_user_mr,
	.req_notify_cq		= weft_req_notify_cq,

	INIT_RDMA_OBJ_SIZE(ib_ah, weft_ah, ibah),
	INIT_RDMA_OBJ_SIZE(ib_cq, weft_cq, ibcq),
	INIT_RDMA_OBJ_SIZE(ib_pd, weft_pd, ibpd),
	INIT_RDMA_OBJ_SIZE(ib_qp, weft_qp, ibqp),
};

int weft_add_adapter(const struct weft_adapter_info *info)
{
	struct weft_adapter *adapter = ib_alloc_device(weft_adapter, ibdev);
	struct ib_device *ibdev;
	int err = -ENOMEM;

	if (!adapter)
		return err;
	adapter->info = *info;
	ibdev = &adapter->ibdev;
	ibdev->node_type = RDMA_NODE_IB_CA;
	ibdev->node_guid = info->node_guid;
	ibdev->phys_port_cnt = le32_to_cpu(info->ports);
	ibdev->num_comp_vectors = 1;
	ibdev->local_dma_lkey = WEFT_DMA_LKEY;
	memcpy(ibdev->node_desc, info->description, sizeof(ibdev->node_desc));
	ib_set_device_ops(ibdev, &weft_ops);

	adapter->ports = kcalloc(ibdev->phys_port_cnt, sizeof(*adapter->ports),
				 GFP_KERNEL);
	if (adapter->ports)
		err = xa_alloc(&adapters, &adapter->index, adapter,
			       xa_limit_31b, GFP_KERNEL);
	if (err) {
		kfree(adapter->ports);
		ib_dealloc_device(ibdev);
	}
	return err;
}

int weft_update_port(const struct weft_port_info *info)
{
	struct weft_adapter *adapter;
	unsigned long events = le32_to_cpu(info->events);
	u32 port = le32_to_cpu(info->port);
	unsigned int type;

	adapter = xa_load(&adapters, le32_to_cpu(info->adapter));
	if (!adapter || !rdma_is_port_valid(&adapter->ibdev, port))
		return -EPROTO;

	spin_lock_irq(&weft_lock);
	*port_info(&adapter->ibdev, port) = *info;
	spin_unlock_irq(&weft_lock);

	for_each_set_bit(type, &events, 32) {
		struct ib_event event = {
			.device			= &adapter->ibdev,
			.element.port_num	= port,
			.event			= type,
		};

		ib_dispatch_event(&event);
	}
	return 0;
}

/* The platform device stands for the PCI function that all ports share. */
static int register_adapter(struct weft_adapter *adapter)
{
	struct platform_device_info info = {
		.name		= KBUILD_MODNAME,
		.id		= adapter->index,
		.dma_mask	= DMA_BIT_MASK(64),
	};
	struct weft_start start = { .adapter = cpu_to_le32(adapter->index) };
	struct platform_device *parent = platform_device_register_full(&info);
	int err;

	if (IS_ERR(parent))
		return PTR_ERR(parent);
	dma_set_max_seg_size(&parent->dev, SZ_2G);
	adapter->ibdev.dev.parent = &parent->dev;
	err = ib_register_device(&adapter->ibdev, adapter->info.name,
				 &parent->dev);
	if (err) {
		platform_device_unregister(parent);
		return err;
	}
	return weft_call(WEFT_START, &start, sizeof(start), NULL);
}

int weft_probe(u64 cookie)
{
	struct weft_probe probe = { .cookie = cpu_to_le64(cookie) };
	struct weft_adapter *adapter;
	unsigned long index;
	int err;

	if (!xa_empty(&adapters))
		return -EBUSY;
	err = weft_call(WEFT_PROBE, &probe, sizeof(probe), NULL);
	xa_for_each(&adapters, index, adapter)
		err = err ?: register_adapter(adapter);
	return err;
}
