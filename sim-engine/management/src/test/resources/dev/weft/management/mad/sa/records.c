/* Prints where OpenSM's header puts each part of each SA record, under weft's name for it. */
#include <iba/ib_types.h>
#include <infiniband/umad_sa_mcm.h>
#include <stddef.h>
#include <stdio.h>

static const uint8_t zeros[64];

#define ANY(member) memcmp(&(member), zeros, sizeof(member))
#define RECORD(attribute, bytes) \
  printf("attribute %d, %zu bytes\n", cl_ntoh16(attribute), ((bytes) + 7) / 8 * 8)
#define EMBEDS(member) printf("embeds %zu+%zu\n", offsetof(typeof(r), member), sizeof(r.member))

/* A component lies in the bits of the record r that change its value. */
#define COMPONENT(name, mask, value)                                               \
  do {                                                                             \
    int first = 0, bits = 0;                                                       \
    for (int bit = sizeof r * 8 - 1; bit >= 0; bit--) {                            \
      memset(&r, 0, sizeof r);                                                     \
      ((uint8_t *)&r)[bit / 8] = 0x80 >> bit % 8;                                  \
      if (value) first = bit, bits++;                                              \
    }                                                                              \
    printf("%s %d %d+%d\n", name, __builtin_ctzll(cl_ntoh64(mask)), first, bits);  \
  } while (0)

static void node_record(void) {
  ib_node_record_t r;
  RECORD(IB_MAD_ATTR_NODE_RECORD, sizeof r);
  EMBEDS(node_info);
  COMPONENT("LID", IB_NR_COMPMASK_LID, r.lid);
  COMPONENT("BaseVers", IB_NR_COMPMASK_BASEVERSION, r.node_info.base_version);
  COMPONENT("ClassVers", IB_NR_COMPMASK_CLASSVERSION, r.node_info.class_version);
  COMPONENT("NodeType", IB_NR_COMPMASK_NODETYPE, r.node_info.node_type);
  COMPONENT("NumPorts", IB_NR_COMPMASK_NUMPORTS, r.node_info.num_ports);
  COMPONENT("SystemGuid", IB_NR_COMPMASK_SYSIMAGEGUID, r.node_info.sys_guid);
  COMPONENT("Guid", IB_NR_COMPMASK_NODEGUID, r.node_info.node_guid);
  COMPONENT("PortGuid", IB_NR_COMPMASK_PORTGUID, r.node_info.port_guid);
  COMPONENT("PartCap", IB_NR_COMPMASK_PARTCAP, r.node_info.partition_cap);
  COMPONENT("DevId", IB_NR_COMPMASK_DEVID, r.node_info.device_id);
  COMPONENT("Revision", IB_NR_COMPMASK_REV, r.node_info.revision);
  COMPONENT("LocalPort", IB_NR_COMPMASK_PORTNUM, ib_node_info_get_local_port_num(&r.node_info));
  COMPONENT("VendorId", IB_NR_COMPMASK_VENDID, ib_node_info_get_vendor_id(&r.node_info));
  COMPONENT("NodeDescription", IB_NR_COMPMASK_NODEDESC, ANY(r.node_desc));
}

