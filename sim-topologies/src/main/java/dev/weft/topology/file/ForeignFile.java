package dev.weft.topology.file;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/** Files that users may mistake for a capture. The start of one line identifies each. */
enum ForeignFile {
  REPORT(
      "\\{?.{0,200}\"(active_links|findings|differences)\"\\s*:",
      "this seems to be a JSON report of weft's, which holds no cabling; 'weft export --to yaml' writes a fabric that can be read again"),
  TABLES(
      "(\\S+: )?(Unicast lids \\[|\\w*dump_ucast_routes:)",
      "these are forwarding tables, which hold no cabling; name a capture such as ibnetdiscover's, and give these as --tables"),
  MULTICAST_TABLES(
      "Multicast mlids \\[|LID\\s+: Out Port",
      "these seem to be multicast tables, which weft does not read" + ForeignFile.RECAPTURE),
  IBDIAGNET(
      "-[IWE]- |#.*\\b(IBDIAG|ibdiagnet)",
      "this seems to be a log or report of ibdiagnet, which holds no cabling; name its folder, or the db_csv in that"),
  NDT(
      "#?\\s*\"?StartDevice\"?[,;]",
      "this seems to be a cabling plan or NDT file, which is not a whole fabric; with the columns StartDevice, StartPort, EndDevice and EndPort, it goes first in 'weft diff PLAN FABRIC' or 'weft diff PLAN --hardware'"),
  SLURM(
      "(?i:SwitchName|BlockName)=|- topology:",
      "this seems to be Slurm's topology, which has no ports or cables, and which weft only writes"
          + ForeignFile.RECAPTURE),
  OPENSM_CONF(
      "(sm_priority|sweep_interval|routing_engine|subnet_prefix|[a-z]+_key|lmc|qos\\w*|log_file|max_wire_smps|guid)[ \\t]+[^\\s:={]",
      "this seems to be opensm.conf, which holds no cabling; give it with --opensm-conf, or as 'sm: FILE' in a fabric file"),
  QOS_POLICY(
      "(port-groups|qos-levels|qos-ulps|qos-match-rules)\\s*$",
      "this seems to be OpenSM's QoS policy, which holds no cabling; put it beside the opensm.conf, or name it as the 'policy_file' under 'qos:'"),
  PARTITIONS(
      "[\\w.-]*\\s*=\\s*0[xX]\\p{XDigit}{1,4}\\s*([,:]|$)",
      "this seems to be partitions.conf; name it after 'partitions:' in a fabric file"),
  GUID2LID(
      "0x\\p{XDigit}{16}\\s+0x\\p{XDigit}{4}\\s+0x",
      "this seems to be a list of LIDs such as OpenSM's guid2lid; give it as --state with --hardware"),
  NAME_MAP(
      "0x\\p{XDigit}{8,16}\\s*+[^\\s#]",
      "this seems to be a node name map; name a capture, and give this as --node-name-map"),
  NODE_LIST(
      "(Ca|Switch|Rt|Router)\\s*:\\s*0x\\p{XDigit}+\\s+ports\\s",
      "this seems to be the output of ibhosts, ibswitches or ibnodes, which lists no cables"
          + ForeignFile.RECAPTURE),
  HOST_STATUS(
      "CA '|Infiniband device '|hca_id:",
      "this seems to be the output of ibstat or its kin, which describes only one host"
          + ForeignFile.RECAPTURE),
  QUERY(
      "\\w+:?\\.{4,}\\w|Errors for |## Summary:",
      "this seems to be the answer to a query, as from perfquery, smpquery or ibqueryerrors"
          + ForeignFile.RECAPTURE),
  PREFIXED_CAPTURE(
      "\\S.{0,80}[\\s:](vendid|switchguid|caguid)=0x|.{0,200}] ==\\(|.{1,80}(SW|CA)\\s+\\d+\\s+\\d+\\s+0x|.{1,80}\\{ (SW|CA)\\S* Ports:",
      "this seems to be a capture with something, such as a time or a number, in front of each line; take that off"),
  FAILED_TOOL(
      "(\\S+: )?(ibwarn|iberror|ibpanic): |.{0,80}(command not found|[Pp]ermission denied|can't open UMAD)",
      "this seems to hold only the complaints of a tool that failed; take the capture again, as root on a host of the fabric"),
  LOG(
      "\\[?(\\p{Alpha}{3} +\\d+ |\\d{4}-\\d\\d-\\d\\d[ T])\\d\\d:\\d\\d|\\[ *\\d+\\.\\d+] |=~=~=|Script started",
      "this seems to be a log, and there is no capture in it" + ForeignFile.RECAPTURE),
  FLOW_LIST(
      "sep=.$|\"?[\\w./:-]+\"?([,;\\t]) *\"?[\\w./:-]+\"?\\1 *\"?(\\d|(?i:bytes|size))|(?i:\"?(src|source|from)\\W+(dst|dest\\w*|to)\"?([,;\\t]|$))",
      "this seems to be a table such as a flow list; name a fabric, and give a flow list as --traffic"),
  GRAPH(
      "(strict )?(di)?graph\\b.*\\{",
      "this seems to be a graph for Graphviz, which weft only writes" + ForeignFile.RECAPTURE),
  MARKUP("<[?!]?\\p{Alpha}", "this seems to be HTML or XML" + ForeignFile.RECAPTURE),
  JSON(
      "\\A\\s*[\\[{]\\s*[{\"]",
      "this seems to be JSON, but without the keys of a fabric file, such as 'switches' and 'hosts'");

  private static final String RECAPTURE = "; for the cabling, save the output of ibnetdiscover";

  private final Pattern sign;
  private final String explanation;

  ForeignFile(String sign, String explanation) {
    this.sign = Pattern.compile("^[ \\t]*+(?:" + sign + ")", Pattern.MULTILINE);
    this.explanation = explanation;
  }

  /** The first kind, in the order above, that a text shows the sign of. */
  static Optional<ForeignFile> of(String text) {
    return Arrays.stream(values()).filter(kind -> kind.sign.matcher(text).find()).findFirst();
  }

  /** What the file seems to be, and where it goes. */
  String explanation() {
    return explanation;
  }
}
