package dev.weft.session.section;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.sa.Gid;
import dev.weft.session.scenario.script.Rig;
import dev.weft.simulator.host.scsi.PortId;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoginTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      allow: admin                | pkey=ffff          | not on the target's access list, or has all the channels that it may (reason 0x00010006)
      allow: ["client:2", 0xc3]   | pkey=ffff          | not on the target's access list
      max_request: 1KiB           | cmd_sg_entries=255 | longer than the target takes; lower cmd_sg_entries or max_it_iu_size (reason 0x00010002)
      queue_depth: 8              | id_ext=a2          | no target with this id_ext, ioc_guid and io_class (reason 0x00010003)
      queue_depth: 8              | io_class=ff00      | (reason 0x00010003)
      indirect: false             | pkey=ffff          | a descriptor format that was asked for (reason 0x00010004)
      queue_depth: 8              | max_it_iu_size=63  | cannot establish a channel (reason 0x00010000)
      queue_depth: 8              | service_id=99      | the far end rejected the connection
      queue_depth: 8              | pkey=8123          | no path in partition 0x0123: the SA knows of none
      """)
  void aRefusalNamesItsCause(String target, String options, String words) {
    Rig rig =
        Rig.passing(
            Storage.file(
                "targets: {port: array, luns: 1GiB, " + target + "}",
                Storage.add(options),
                "{at: 1s, expect: {disks: 0, from: client}}"));
    assertThat(rig.timeline())
        .anyMatch(
            line ->
                line.contains("client/mlx5_0:1 cannot connect to array/mlx5_0:1: ")
                    && line.contains(words));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      allow: [admin, "client:1"] | pkey=ffff          | 1 connection made
      allow: 0xc1                | pkey=ffff          | 1 connection made
      io_class: 0xff00           | io_class=ff00      | 1 connection made
      queue_depth: 2             | cmd_sg_entries=255 | 1 connection made
      max_channels: 1            | ch_count=2         | has 1 of 2 channels: *(reason 0x00010005)
      max_channels: 3            | ch_count=4         | has 3 of 4 channels: *(reason 0x00010006)
      """)
  void anAdmittedInitiatorCanUseItsDisks(String target, String options, String logged) {
    Rig.passing(
        Storage.file(
            "targets: {port: array, luns: [1GiB, 2GB], " + target + "}",
            Storage.add(options),
            "{io: {from: client, count: 50, verify: true}}",
            "{at: 1s, expect: {disks: 2, from: 'client:1', to: 'array:1'}}",
            "{expect: {io: io, completed: true, ios: 100, corrupt: 0}}",
            "{expect: {logged: '" + logged + "'}}"));
  }

  @ParameterizedTest
  @CsvSource({
    "fe80:0000:0000:0000:0000:0000:0000:00c1, 1",
    "fe80::c1, 1",
    "0000:0000:0000:00c1, 1",
    "0x000000000000000700000000000000c1, 1",
    "000000000000000700000000000000C1, 1",
    "fe80::c2, 0",
    "fec0::c1, 0",
    "0x000000000000000800000000000000c1, 0"
  })
  void anAccessListTakesGidsAndInitiatorIds(String member, int disks) {
    Rig.passing(
        Storage.file(
            "targets: {port: array, luns: 1GiB, allow: '" + member + "'}",
            Storage.add("initiator_ext=7"),
            "{at: 1s, expect: {disks: " + disks + ", from: client}}",
            "{expect: {logged: 'refuses a login*0x000000000000000700000000000000c1', count: "
                + (1 - disks)
                + "}}"));
  }

  @Property(tries = 30, seed = "1")
  void aGidIsReadAsItIsPrinted(@ForAll long prefix, @ForAll long guid) {
    Assume.that(prefix != 0);
    Gid gid = new Gid(prefix, guid);
    SrpSection srp =
        Rig.spec(Storage.file("targets: {port: array, luns: 1GiB, allow: '" + gid + "'}"))
            .section(SrpSection.class)
            .orElseThrow();
    assertThat(srp.targets().get(0).allowed().orElseThrow().identifiers())
        .containsExactly(new PortId(prefix, guid));
  }

  @Test
  void aDuplicateStringIsRefusedAndAMappingSkipsIt() {
    Rig.passing(
        Storage.file(
            "targets: {port: array, luns: 1GiB}",
            Storage.add(""),
            Storage.add("max_sect=8"),
            "{srp_connect: client}",
            "{at: 1s, expect: {logged: 'cannot connect to array/mlx5_0:1: already connected to', count: 1}}",
            "{expect: {logged: '3 connections made'}}",
            "{expect: {disks: 4, from: client}}"));
  }

  @Test
  void aTargetInAnotherPartitionIsNeitherFoundNorReached() {
    Rig.passing(
        Storage.file(
                "targets: {port: array, luns: 1GiB}",
                "{srp_connect: client}",
                Storage.add("pkey=8020"),
                "{at: 1s, expect: {logged: 'no target can be seen from client'}}",
                "{expect: {logged: 'cannot connect to array/mlx5_0:1: no path in partition 0x0020'}}",
                "{expect: {disks: 0, from: client}}")
            + "partitions: [{pkey: 0x10, full: client}, {pkey: 0x20, full: array}]");
  }

  @Test
  void everyServiceOfEveryControllerIsFoundAgainAfterReboots() {
    String services =
        IntStream.rangeClosed(1, 6)
            .mapToObj(
                id -> "{port: 'array:1', luns: {7: 1GiB}, service_id: 0x5, id_ext: 0x" + id + "}, ")
            .collect(Collectors.joining());
    Rig.passing(
        Storage.file(
            "targets: ["
                + services
                + "{port: 'array:1', luns: 1GiB, ioc_guid: 0x77}], mapping: {paths: one-to-one, from: 'mlx5_0:1'}",
            "{srp_connect: client}",
            "{at: 1s, expect: {disks: 7, from: client}}",
            "{reboot: 'client,array'}",
            "{at: 5s, expect: {disks: 0, from: client}}",
            "{srp_connect: client}",
            "{at: 6s, expect: {disks: 7, from: client}}",
            "{srp_disconnect: {from: client, to: 'array:2'}}",
            "{expect: {disks: 7, from: client}}",
            "{srp_disconnect: client}",
            "{expect: {disks: 0, from: client}}"));
  }
}