static void portinfo_record(void) {
  ib_portinfo_record_t r;
  RECORD(IB_MAD_ATTR_PORTINFO_RECORD, sizeof r);
  EMBEDS(port_info);
  COMPONENT("EndPortLID", IB_PIR_COMPMASK_LID, r.lid);
  COMPONENT("PortNum", IB_PIR_COMPMASK_PORTNUM, r.port_num);
  COMPONENT("Options", IB_PIR_COMPMASK_OPTIONS, r.options);
  COMPONENT("Mkey", IB_PIR_COMPMASK_MKEY, r.port_info.m_key);
  COMPONENT("GidPrefix", IB_PIR_COMPMASK_GIDPRE, r.port_info.subnet_prefix);
  COMPONENT("Lid", IB_PIR_COMPMASK_BASELID, r.port_info.base_lid);
  COMPONENT("SMLid", IB_PIR_COMPMASK_SMLID, r.port_info.master_sm_base_lid);
  COMPONENT("CapMask", IB_PIR_COMPMASK_CAPMASK, r.port_info.capability_mask);
  COMPONENT("DiagCode", IB_PIR_COMPMASK_DIAGCODE, r.port_info.diag_code);
  COMPONENT("MkeyLeasePeriod", IB_PIR_COMPMASK_MKEYLEASEPRD, r.port_info.m_key_lease_period);
  COMPONENT("LocalPort", IB_PIR_COMPMASK_LOCALPORTNUM, r.port_info.local_port_num);
  COMPONENT("LinkWidthEnabled", IB_PIR_COMPMASK_LINKWIDTHENABLED, r.port_info.link_width_enabled);
  COMPONENT("LinkWidthSupported", IB_PIR_COMPMASK_LNKWIDTHSUPPORT,
            r.port_info.link_width_supported);
  COMPONENT("LinkWidthActive", IB_PIR_COMPMASK_LNKWIDTHACTIVE, r.port_info.link_width_active);
  COMPONENT("LinkSpeedSupported", IB_PIR_COMPMASK_LNKSPEEDSUPPORT,
            ib_port_info_get_link_speed_sup(&r.port_info));
  COMPONENT("LinkState", IB_PIR_COMPMASK_PORTSTATE, ib_port_info_get_port_state(&r.port_info));
  COMPONENT("PhysLinkState", IB_PIR_COMPMASK_PORTPHYSTATE,
            ib_port_info_get_port_phys_state(&r.port_info));
  COMPONENT("LinkDownDefState", IB_PIR_COMPMASK_LINKDWNDFLTSTATE,
            ib_port_info_get_link_down_def_state(&r.port_info));
  COMPONENT("ProtectBits", IB_PIR_COMPMASK_MKEYPROTBITS, ib_port_info_get_mpb(&r.port_info));
  COMPONENT("LMC", IB_PIR_COMPMASK_LMC, ib_port_info_get_lmc(&r.port_info));
  COMPONENT("LinkSpeedActive", IB_PIR_COMPMASK_LINKSPEEDACTIVE,
            ib_port_info_get_link_speed_active(&r.port_info));
  COMPONENT("LinkSpeedEnabled", IB_PIR_COMPMASK_LINKSPEEDENABLE,
            ib_port_info_get_link_speed_enabled(&r.port_info));
  COMPONENT("NeighborMTU", IB_PIR_COMPMASK_NEIGHBORMTU,
            ib_port_info_get_neighbor_mtu(&r.port_info));
  COMPONENT("SMSL", IB_PIR_COMPMASK_MASTERSMSL, ib_port_info_get_master_smsl(&r.port_info));
  COMPONENT("VLCap", IB_PIR_COMPMASK_VLCAP, ib_port_info_get_vl_cap(&r.port_info));
  COMPONENT("InitType", IB_PIR_COMPMASK_INITTYPE, ib_port_info_get_init_type(&r.port_info));
  COMPONENT("VLHighLimit", IB_PIR_COMPMASK_VLHIGHLIMIT, r.port_info.vl_high_limit);
  COMPONENT("VLArbHighCap", IB_PIR_COMPMASK_VLARBHIGHCAP, r.port_info.vl_arb_high_cap);
  COMPONENT("VLArbLowCap", IB_PIR_COMPMASK_VLARBLOWCAP, r.port_info.vl_arb_low_cap);
  COMPONENT("InitReply", IB_PIR_COMPMASK_INITTYPEREPLY, r.port_info.mtu_cap >> 4);
  COMPONENT("MtuCap", IB_PIR_COMPMASK_MTUCAP, ib_port_info_get_mtu_cap(&r.port_info));
  COMPONENT("VLStallCount", IB_PIR_COMPMASK_VLSTALLCNT,
            ib_port_info_get_vl_stall_count(&r.port_info));
  COMPONENT("HoqLife", IB_PIR_COMPMASK_HOQLIFE, ib_port_info_get_hoq_lifetime(&r.port_info));
  COMPONENT("OperVLs", IB_PIR_COMPMASK_OPVLS, ib_port_info_get_op_vls(&r.port_info));
  COMPONENT("PartEnforceInb", IB_PIR_COMPMASK_PARENFIN, r.port_info.vl_enforce & 8);
  COMPONENT("PartEnforceOutb", IB_PIR_COMPMASK_PARENFOUT, r.port_info.vl_enforce & 4);
  COMPONENT("FilterRawInb", IB_PIR_COMPMASK_FILTERRAWIN, r.port_info.vl_enforce & 2);
  COMPONENT("FilterRawOutb", IB_PIR_COMPMASK_FILTERRAWOUT, r.port_info.vl_enforce & 1);
  COMPONENT("MkeyViolations", IB_PIR_COMPMASK_MKEYVIO, r.port_info.m_key_violations);
  COMPONENT("PkeyViolations", IB_PIR_COMPMASK_PKEYVIO, r.port_info.p_key_violations);
  COMPONENT("QkeyViolations", IB_PIR_COMPMASK_QKEYVIO, r.port_info.q_key_violations);
  COMPONENT("GuidCap", IB_PIR_COMPMASK_GUIDCAP, r.port_info.guid_cap);
  COMPONENT("ClientReregister", IB_PIR_COMPMASK_CLIENTREREG,
            ib_port_info_get_client_rereg(&r.port_info));
  COMPONENT("McastPkeyTrapSuppressionEnabled", IB_PIR_COMPMASK_RESV3,
            r.port_info.subnet_timeout & 0x60);
  COMPONENT("SubnetTimeout", IB_PIR_COMPMASK_SUBNTO, ib_port_info_get_timeout(&r.port_info));
  COMPONENT("RespTimeVal", IB_PIR_COMPMASK_RESPTIME,
            ib_port_info_get_resp_time_value(&r.port_info));
  COMPONENT("LocalPhysErr", IB_PIR_COMPMASK_LOCALPHYERR,
            ib_port_info_get_local_phy_err_thd(&r.port_info));
  COMPONENT("OverrunErr", IB_PIR_COMPMASK_OVERRUNERR,
            ib_port_info_get_overrun_err_thd(&r.port_info));
  COMPONENT("MaxCreditHint", IB_PIR_COMPMASK_MAXCREDHINT, r.port_info.max_credit_hint);
  COMPONENT("RoundTrip", IB_PIR_COMPMASK_LINKRTLAT,
            cl_ntoh32(r.port_info.link_rt_latency) & 0xFFFFFF);
  COMPONENT("CapabilityMask2", IB_PIR_COMPMASK_CAPMASK2, r.port_info.capability_mask2);
  COMPONENT("LinkSpeedExtActive", IB_PIR_COMPMASK_LINKSPDEXTACT,
            ib_port_info_get_link_speed_ext_active(&r.port_info));
  COMPONENT("LinkSpeedExtSupported", IB_PIR_COMPMASK_LINKSPDEXTSUPP,
            ib_port_info_get_link_speed_ext_sup(&r.port_info));
  COMPONENT("LinkSpeedExtEnabled", IB_PIR_COMPMASK_LINKSPDEXTENAB,
            ib_port_info_get_link_speed_ext_enabled(&r.port_info));
}

