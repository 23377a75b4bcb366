// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Protection domains and memory regions. A key is an index above one byte
 * that its user may vary.
 */
#include "weft.h"

static DEFINE_IDA(pd_numbers);
static DEFINE_IDA(key_indexes);

int weft_alloc_pd(struct ib_pd *ibpd, struct ib_udata *udata)
{
	/* Domain 0 is that of the simulator's own software. */
	int number = ida_alloc_min(&pd_numbers, 1, GFP_KERNEL);

	if (number < 0)
		return number;
	to_weft_pd(ibpd)->number = number;
	return 0;
}

int weft_dealloc_pd(struct ib_pd *ibpd, struct ib_udata *udata)
{
	ida_free(&pd_numbers, to_weft_pd(ibpd)->number);
	return 0;
}

struct weft_region weft_region(struct ib_pd *pd, u32 key, int access)
{
	return (struct weft_region) {
		.adapter	= cpu_to_le32(to_weft_adapter(pd->device)->index),
		.key		= cpu_to_le32(key),
		.pd		= cpu_to_le32(to_weft_pd(pd)->number),
		.access		= cpu_to_le32(access),
	};
}

struct ib_mr *weft_alloc_mr(struct ib_pd *pd, enum ib_mr_type type,
			    u32 max_pages)
{
	struct weft_mr *mr;
	int index;

	if (type != IB_MR_TYPE_MEM_REG || max_pages > WEFT_MAX_MR_PAGES)
		return ERR_PTR(-EINVAL);
	mr = kzalloc(struct_size(mr, pages, max_pages), GFP_KERNEL);
	if (!mr)
		return ERR_PTR(-ENOMEM);
	index = ida_alloc_range(&key_indexes, WEFT_FIRST_KEY_INDEX,
				U32_MAX >> 8, GFP_KERNEL);
	if (index < 0) {
		kfree(mr);
		return ERR_PTR(index);
	}
	mr->max_pages = max_pages;
	mr->ibmr.lkey = (u32)index << 8;
	mr->ibmr.rkey = mr->ibmr.lkey;
	return &mr->ibmr;
}

struct ib_mr *weft_get_dma_mr(struct ib_pd *pd, int access)
{
	struct ib_mr *ibmr = weft_alloc_mr(pd, IB_MR_TYPE_MEM_REG, 0);
	struct weft_region region;

	if (IS_ERR(ibmr))
		return ibmr;
	region = weft_region(pd, ibmr->rkey, access);
	weft_call(WEFT_OPEN_MEMORY, &region, sizeof(region), NULL);
	return ibmr;
}

/* There are no user-space verbs, but ib_core insists on this operation. */
struct ib_mr *weft_reg_user_mr(struct ib_pd *pd, u64 start, u64 length,
			       u64 iova, int access, struct ib_udata *udata)
{
	return ERR_PTR(-EOPNOTSUPP);
}

static int add_page(struct ib_mr *ibmr, u64 addr)
{
	struct weft_mr *mr = to_weft_mr(ibmr);

	if (mr->npages == mr->max_pages)
		return -ENOMEM;
	mr->pages[mr->npages++] = addr;
	return 0;
}

int weft_map_mr_sg(struct ib_mr *ibmr, struct scatterlist *sg, int sg_nents,
		   unsigned int *sg_offset)
{
	to_weft_mr(ibmr)->npages = 0;
	return ib_sg_to_pages(ibmr, sg, sg_nents, sg_offset, add_page);
}

int weft_dereg_mr(struct ib_mr *ibmr, struct ib_udata *udata)
{
	struct weft_region region = weft_region(ibmr->pd, ibmr->rkey, 0);

	weft_call(WEFT_DROP_KEY, &region, sizeof(region), NULL);
	ida_free(&key_indexes, ibmr->rkey >> 8);
	kfree(to_weft_mr(ibmr));
	return 0;
}
