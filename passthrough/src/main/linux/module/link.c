// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * The link to the simulator: /dev/ib_weft, which the guest's first process
 * joins to a virtio serial port. Reads take commands, writes bring notices,
 * and any ioctl registers the adapters. Its argument is the probe's cookie.
 *
 * An adapter cannot be unplugged, so the module cannot be unloaded.
 */
#include <linux/miscdevice.h>
#include <linux/module.h>

#include "weft.h"

DEFINE_SPINLOCK(weft_lock);

static LIST_HEAD(outbox);
static DECLARE_WAIT_QUEUE_HEAD(outbox_wait);

/* The call that awaits its reply. */
static DEFINE_MUTEX(call_lock);
static DECLARE_COMPLETION(call_done);
static void *call_mad;
static int call_result;

/* The notice that is arriving. */
static struct weft_header header;
static size_t received;
static union {
	struct weft_reply reply;
	struct weft_adapter_info adapter;
	struct weft_port_info port;
	struct weft_completion completion;
	struct weft_qp_event qp_event;
	u8 bytes[sizeof(struct weft_reply) + WEFT_MAD_SIZE];
} notice;

struct weft_message *weft_message(enum weft_command type, size_t size,
				  gfp_t gfp)
{
	struct weft_message *message;

	message = kzalloc(struct_size(message, body, size), gfp);
	if (!message)
		return NULL;
	message->header.magic = cpu_to_le32(WEFT_MAGIC);
	message->header.type = cpu_to_le32(type);
	message->header.size = cpu_to_le32(size);
	return message;
}

void weft_queue(struct weft_message *message)
{
	lockdep_assert_held(&weft_lock);
	list_add_tail(&message->node, &outbox);
	wake_up(&outbox_wait);
}

/* When this returns, every notice that came before the reply is dealt with. */
int weft_call(enum weft_command type, const void *body, size_t size,
	      void *reply_mad)
{
	struct weft_message *message;
	int result;

	/* It must not fail: destroying a QP is what stops its DMA. */
	message = weft_message(type, size, GFP_NOIO | __GFP_NOFAIL);
	memcpy(message->body, body, size);

	mutex_lock(&call_lock);
	call_mad = reply_mad;
	spin_lock_irq(&weft_lock);
	weft_queue(message);
	spin_unlock_irq(&weft_lock);
	wait_for_completion(&call_done);
	result = call_result;
	mutex_unlock(&call_lock);
	return result;
}

static int take_reply(const struct weft_reply *reply, size_t size)
{
	if (call_mad && size == struct_size(reply, data, WEFT_MAD_SIZE))
		memcpy(call_mad, reply->data, WEFT_MAD_SIZE);
	call_result = (s32)le32_to_cpu(reply->result);
	complete(&call_done);
	return 0;
}

static int take_notice(u32 type, size_t size)
{
	switch (type) {
	case WEFT_REPLY:
		return take_reply(&notice.reply, size);
	case WEFT_ADAPTER:
		return weft_add_adapter(&notice.adapter);
	case WEFT_PORT:
		return weft_update_port(&notice.port);
	case WEFT_COMPLETION:
		return weft_complete(&notice.completion);
	case WEFT_QP_EVENT:
		return weft_raise_qp_event(&notice.qp_event);
	default:
		return -EPROTO;
	}
}

static ssize_t weft_write(struct file *file, const char __user *from,
			  size_t count, loff_t *pos)
{
	size_t done = 0;

	while (done < count) {
		bool in_header = received < sizeof(header);
		size_t size = in_header ? sizeof(header) :
					  le32_to_cpu(header.size);
		size_t offset = in_header ? received : received - sizeof(header);
		size_t part = min(size - offset, count - done);
		void *to = in_header ? (void *)&header : &notice;
		int err;

		if (!in_header && (!size || size > sizeof(notice) ||
				   le32_to_cpu(header.magic) != WEFT_MAGIC))
			return -EPROTO;
		if (copy_from_user(to + offset, from + done, part))
			return -EFAULT;
		done += part;
		received += part;
		if (in_header || offset + part < size)
			continue;

		received = 0;
		err = take_notice(le32_to_cpu(header.type), size);
		if (err)
			return err;
	}
	return count;
}

static struct weft_message *oldest_message(void)
{
	struct weft_message *message;

	spin_lock_irq(&weft_lock);
	message = list_first_entry_or_null(&outbox, struct weft_message, node);
	spin_unlock_irq(&weft_lock);
	return message;
}

static ssize_t weft_read(struct file *file, char __user *to, size_t count,
			 loff_t *pos)
{
	struct weft_message *message;
	size_t done = 0;

	if (wait_event_interruptible(outbox_wait, oldest_message()))
		return -ERESTARTSYS;

	while (done < count && (message = oldest_message())) {
		size_t size = sizeof(header) + le32_to_cpu(message->header.size);
		size_t part = min(size - message->sent, count - done);
		void *from = (void *)message + offsetof(struct weft_message, header);

		if (copy_to_user(to + done, from + message->sent, part))
			return -EFAULT;
		done += part;
		message->sent += part;
		if (message->sent < size)
			break;

		spin_lock_irq(&weft_lock);
		list_del(&message->node);
		spin_unlock_irq(&weft_lock);
		kfree(message);
	}
	return done;
}

static long weft_ioctl(struct file *file, unsigned int cmd, unsigned long arg)
{
	return weft_probe(arg);
}

/* One reader and one writer are all that the state above allows for. */
static int weft_open(struct inode *inode, struct file *file)
{
	static atomic_t was_opened;

	if (atomic_xchg(&was_opened, 1))
		return -EBUSY;
	return stream_open(inode, file);
}

static const struct file_operations weft_fops = {
	.owner		= THIS_MODULE,
	.open		= weft_open,
	.read		= weft_read,
	.write		= weft_write,
	.unlocked_ioctl	= weft_ioctl,
};

static struct miscdevice weft_link = {
	.minor	= MISC_DYNAMIC_MINOR,
	.name	= KBUILD_MODNAME,
	.fops	= &weft_fops,
};

static int __init weft_init(void)
{
	return misc_register(&weft_link);
}
module_init(weft_init);

MODULE_DESCRIPTION("InfiniBand adapters that weft simulates");
MODULE_LICENSE("Dual MIT/GPL");