static void switch_info_record(void) {
  ib_switch_info_record_t r;
  RECORD(IB_MAD_ATTR_SWITCH_INFO_RECORD, sizeof r);
  EMBEDS(switch_info);
  COMPONENT("LID", IB_SWIR_COMPMASK_LID, r.lid);
}

static void link_record(void) {
  ib_link_record_t r;
  RECORD(IB_MAD_ATTR_LINK_RECORD, sizeof r);
  COMPONENT("FromLID", IB_LR_COMPMASK_FROM_LID, r.from_lid);
  COMPONENT("FromPort", IB_LR_COMPMASK_FROM_PORT, r.from_port_num);
  COMPONENT("ToPort", IB_LR_COMPMASK_TO_PORT, r.to_port_num);
  COMPONENT("ToLID", IB_LR_COMPMASK_TO_LID, r.to_lid);
}

static void lft_record(void) {
  ib_lft_record_t r;
  RECORD(IB_MAD_ATTR_LFT_RECORD, sizeof r);
  EMBEDS(lft);
  COMPONENT("LID", IB_LFTR_COMPMASK_LID, r.lid);
  COMPONENT("BlockNum", IB_LFTR_COMPMASK_BLOCK, r.block_num);
}

static void pkey_table_record(void) {
  ib_pkey_table_record_t r;
  RECORD(IB_MAD_ATTR_PKEY_TBL_RECORD, sizeof r);
  EMBEDS(pkey_tbl);
  COMPONENT("LID", IB_PKEY_COMPMASK_LID, r.lid);
  COMPONENT("BlockNum", IB_PKEY_COMPMASK_BLOCK, r.block_num);
  COMPONENT("PortNum", IB_PKEY_COMPMASK_PORT, r.port_num);
}

static void slvl_table_record(void) {
  ib_slvl_table_record_t r;
  RECORD(IB_MAD_ATTR_SLVL_RECORD, sizeof r);
  EMBEDS(slvl_tbl);
  COMPONENT("LID", IB_SLVL_COMPMASK_LID, r.lid);
  COMPONENT("InputPortNum", IB_SLVL_COMPMASK_IN_PORT, r.in_port_num);
  COMPONENT("OutputPortNum", IB_SLVL_COMPMASK_OUT_PORT, r.out_port_num);
}

static void vl_arb_table_record(void) {
  ib_vl_arb_table_record_t r;
  RECORD(IB_MAD_ATTR_VLARB_RECORD, sizeof r);
  EMBEDS(vl_arb_tbl);
  COMPONENT("LID", IB_VLA_COMPMASK_LID, r.lid);
  COMPONENT("OutputPortNum", IB_VLA_COMPMASK_OUT_PORT, r.port_num);
  COMPONENT("BlockNum", IB_VLA_COMPMASK_BLOCK, r.block_num);
}

static void guidinfo_record(void) {
  ib_guidinfo_record_t r;
  RECORD(IB_MAD_ATTR_GUIDINFO_RECORD, sizeof r);
  EMBEDS(guid_info);
  COMPONENT("LID", IB_GIR_COMPMASK_LID, r.lid);
  COMPONENT("BlockNum", IB_GIR_COMPMASK_BLOCKNUM, r.block_num);
  COMPONENT("GUID0", IB_GIR_COMPMASK_GID0, r.guid_info.guid[0]);
  COMPONENT("GUID1", IB_GIR_COMPMASK_GID1, r.guid_info.guid[1]);
  COMPONENT("GUID2", IB_GIR_COMPMASK_GID2, r.guid_info.guid[2]);
  COMPONENT("GUID3", IB_GIR_COMPMASK_GID3, r.guid_info.guid[3]);
  COMPONENT("GUID4", IB_GIR_COMPMASK_GID4, r.guid_info.guid[4]);
  COMPONENT("GUID5", IB_GIR_COMPMASK_GID5, r.guid_info.guid[5]);
  COMPONENT("GUID6", IB_GIR_COMPMASK_GID6, r.guid_info.guid[6]);
  COMPONENT("GUID7", IB_GIR_COMPMASK_GID7, r.guid_info.guid[7]);
}

static void sminfo_record(void) {
  ib_sminfo_record_t r;
  RECORD(IB_MAD_ATTR_SMINFO_RECORD, sizeof r);
  EMBEDS(sm_info);
  COMPONENT("LID", IB_SMIR_COMPMASK_LID, r.lid);
  COMPONENT("SmInfoGuid", IB_SMIR_COMPMASK_GUID, r.sm_info.guid);
  COMPONENT("SmInfoKey", IB_SMIR_COMPMASK_SMKEY, r.sm_info.sm_key);
  COMPONENT("SmActivity", IB_SMIR_COMPMASK_ACTCOUNT, r.sm_info.act_count);
  COMPONENT("SmPriority", IB_SMIR_COMPMASK_PRIORITY, ib_sminfo_get_priority(&r.sm_info));
  COMPONENT("SmState", IB_SMIR_COMPMASK_SMSTATE, ib_sminfo_get_state(&r.sm_info));
}

static void path_rec(void) {
  ib_path_rec_t r;
  RECORD(IB_MAD_ATTR_PATH_RECORD, sizeof r);
  COMPONENT("ServiceID8MSB", IB_PR_COMPMASK_SERVICEID_MSB, cl_ntoh64(r.service_id) >> 56);
  COMPONENT("ServiceID56LSB", IB_PR_COMPMASK_SERVICEID_LSB,
            cl_ntoh64(r.service_id) & (UINT64_MAX >> 8));
  COMPONENT("DGID", IB_PR_COMPMASK_DGID, ANY(r.dgid));
  COMPONENT("SGID", IB_PR_COMPMASK_SGID, ANY(r.sgid));
  COMPONENT("DLID", IB_PR_COMPMASK_DLID, r.dlid);
  COMPONENT("SLID", IB_PR_COMPMASK_SLID, r.slid);
  COMPONENT("RawTraffic", IB_PR_COMPMASK_RAWTRAFFIC, cl_ntoh32(r.hop_flow_raw) >> 31);
  COMPONENT("FlowLabel", IB_PR_COMPMASK_FLOWLABEL, ib_path_rec_flow_lbl(&r));
  COMPONENT("HopLimit", IB_PR_COMPMASK_HOPLIMIT, ib_path_rec_hop_limit(&r));
  COMPONENT("TClass", IB_PR_COMPMASK_TCLASS, r.tclass);
  COMPONENT("Reversible", IB_PR_COMPMASK_REVERSIBLE, r.num_path >> 7);
  COMPONENT("NumbPath", IB_PR_COMPMASK_NUMBPATH, ib_path_rec_num_path(&r));
  COMPONENT("P_Key", IB_PR_COMPMASK_PKEY, r.pkey);
  COMPONENT("QoSClass", IB_PR_COMPMASK_QOS_CLASS, ib_path_rec_qos_class(&r));
  COMPONENT("SL", IB_PR_COMPMASK_SL, ib_path_rec_sl(&r));
  COMPONENT("MTUSelector", IB_PR_COMPMASK_MTUSELEC, ib_path_rec_mtu_sel(&r));
  COMPONENT("MTU", IB_PR_COMPMASK_MTU, ib_path_rec_mtu(&r));
  COMPONENT("RateSelector", IB_PR_COMPMASK_RATESELEC, ib_path_rec_rate_sel(&r));
  COMPONENT("Rate", IB_PR_COMPMASK_RATE, ib_path_rec_rate(&r));
  COMPONENT("PacketLifeTimeSelector", IB_PR_COMPMASK_PKTLIFETIMESELEC,
            ib_path_rec_pkt_life_sel(&r));
  COMPONENT("PacketLifeTime", IB_PR_COMPMASK_PKTLIFETIME, ib_path_rec_pkt_life(&r));
}

static void multipath_rec(void) {
  ib_multipath_rec_t r;
  RECORD(IB_MAD_ATTR_MULTIPATH_RECORD, offsetof(ib_multipath_rec_t, gids));
  COMPONENT("RawTraffic", IB_MPR_COMPMASK_RAWTRAFFIC, cl_ntoh32(r.hop_flow_raw) >> 31);
  COMPONENT("FlowLabel", IB_MPR_COMPMASK_FLOWLABEL, cl_ntoh32(r.hop_flow_raw) & 0x0FFFFF00);
  COMPONENT("HopLimit", IB_MPR_COMPMASK_HOPLIMIT, cl_ntoh32(r.hop_flow_raw) & 0xFF);
  COMPONENT("TClass", IB_MPR_COMPMASK_TCLASS, r.tclass);
  COMPONENT("Reversible", IB_MPR_COMPMASK_REVERSIBLE, r.num_path >> 7);
  COMPONENT("NumbPath", IB_MPR_COMPMASK_NUMBPATH, ib_multipath_rec_num_path(&r));
  COMPONENT("P_Key", IB_MPR_COMPMASK_PKEY, r.pkey);
  COMPONENT("QoSClass", IB_MPR_COMPMASK_QOS_CLASS, ib_multipath_rec_qos_class(&r));
  COMPONENT("SL", IB_MPR_COMPMASK_SL, ib_multipath_rec_sl(&r));
  COMPONENT("MTUSelector", IB_MPR_COMPMASK_MTUSELEC, ib_multipath_rec_mtu_sel(&r));
  COMPONENT("MTU", IB_MPR_COMPMASK_MTU, ib_multipath_rec_mtu(&r));
  COMPONENT("RateSelector", IB_MPR_COMPMASK_RATESELEC, ib_multipath_rec_rate_sel(&r));
  COMPONENT("Rate", IB_MPR_COMPMASK_RATE, ib_multipath_rec_rate(&r));
  COMPONENT("PacketLifeTimeSelector", IB_MPR_COMPMASK_PKTLIFETIMESELEC,
            ib_multipath_rec_pkt_life_sel(&r));
  COMPONENT("PacketLifeTime", IB_MPR_COMPMASK_PKTLIFETIME, ib_multipath_rec_pkt_life(&r));
  COMPONENT("ServiceID8MSB", IB_MPR_COMPMASK_SERVICEID_MSB, r.service_id_8msb);
  COMPONENT("IndependenceSelector", IB_MPR_COMPMASK_INDEPSELEC, r.independence >> 6);
  COMPONENT("SGIDCount", IB_MPR_COMPMASK_SGIDCOUNT, r.sgid_count);
  COMPONENT("DGIDCount", IB_MPR_COMPMASK_DGIDCOUNT, r.dgid_count);
  COMPONENT("ServiceID56LSB", IB_MPR_COMPMASK_SERVICEID_LSB, ANY(r.service_id_56lsb));
}

static void member_rec(void) {
  ib_member_rec_t r;
  uint8_t byte;
  uint32_t word;
  RECORD(IB_MAD_ATTR_MCMEMBER_RECORD, sizeof r);
  COMPONENT("MGID", IB_MCR_COMPMASK_MGID, ANY(r.mgid));
  COMPONENT("PortGID", IB_MCR_COMPMASK_PORT_GID, ANY(r.port_gid));
  COMPONENT("Q_Key", IB_MCR_COMPMASK_QKEY, r.qkey);
  COMPONENT("MLID", IB_MCR_COMPMASK_MLID, r.mlid);
  COMPONENT("MTUSelector", IB_MCR_COMPMASK_MTU_SEL, r.mtu & IB_PATH_REC_SELECTOR_MASK);
  COMPONENT("MTU", IB_MCR_COMPMASK_MTU, r.mtu & IB_PATH_REC_BASE_MASK);
  COMPONENT("TClass", IB_MCR_COMPMASK_TCLASS, r.tclass);
  COMPONENT("P_Key", IB_MCR_COMPMASK_PKEY, r.pkey);
  COMPONENT("RateSelector", IB_MCR_COMPMASK_RATE_SEL, r.rate & IB_PATH_REC_SELECTOR_MASK);
  COMPONENT("Rate", IB_MCR_COMPMASK_RATE, r.rate & IB_PATH_REC_BASE_MASK);
  COMPONENT("PacketLifeTimeSelector", IB_MCR_COMPMASK_LIFE_SEL,
            r.pkt_life & IB_PATH_REC_SELECTOR_MASK);
  COMPONENT("PacketLifeTime", IB_MCR_COMPMASK_LIFE, r.pkt_life & IB_PATH_REC_BASE_MASK);
  COMPONENT("SL", IB_MCR_COMPMASK_SL,
            (ib_member_get_sl_flow_hop(r.sl_flow_hop, &byte, NULL, NULL), byte));
  COMPONENT("FlowLabel", IB_MCR_COMPMASK_FLOW,
            (ib_member_get_sl_flow_hop(r.sl_flow_hop, NULL, &word, NULL), word));
  COMPONENT("HopLimit", IB_MCR_COMPMASK_HOP,
            (ib_member_get_sl_flow_hop(r.sl_flow_hop, NULL, NULL, &byte), byte));
  COMPONENT("Scope", IB_MCR_COMPMASK_SCOPE,
            (ib_member_get_scope_state(r.scope_state, &byte, NULL), byte));
  COMPONENT("JoinState", IB_MCR_COMPMASK_JOIN_STATE,
            (ib_member_get_scope_state(r.scope_state, NULL, &byte), byte));
  /* OpenSM's is a C bit field, which moves with the host's byte order. This is libibumad's. */
  COMPONENT("ProxyJoin", IB_MCR_COMPMASK_PROXY, umad_sa_mcm_get_proxy_join((void *)&r));
}

static void mft_record(void) {
  ib_mft_record_t r;
  RECORD(IB_MAD_ATTR_MFT_RECORD, sizeof r);
  EMBEDS(mft);
  COMPONENT("LID", IB_MFTR_COMPMASK_LID, r.lid);
  COMPONENT("Position", IB_MFTR_COMPMASK_POSITION, cl_ntoh16(r.position_block_num) >> 12);
  COMPONENT("BlockNum", IB_MFTR_COMPMASK_BLOCK,
            cl_ntoh16(r.position_block_num) & IB_MCAST_BLOCK_ID_MASK_HO);
}

/* The mask bits of an array's words follow that of its first. */
#define SERVICE_DATA(size)                                                            \
  for (int i = 0; i < 128 / size; i++) {                                              \
    printf("ServiceData%d.%d", size, i + 1);                                          \
    COMPONENT("", cl_hton64(cl_ntoh64(IB_SR_COMPMASK_SDATA##size##_0) << i),          \
              r.service_data##size[i]);                                               \
  }

static void service_record(void) {
  ib_service_record_t r;
  RECORD(IB_MAD_ATTR_SERVICE_RECORD, sizeof r);
  COMPONENT("ServiceID", IB_SR_COMPMASK_SID, r.service_id);
  COMPONENT("ServiceGID", IB_SR_COMPMASK_SGID, ANY(r.service_gid));
  COMPONENT("ServiceP_Key", IB_SR_COMPMASK_SPKEY, r.service_pkey);
  COMPONENT("ServiceLease", IB_SR_COMPMASK_SLEASE, r.service_lease);
  COMPONENT("ServiceKey", IB_SR_COMPMASK_SKEY, ANY(r.service_key));
  COMPONENT("ServiceName", IB_SR_COMPMASK_SNAME, ANY(r.service_name));
  SERVICE_DATA(8)
  SERVICE_DATA(16)
  SERVICE_DATA(32)
  SERVICE_DATA(64)
}

/* InformInfo has mask bits only as a part of InformInfoRecord. */
#define INNER(mask) cl_hton64(cl_ntoh64(mask) / cl_ntoh64(IB_IIR_COMPMASK_GID))

static void inform_info(void) {
  ib_inform_info_t r;
  ib_net32_t qpn;
  uint8_t time;
  RECORD(IB_MAD_ATTR_INFORM_INFO, sizeof r);
  COMPONENT("GID", INNER(IB_IIR_COMPMASK_GID), ANY(r.gid));
  COMPONENT("LIDRangeBegin", INNER(IB_IIR_COMPMASK_LIDRANGEBEGIN), r.lid_range_begin);
  COMPONENT("LIDRangeEnd", INNER(IB_IIR_COMPMASK_LIDRANGEEND), r.lid_range_end);
  COMPONENT("IsGeneric", INNER(IB_IIR_COMPMASK_ISGENERIC), r.is_generic);
  COMPONENT("Subscribe", INNER(IB_IIR_COMPMASK_SUBSCRIBE), r.subscribe);
  COMPONENT("Type", INNER(IB_IIR_COMPMASK_TYPE), r.trap_type);
  COMPONENT("TrapNumber", INNER(IB_IIR_COMPMASK_TRAPNUMB), r.g_or_v.generic.trap_num);
  COMPONENT("QPN", INNER(IB_IIR_COMPMASK_QPN),
            (ib_inform_info_get_qpn_resp_time(r.g_or_v.generic.qpn_resp_time_val, &qpn, &time), qpn));
  COMPONENT("RespTimeValue", INNER(IB_IIR_COMPMASK_RESPTIME),
            (ib_inform_info_get_qpn_resp_time(r.g_or_v.generic.qpn_resp_time_val, &qpn, &time), time));
  COMPONENT("ProducerType", INNER(IB_IIR_COMPMASK_PRODTYPE), ib_inform_info_get_prod_type(&r));
}

static void inform_info_record(void) {
  ib_inform_info_record_t r;
  RECORD(IB_MAD_ATTR_INFORM_INFO_RECORD, sizeof r);
  COMPONENT("SubscriberGID", IB_IIR_COMPMASK_SUBSCRIBERGID, ANY(r.subscriber_gid));
  COMPONENT("Enum", IB_IIR_COMPMASK_ENUM, r.subscriber_enum);
  COMPONENT("InformInfo", IB_IIR_COMPMASK_GID, ANY(r.inform_info) || ANY(r.pad));
}

static void notice(void) {
  ib_mad_notice_attr_t r;
  EMBEDS(data_details.ntc_64_67.gid);
  EMBEDS(issuer_gid);
}

int main(void) {
  node_record();
  portinfo_record();
  switch_info_record();
  link_record();
  lft_record();
  pkey_table_record();
  slvl_table_record();
  vl_arb_table_record();
  guidinfo_record();
  sminfo_record();
  path_rec();
  multipath_rec();
  member_rec();
  mft_record();
  service_record();
  inform_info();
  inform_info_record();
  notice();
}
